package prove

import (
	"maps"
	"slices"

	"pipscp/internal/encode/linear"
	"pipscp/internal/encode/regional"
	"pipscp/internal/encode/zeroone"
	"pipscp/proof/prove/internal/cdcl"
	"pipscp/puzzle/pips"
)

// pipsFacts derives the rules of the strong model from the bare ones. A variable of that model is then a sum
// of bare variables, which share a column in the linear relaxation, so that stays small.
type pipsFacts struct {
	*derivation
	*zeroone.PipsParts
	strong *linear.PipsParts
	facts  []fact // by row of the strong model
}

// placementImportance has the search branch on pips and places, which gives far shorter proofs than single placements.
const placementImportance = 0.01

// mostPlacements keeps the whole relaxation to boards on which it is solved in seconds.
const mostPlacements = 50_000

// preparePips gives the solver the relaxation of the outline, and on all but large boards that of the whole.
func preparePips(d *derivation, bare *zeroone.PipsParts, strong *linear.Model) {
	f := &pipsFacts{d, bare, strong.Parts.(*linear.PipsParts), make([]fact, len(strong.Rows))}
	for v := range bare.Placements {
		d.SetImportance(v, placementImportance)
	}
	d.PlainShare = 0.25 // without the relaxation, each arrangement within a region needs clauses of its own
	f.deriveCells()
	f.deriveDominoes()
	bounds := f.deriveRegions()
	f.follow(strong, f.facts)
	relax := func(r linear.Relaxation) {
		f.Relax(pick(f.facts, r.Rows), append(pick(f.facts, r.Lazy), bounds...), f.goOn)
	}
	relaxations := strong.Relaxations()
	relax(relaxations[0])
	if !f.over() && len(bare.Placements) <= mostPlacements {
		f.screen()
		relax(relaxations[len(relaxations)-1])
	}
}

// deriveCells says that each cell shows one pip, and so has one domino on it.
func (f *pipsFacts) deriveCells() {
	for cell, row := range f.strong.Covered {
		onePip := f.use(f.sum(times(1, f.given(f.Ladders[cell]...)...)))
		faces, slots := f.given(f.Faces[cell]...), f.given(f.Slots[cell]...)
		f.facts[row] = f.use(f.sum(times(1, faces...), times(1, onePip), times(-1, slots...)))
	}
}

// deriveDominoes lays a domino on each used slot of a border, and each domino once.
func (f *pipsFacts) deriveDominoes() {
	for i, b := range f.strong.Borders {
		var slots []fact
		for _, slot := range b.Slots {
			shared := slices.IndexFunc(f.Slots[slot[0]], func(id zeroone.ID) bool {
				return slices.Contains(f.Slots[slot[1]], id)
			})
			slots = append(slots, f.model[f.Slots[slot[0]][shared]])
		}
		f.facts[f.strong.Balanced[i]] = f.sum(times(1, slots...))
	}
	for kind, row := range f.strong.Kinds {
		f.facts[row] = f.model[f.Kinds[kind]]
	}
}

// deriveRegions gives the regions their halves and their targets. It returns the facts that the strong
// model has as bounds of variables: an all-different region holds a pip once at most.
func (f *pipsFacts) deriveRegions() (bounds []fact) {
	for r, region := range f.strong.Regions {
		for rank, row := range f.strong.Brought[r] {
			parts := f.asFirst(r, rank)
			for _, cell := range region.Cells {
				parts = append(parts, part{f.model[f.Faces[cell][rank]], 1})
			}
			f.facts[row] = f.sum(parts)
		}
		if row, has := f.strong.Targets[r]; has {
			f.facts[row] = f.target(r)
		}
		if region.Op == pips.Different {
			bounds = append(bounds, f.given(f.Rules[r]...)...)
		}
	}
	return bounds
}

// asFirst returns what turns each cell of an all-equal region that shows a pip into its first cell.
// For another region it is nothing.
func (f *pipsFacts) asFirst(region, rank int) (parts []part) {
	if f.strong.Regions[region].Op != pips.Equal {
		return nil
	}
	for k := rank; k < len(f.Rules[region]); k += len(f.Pips) {
		parts = append(parts, part{f.model[f.Rules[region][k]], 1})
	}
	return parts
}

// target states a region's rule over the pips that its cells show, where the bare model has those that they reach.
func (f *pipsFacts) target(r int) fact {
	region := f.strong.Regions[r]
	sign := 1
	if region.Op == pips.Less {
		sign = -1
	}
	parts := times(1, f.given(f.Rules[r]...)...)
	for _, cell := range region.Cells {
		for rank, pip := range f.Pips {
			parts = append(parts, part{f.model[f.Ladders[cell][rank]], sign * pip})
		}
	}
	return f.sum(parts)
}

// screen refutes the placements that break a rule with both their halves, which propagation leaves open.
func (f *pipsFacts) screen() {
	allows := regional.Screen(f.Puzzle, f.Puzzle.Regions)
	for _, v := range slices.Sorted(maps.Keys(f.Placements)) {
		placement := f.Placements[v]
		first, _ := f.Puzzle.Index(placement.Cells()[0])
		second, _ := f.Puzzle.Index(placement.Cells()[1])
		turn := regional.Turn{First: placement.Domino[0], Second: placement.Domino[1]}
		if f.goOn() && !allows(pips.Slot{first, second}, turn) {
			f.Probe(cdcl.Is(v))
		}
	}
}
