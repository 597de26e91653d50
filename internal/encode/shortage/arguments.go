package shortage

import (
	"fmt"
	"slices"

	"pipscp/internal/prose"
)

// overdrawn returns few regions that need more weight than the whole box has, or nil.
func (f *finder) overdrawn(w weights) (regions, needs []int) {
	needs = f.needs(w)
	supply := f.supply(w)
	needy := f.regions(func(r int) bool { return needs[r] > 0 })
	return f.fewest(needy, needs, func(regions []int) bool { return sum(needs, regions) > supply }), needs
}

// byCount finds regions that need more halves of some pips than the box has. The weights must be 0 and 1.
func (f *finder) byCount(w weights) Reason {
	regions, needs := f.overdrawn(w)
	if regions == nil {
		return Reason{}
	}
	text := fmt.Sprintf("%s at least %s with %s%s, and the box has %d",
		f.subject(regions, "need"), prose.Count(sum(needs, regions), "half"), shown(w, 1),
		terms(needs, regions), f.supply(w))
	return Reason{text, regions}
}

func (f *finder) byPoints(w weights) Reason {
	regions, needs := f.overdrawn(w)
	if regions == nil {
		return Reason{}
	}
	text := fmt.Sprintf("if a half scores %s, then %s at least %s%s, and the whole box scores only %d",
		scores(w), f.subject(regions, "need"), prose.Count(sum(needs, regions), "point"),
		terms(needs, regions), f.supply(w))
	return Reason{text, regions}
}

// byPips sets regions against the heaviest halves that would fill them, where the weights are a slope. A region helps
// only if it needs more for each cell than the lightest of those halves weighs, so each such weight is tried.
func (f *finder) byPips(w weights) (best Reason) {
	needs := f.needs(w)
	var halves []int
	for pip, n := range f.halves {
		halves = append(halves, slices.Repeat([]int{w[pip]}, n)...)
	}
	slices.Sort(halves)
	heaviest := []int{0} // by number of halves
	for i, weight := range slices.Backward(halves) {
		heaviest = append(heaviest, heaviest[len(halves)-1-i]+weight)
	}
	short := func(regions []int) bool { return sum(needs, regions) > heaviest[f.cells(regions...)] }
	for _, lightest := range slices.Compact(halves) {
		regions := f.fewest(f.regions(func(r int) bool { return needs[r] > lightest*f.cells(r) }), needs, short)
		if regions != nil {
			best = shorter(best, Reason{f.pipsText(w, regions, needs, heaviest[f.cells(regions...)]), regions})
		}
	}
	return best
}

func (f *finder) pipsText(w weights, regions, needs []int, supply int) string {
	cells := f.cells(regions...)
	top := len(f.halves) - 1
	if w[top] > 0 {
		return fmt.Sprintf("%s at least %s%s on %s, and the box's highest halves put only %d there",
			f.subject(regions, "need"), prose.Count(sum(needs, regions), "pip"), terms(needs, regions),
			prose.Count(cells, "cell"), supply)
	}
	most := make([]int, len(needs))
	for r, need := range needs {
		most[r] = top*f.cells(r) - need
	}
	return fmt.Sprintf("%s at most %s%s on %s, and even the box's lowest halves put %d there",
		f.subject(regions, "allow"), prose.Count(sum(most, regions), "pip"), terms(most, regions),
		prose.Count(cells, "cell"), top*cells-supply)
}
