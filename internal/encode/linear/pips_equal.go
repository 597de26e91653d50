package linear

import (
	"maps"
	"slices"

	"pipscp/internal/encode/regional"
	"pipscp/puzzle/pips"
)

// addEqualGroups says that the halves with one pip fill only so many whole all-equal regions of a size or
// more, and that what is left over must go elsewhere.
func (b pipsBuilder) addEqualGroups(supplies []int) {
	var sizes []int
	for r := range b.Regions {
		if size := b.group(r); size > 1 && !slices.Contains(sizes, size) {
			sizes = append(sizes, size)
		}
	}
	for _, size := range sizes {
		for _, supply := range supplies {
			b.add(b.sum(times(-1, supply)).rounded(size, Implied))
			if b.Rows[supply].Bound%int64(size) != 0 {
				b.add(b.sum(times(+1, supply)).rounded(size, Cut))
			}
		}
	}
}

// addSizes counts, for each pip, the all-equal regions of each size that hold it, and its halves elsewhere.
// Sharing out the halves is then a small problem of packing, in which regions of one size need not be told apart.
func (b pipsBuilder) addSizes(filled, supplies []int) {
	bySize := map[int][]int{}
	for r, region := range b.Regions {
		if len(region.Cells) > 0 {
			bySize[b.group(r)] = append(bySize[b.group(r)], r)
		}
	}
	if len(bySize[1]) > 0 && len(bySize) == 1 {
		return
	}
	packings := make([][]Multiple, len(b.Pips))
	for _, size := range slices.Sorted(maps.Keys(bySize)) {
		regions := bySize[size]
		if len(regions) < 2 {
			continue
		}
		var all []Multiple
		for _, r := range regions {
			all = append(all, times(1, filled[r])...)
		}
		for rank, pip := range b.Pips {
			var holds []Var
			most := 0
			for _, r := range regions {
				holds = append(holds, b.Holds[r][rank])
				most += b.Variables[b.Holds[r][rank]].Most
			}
			count := b.define(b.newVar(min(most, b.Halves[pip]/size), "groups_of_%d_with_%d", size, pip), holds...)
			packings[rank] = append(packings[rank], times(-size, count)...)
			all = append(all, times(-size, count)...)
		}
		b.add(b.sum(all))
	}
	for rank, packing := range packings {
		if packing != nil {
			b.add(b.sum(times(1, supplies[rank]), packing))
		}
	}
}

// addEqualSides says that a half in an all-equal region gives the whole region its pip. Without that, a
// relaxation would let a region of three cells take a third of each of three pips. In turn, the region's pip
// must come to each of its cells, across one of that cell's borders.
func (b pipsBuilder) addEqualSides() {
	brings := make([][][]Var, len(b.Cells)) // by cell and rank
	for i, border := range b.Borders {
		capacity := b.capacity(border)
		if capacity < len(border.Slots) {
			b.add(inequality(Implied, -capacity, weigh(-1, b.usedOn(border)...)))
		}
		for side, region := range slices.Compact([]int{border.First, border.Second}) {
			if b.group(region) == 1 {
				continue
			}
			withPip := make([][]Var, len(b.Pips))
			for k, t := range border.Turns {
				rank := b.Rank([2]int{t.First, t.Second}[side])
				withPip[rank] = append(withPip[rank], b.Laid[i][k])
			}
			for rank, laid := range withPip {
				if laid != nil {
					b.add(inequality(Cut, 0, append(weigh(capacity, b.Holds[region][rank]), weigh(-1, laid...)...)))
				}
			}
			for _, cell := range b.Regions[region].Cells {
				if brings[cell] == nil {
					brings[cell] = make([][]Var, len(b.Pips))
				}
				if slices.ContainsFunc(border.Slots, func(s pips.Slot) bool { return s[0] == cell || s[1] == cell }) {
					for rank, laid := range withPip {
						brings[cell][rank] = append(brings[cell][rank], laid...)
					}
				}
			}
		}
	}
	for cell, byRank := range brings {
		for rank, laid := range byRank {
			if holds := b.Holds[b.RegionOf[cell]][rank]; b.Variables[holds].Most > 0 {
				b.add(inequality(Cut, 0, append(weigh(1, laid...), weigh(-1, holds)...)))
			}
		}
	}
}

// capacity bounds the dominoes on a border by the cells on either side and, where all would have to be the
// same domino, by the box.
func (b pipsBuilder) capacity(border *regional.Border) int {
	firsts, seconds := map[int]bool{}, map[int]bool{}
	for _, slot := range border.Slots {
		firsts[slot[0]], seconds[slot[1]] = true, true
	}
	most := min(len(firsts), len(seconds))
	if b.Regions[border.First].Op != pips.Equal || b.Regions[border.Second].Op != pips.Equal {
		return most
	}
	copies := 0
	for _, t := range border.Turns {
		copies = max(copies, b.Box[t.Kind].Count)
	}
	return min(most, copies)
}
