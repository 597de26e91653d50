package linear

import (
	"slices"

	"pipscp/puzzle/implied"
	"pipscp/puzzle/pips"
)

// addSums gives an integer to each region whose sum is open, and says that the sums make up the total of all pips. What
// one region gains is then lost to the others, so a tight board bounds every sum from both sides. The rules alone bound
// a sum from only one side, which says little when the pips are large.
func (b pipsBuilder) addSums(filled, supplies []int) {
	total := b.allPips(supplies)
	for r, region := range b.Regions {
		if region.Op == pips.Sum {
			total = append(total, times(-1, b.Targets[r])...)
			continue
		}
		least, most := b.sumRange(r)
		excess := b.newVar(max(most-least, 0), "sum_in_%d_less_%d", r, least)
		sum := b.exactly(least, append(b.pipsIn(r, +1), weigh(-1, excess)...))
		b.Rows[sum].Defines = true
		if b.group(r) == 1 && b.wants(implied.Countdown) {
			b.add(b.sum(times(1, sum), times(-slices.Max(b.Pips), filled[r]))) // as in addCountdown
		}
		total = append(total, times(-b.group(r), sum)...)
	}
	b.add(b.sum(total))
}

// sumRange bounds the sum of what a region holds, by its rule and by the lowest and highest halves in the box.
func (b pipsBuilder) sumRange(r int) (least, most int) {
	var halves []int // ascending
	for rank, pip := range b.Pips {
		halves = append(halves, slices.Repeat([]int{pip}, b.Variables[b.Holds[r][rank]].Most)...)
	}
	region := b.Regions[r]
	for i := range min(len(region.Cells)/b.group(r), len(halves)) {
		least += halves[i]
		most += halves[len(halves)-1-i]
	}
	switch region.Op {
	case pips.Less:
		most = min(most, region.Target-1)
	case pips.Greater:
		least = max(least, region.Target+1)
	default:
	}
	return least, most
}
