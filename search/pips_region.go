package search

import (
	"math"

	"pipscp/puzzle/pips"
)

// A region is one of the puzzle's, or all the cells without a rule.
type region struct {
	pips.Region
	inner []int32 // the slots with both cells in it
}

func (b *board) addRegions() {
	b.regions = make([]region, len(b.p.Regions)+1)
	b.sums = newReversible[span](len(b.regions))
	b.dirtyRegions = fullQueue(len(b.regions))
	free := len(b.p.Regions)
	for i := range b.cells {
		b.cells[i].region = int32(free)
	}
	for r, given := range b.p.Regions {
		b.regions[r].Region = given
		for _, i := range given.Cells {
			b.cells[i].region = int32(r)
		}
	}
	b.regions[free].Rule = pips.Rule{Op: pips.Greater, Target: -1}
	for i, c := range b.cells {
		if int(c.region) == free {
			b.regions[free].Cells = append(b.regions[free].Cells, i)
		}
	}
	inner := make([]int32, 0, len(b.slots))
	for r := range b.regions {
		region := &b.regions[r]
		first := len(inner)
		for _, i := range region.Cells {
			c := &b.cells[i]
			for k := 0; k < int(c.degree) && c.colour == 0; k++ {
				if int(b.cells[c.mates[k]].region) == r {
					inner = append(inner, c.slots[k])
				}
			}
		}
		region.inner = inner[first:]
		sums := allowedSums(region.Rule)
		b.sums.at[r] = sums
		b.failed = b.failed || sums.lo > sums.hi
	}
}

// allowedSums returns the sums that a rule allows. Its lower end is never below 0, since shareTotal would then take
// many steps to raise it.
func allowedSums(rule pips.Rule) span {
	switch rule.Op {
	case pips.Sum:
		return span{max(rule.Target, 0), rule.Target}
	case pips.Less:
		return span{0, rule.Target - 1}
	case pips.Greater:
		return span{max(rule.Target+1, 0), math.MaxInt32}
	default:
		return span{0, math.MaxInt32}
	}
}

func (b *board) reviseRegion(r int) {
	region := &b.regions[r]
	b.spend(10 * len(region.Cells))
	if !b.uses(Propagation) {
		for _, i := range region.Cells {
			if !b.domain.at[i].single() {
				return
			}
		}
	}
	switch region.Op {
	case pips.Equal:
		b.reviseEqual(r, region.Cells)
	case pips.Different:
		b.reviseDifferent(r, region.Cells)
	default:
	}
	if !b.failed {
		b.reviseSum(r, region)
	}
}

func (b *board) reviseEqual(r int, cells []int) {
	n := len(cells)
	sums := b.sums.at[r]
	common := between((sums.lo+n-1)/n, min(sums.hi/n, pips.MaxPip))
	for _, i := range cells {
		common = common.and(b.domain.at[i])
	}
	if common.empty() {
		b.failIn(r)
		return
	}
	for _, i := range cells {
		b.restrict(i, common)
	}
}

func (b *board) reviseDifferent(r int, cells []int) {
	var taken, once, twice pipSet
	for _, i := range cells {
		domain := b.domain.at[i]
		if domain.single() {
			if !taken.and(domain).empty() {
				b.failIn(r)
				return
			}
			taken = taken.or(domain)
		}
		twice = twice.or(once.and(domain))
		once = once.or(domain)
	}
	if once.size() < len(cells) {
		b.failIn(r)
		return
	}
	for _, i := range cells {
		if domain := b.domain.at[i]; !domain.single() {
			// If the region needs all its possible pips, a pip that fits only one cell goes there.
			if hidden := domain.without(twice); once.size() == len(cells) && !hidden.empty() {
				b.restrict(i, hidden)
			}
			b.restrict(i, domain.without(taken))
		}
	}
}

// narrow tightens the span of a region.
func (b *board) narrow(r, lo, hi int) (changed bool) {
	old := b.sums.at[r]
	sums := span{max(old.lo, lo), min(old.hi, hi)}
	if sums.lo > sums.hi {
		b.failIn(r)
	} else if sums != old {
		b.sums.set(r, sums)
		return true
	}
	return false
}

// reviseSum bounds each cell, and each domino within the region, by what the others can hold.
func (b *board) reviseSum(r int, region *region) {
	least := 0
	most := 0
	open := 0
	var pair [2]int
	for _, i := range region.Cells {
		domain := b.domain.at[i]
		least += domain.min()
		most += domain.max()
		if !domain.single() {
			pair[open&1] = i
			open++
		}
	}
	b.narrow(r, least, most)
	// rise is how far the cells together may lie above their least pips, and fall how far below their most.
	rise := b.sums.at[r].hi - least
	fall := most - b.sums.at[r].lo
	if b.failed || min(rise, fall) == most-least {
		return
	}
	for _, s := range region.inner {
		x, y := b.domain.at[b.slots[s][0]], b.domain.at[b.slots[s][1]]
		lo := max(x.max()+y.max()-fall, 0)
		hi := min(x.min()+y.min()+rise, x.max()+y.max())
		for w := range b.words {
			b.drop(int(s), w, b.under[lo*b.words+w]|^b.under[(hi+1)*b.words+w])
		}
	}
	if open == 2 && rise+fall == most-least {
		sum := b.domain.at[pair[0]].min() + b.domain.at[pair[1]].min() + rise
		b.restrict(pair[0], complements(b.domain.at[pair[1]], sum))
		b.restrict(pair[1], complements(b.domain.at[pair[0]], sum))
		return
	}
	for _, i := range region.Cells {
		if domain := b.domain.at[i]; domain.max()-domain.min() > min(rise, fall) {
			b.restrict(i, between(domain.max()-fall, domain.min()+rise))
		}
	}
}

// complements returns each pip that adds up to sum with some pip of a set.
func complements(those pipSet, sum int) (pips pipSet) {
	for ; !those.empty(); those = those.rest() {
		pips = pips.or(only(sum - those.min()))
	}
	return pips
}

// shareTotal bounds each region's sum by what the other regions leave of the total of all pips.
func (b *board) shareTotal() {
	rise := b.total
	fall := -b.total
	for _, sums := range b.sums.at {
		rise, fall = rise-sums.lo, fall+sums.hi
	}
	for r, sums := range b.sums.at {
		if sums.hi-sums.lo > min(rise, fall) && !b.failed && b.narrow(r, sums.hi-fall, sums.lo+rise) {
			b.dirtyRegions.add(r)
		}
	}
}
