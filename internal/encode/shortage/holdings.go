package shortage

import (
	"slices"

	"pipscp/puzzle/pips"
)

// A holding is pips that fill a region by its rule, in ascending order.
type holding []int

// listingSteps bounds the work for one region. A reader could not check an argument about a region that needs more.
const listingSteps = 20_000

// holdings returns every holding that the halves allow. It returns none if that takes too long, since a partial list
// would overstate what the region needs.
func holdings(r pips.Region, halves []int) (all []holding) {
	left := slices.Clone(halves)
	least, most := r.Sums()
	steps := 0
	var extend func(h holding, total int)
	extend = func(h holding, total int) {
		steps++
		lowest, highest := nextPips(r.Op, h, len(halves)-1)
		empty := len(r.Cells) - len(h)
		if steps > listingSteps || total+empty*lowest > most || total+empty*highest < least {
			return
		}
		if empty == 0 {
			all = append(all, slices.Clone(h))
			return
		}
		for pip := lowest; pip <= highest; pip++ {
			if left[pip] > 0 {
				left[pip]--
				extend(append(h, pip), total+pip)
				left[pip]++
			}
		}
	}
	extend(nil, 0)
	if steps > listingSteps {
		return nil
	}
	return all
}

// nextPips returns the range of the pips that may follow.
func nextPips(op pips.Op, h holding, top int) (lowest, highest int) {
	if len(h) == 0 {
		return 0, top
	}
	last := h[len(h)-1]
	switch op {
	case pips.Equal:
		return last, last
	case pips.Different:
		return last + 1, top
	default:
		return last, top
	}
}

// needs returns the least weight that each region can hold, or 0 if its holdings are not listed.
func (f *finder) needs(w weights) []int {
	needs := make([]int, len(f.Regions))
	for r, all := range f.holdings {
		for i, h := range all {
			weight := sum(w, h)
			if i == 0 || weight < needs[r] {
				needs[r] = weight
			}
		}
	}
	return needs
}
