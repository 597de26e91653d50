package prove

import (
	"maps"
	"slices"

	"pipscp/internal/encode/regional"
	"pipscp/internal/encode/zeroone"
	"pipscp/internal/engine/cdcl"
	"pipscp/puzzle/pips"
)

// pipsFacts restates the model region by region, as package regional sees it. In those terms the linear
// relaxation is small, since the cells of a region, and the slots of a border, then share their columns.
// A rank is an index into the pips that the box has.
type pipsFacts struct {
	*derivation
	*zeroone.PipsParts
	plan *regional.Map

	onePip  []fact // by cell: it shows one pip
	covered []fact // by cell: one domino lies on it
	filled  []fact // by region: so many of its cells show a pip
	shown   []fact // by rank: so many cells show that pip
	rules   []fact
	cuts    []fact // those that rounding gives
}

// placementImportance has the search branch on pips and places, which gives far shorter proofs than single placements.
const placementImportance = 0.01

// preparePips tries ever larger relaxations, and leaves the last for the search. The first two are small on any board.
func preparePips(d *derivation, parts *zeroone.PipsParts) {
	if d.over() {
		return
	}
	f := &pipsFacts{derivation: d, PipsParts: parts, plan: regional.New(parts.Puzzle, parts.Puzzle.Slots())}
	for v := range parts.Placements {
		d.SetImportance(v, placementImportance)
	}
	d.PlainShare = 0.25 // without the relaxation, each arrangement within a region needs clauses of its own
	f.deriveCells()
	f.Relax(f.covered, nil, f.goOn)
	f.deriveRegions()
	f.deriveCounts()
	f.deriveTotal()
	f.deriveEqualGroups()
	f.Relax(slices.Concat(f.filled, f.shown, f.rules), f.cuts, f.goOn)
	f.DropRelaxation()
	if f.over() || len(parts.Placements) > mostPlacements {
		return
	}
	f.screen()
	f.Relax(slices.Concat(f.covered, f.deriveDominoes(), f.rules), f.cuts, f.goOn)
}

// mostPlacements keeps the whole relaxation to boards on which it is solved in seconds.
const mostPlacements = 50_000

func (f *pipsFacts) deriveCells() {
	for cell, ladder := range f.Ladders {
		onePip := f.use(f.sum(times(1, f.given(ladder...)...)))
		faces, slots := f.given(f.Faces[cell]...), f.given(f.Slots[cell]...)
		f.onePip = append(f.onePip, onePip)
		f.covered = append(f.covered, f.use(f.sum(times(1, faces...), times(1, onePip), times(-1, slots...))))
	}
}

// asFirst returns what turns each cell of an all-equal region that shows a pip, so many times,
// into its first cell. For another region it is nothing.
func (f *pipsFacts) asFirst(region, rank, factor int) (parts []part) {
	if f.plan.Regions[region].Op != pips.Equal {
		return nil
	}
	for k := rank; k < len(f.Rules[region]); k += len(f.Pips) {
		parts = append(parts, times(-factor, f.given(f.Rules[region][k])...)...)
	}
	return parts
}

// deriveRegions states each rule over what the cells show, where the model has what they reach.
func (f *pipsFacts) deriveRegions() {
	for r, region := range f.plan.Regions {
		var cells, ladders []part
		for _, cell := range region.Cells {
			cells = append(cells, times(1, f.onePip[cell])...)
			for rank, pip := range f.Pips {
				ladders = append(ladders, times(pip-f.Pips[0], f.given(f.Ladders[cell][rank])...)...)
			}
		}
		if cells == nil {
			continue
		}
		if region.Op == pips.Equal {
			cells = cells[:1]
		}
		filled := f.sum(cells)
		f.filled = append(f.filled, filled)
		switch {
		case r == len(f.Rules): // the cells without a rule
		case region.Op == pips.Different:
			f.cuts = append(f.cuts, f.given(f.Rules[r]...)...)
		case region.Op.HasTarget():
			f.deriveSumRule(r, f.sum(ladders, times(f.Pips[0], filled)), filled)
		}
	}
}

