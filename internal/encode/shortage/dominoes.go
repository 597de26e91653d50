package shortage

import (
	"fmt"

	"pipscp/internal/engine/matching"
	"pipscp/internal/prose"
	"pipscp/puzzle/pips"
)

// byDominoes counts whole dominoes, with weights of 0 and 1. Where every cell of some regions needs a half of weight 1,
// each domino that lies wholly on those regions needs two such halves.
func (f *finder) byDominoes(w weights) Reason {
	needs := f.needs(w)
	supply := 0
	for _, d := range f.Dominoes {
		supply += w[d[0]] * w[d[1]]
	}
	laid := func(regions []int) int { return f.laid(regions, func(int, int) bool { return true }) }
	full := f.regions(func(r int) bool { return needs[r] == f.cells(r) })
	regions := f.fewest(full, needs, func(regions []int) bool { return laid(regions) > supply })
	if regions == nil {
		return Reason{}
	}
	text := fmt.Sprintf("%s %s on each of %d cells, any tiling lays at least %s wholly on those cells, "+
		"and the box has %d with such pips on both halves",
		f.subject(regions, "need"), shown(w, 1), f.cells(regions...), prose.Count(laid(regions), "domino"), supply)
	return Reason{text, regions}
}

// byDoubles counts the dominoes that lie within one all-equal region.
func (f *finder) byDoubles() Reason {
	supply := 0
	for _, d := range f.Dominoes {
		if d[0] == d[1] {
			supply++
		}
	}
	sizes := make([]int, len(f.Regions))
	for r := range sizes {
		sizes[r] = f.cells(r)
	}
	laid := func(regions []int) int { return f.laid(regions, func(a, b int) bool { return a == b }) }
	equal := f.regions(func(r int) bool { return f.Regions[r].Op == pips.Equal })
	regions := f.fewest(equal, sizes, func(regions []int) bool { return laid(regions) > supply })
	if regions == nil {
		return Reason{}
	}
	text := fmt.Sprintf("%s at least %s, since any tiling lays so many dominoes within an all-equal region, "+
		"and the box has %d", f.subject(regions, "need"), prose.Count(laid(regions), "double"), supply)
	return Reason{text, regions}
}

// laid returns how many dominoes at least lie on two of the regions for which pair is true. The other dominoes are a
// matching of the other slots, so there are no more of them than the largest such matching has.
func (f *finder) laid(regions []int, pair func(a, b int) bool) int {
	regionOf := map[int]int{}
	for _, r := range regions {
		for _, cell := range f.Regions[r].Cells {
			regionOf[cell] = r
		}
	}
	neighbours := make([][]int, len(f.Cells)) // by dark cell
	for _, slot := range f.slots {
		a, firstIn := regionOf[slot[0]]
		b, secondIn := regionOf[slot[1]]
		if !firstIn || !secondIn || !pair(a, b) {
			neighbours[slot[0]] = append(neighbours[slot[0]], slot[1])
		}
	}
	return len(f.Dominoes) - matching.Largest(neighbours)
}
