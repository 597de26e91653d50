package linear

import (
	"maps"
	"slices"
)

// addEqualGroups says that the halves with one pip fill only so many whole all-equal regions of a size or more.
func (b pipsBuilder) addEqualGroups(supplies []int) {
	var sizes []int
	for r := range b.Regions {
		if size := b.group(r); size > 1 && !slices.Contains(sizes, size) {
			sizes = append(sizes, size)
		}
	}
	for _, size := range sizes {
		for _, supply := range supplies {
			b.add(b.sum(times(-1, supply)).rounded(size))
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