// deriveSumRule takes the equation that turns the steps that a region's cells reach into their pips.
func (f *pipsFacts) deriveSumRule(r int, pipsOfSteps, filled fact) {
	region := f.plan.Regions[r]
	sign := 1
	if region.Op == pips.Less {
		sign = -1
	}
	rule := f.sum(times(1, f.given(f.Rules[r]...)...), times(sign, pipsOfSteps))
	f.rules = append(f.rules, rule)
	for _, rounding := range regional.Roundings(region) {
		shifted := f.sum(times(sign*rounding.Sign, rule), times(rounding.Shift, filled))
		f.cuts = append(f.cuts, f.round(shifted, int64(rounding.Divisor)))
	}
}

// deriveCounts says that each pip shows on the board as often as on the dominoes.
func (f *pipsFacts) deriveCounts() {
	for rank, pip := range f.Pips {
		var parts []part
		for kind, stock := range f.plan.Box {
			for _, half := range stock.Domino {
				if half == pip {
					parts = append(parts, times(1, f.given(f.Kinds[kind])...)...)
				}
			}
		}
		for _, faces := range f.Faces {
			parts = append(parts, times(-1, f.given(faces[rank])...)...)
		}
		for r := range f.Rules {
			parts = append(parts, f.asFirst(r, rank, 1)...)
		}
		f.shown = append(f.shown, f.use(f.sum(parts)))
	}
}

// deriveTotal takes the sums from the total of all pips. If the cells that are left count in groups,
// they hold a multiple of those, which no relaxation sees.
func (f *pipsFacts) deriveTotal() {
	var parts []part
	for rank, pip := range f.Pips {
		parts = append(parts, times(pip, f.shown[rank])...)
	}
	for _, rule := range f.rules {
		if rule.Equal {
			parts = append(parts, times(-1, rule)...)
		}
	}
	if len(f.Pips) < 2 {
		return
	}
	rest := f.use(f.sum(parts))
	var divisor int64
	for _, t := range rest.Terms {
		for a := max(t.Coefficient, -t.Coefficient); a != 0; {
			divisor, a = a, divisor%a
		}
	}
	if divisor > 1 {
		atLeast := f.round(rest, divisor)
		atMost := f.round(f.sum(times(-1, rest)), divisor)
		f.use(f.sum(times(1, atLeast, atMost)))
	}
}

// deriveEqualGroups says that the halves with one pip fill only so many whole all-equal regions.
func (f *pipsFacts) deriveEqualGroups() {
	sizes := map[int]bool{}
	for _, region := range f.plan.Regions {
		if region.Op == pips.Equal && len(region.Cells) > 1 {
			sizes[len(region.Cells)] = true
		}
	}
	for _, size := range slices.Sorted(maps.Keys(sizes)) {
		for _, shown := range f.shown {
			atLeast := f.round(shown, int64(size))
			atMost := f.round(f.sum(times(-1, shown)), int64(size))
			f.cuts = append(f.cuts, f.use(atLeast), f.use(atMost))
		}
	}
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

// deriveDominoes lays a domino on each used slot of a border, and each domino once, and gives the regions their halves.
func (f *pipsFacts) deriveDominoes() (facts []fact) {
	for _, b := range f.plan.Borders {
		var slots []fact
		for _, slot := range b.Slots {
			shared := slices.IndexFunc(f.Slots[slot[0]], func(id zeroone.ID) bool {
				return slices.Contains(f.Slots[slot[1]], id)
			})
			slots = append(slots, f.given(f.Slots[slot[0]][shared])...)
		}
		facts = append(facts, f.sum(times(1, slots...)))
	}
	facts = append(facts, f.given(f.Kinds...)...)
	for r, region := range f.plan.Regions {
		for rank := 0; rank < len(f.Pips) && len(region.Cells) > 0; rank++ {
			parts := f.asFirst(r, rank, -1)
			for _, cell := range region.Cells {
				parts = append(parts, times(1, f.given(f.Faces[cell][rank])...)...)
			}
			facts = append(facts, f.sum(parts))
		}
	}
	return facts
}
