package model

import (
	"context"
	"fmt"
	"slices"

	"pipscp/cpsat"
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

// A face lists the placements by which one cell shows one pip.
type face []cpsat.BoolVar

// encodeBoolean is an exact cover: a Boolean for each domino, slot and turn that the rules
// leave possible, with one of them true for each cell and for each domino.
func (m *pipsModel) encodeBoolean(ctx context.Context) error {
	if err := m.addExactCover(ctx, m.regions); err != nil {
		return err
	}
	for _, r := range m.regions {
		m.addBooleanRule(r)
	}
	return nil
}

// addExactCover covers each cell once and uses each domino, with placements that those regions allow.
func (m *pipsModel) addExactCover(ctx context.Context, regions []pips.Region) error {
	allows := m.screen(regions)
	count := 0
	for _, slot := range m.slots {
		for _, t := range m.turns {
			if allows(slot, t) {
				count++
			}
		}
	}
	if err := m.checkSize(count, 1200); err != nil {
		return err
	}
	faces := slices.Collect(slices.Chunk(make([]face, len(m.p.Cells)*len(m.halves)), len(m.halves)))
	uses := make([][]cpsat.BoolVar, len(m.box))
	laid, placements := make([]cpsat.BoolVar, 0, count), make([]pips.Placement, 0, count)
	inSlot := make([][]cpsat.BoolVar, len(m.slots))
	for s, slot := range m.slots {
		if err := ctx.Err(); err != nil {
			return err
		}
		first := len(laid)
		for _, t := range m.turns {
			if !allows(slot, t) {
				continue
			}
			x, pl := m.b.NewBoolVar(), m.place(slot, t)
			if m.options.Names {
				named(m.Model, x, fmt.Sprintf("lay_%d_%d_%s", pl.Domino[0], pl.Domino[1], direction(pl)), pl.At)
			}
			dark, light := &faces[slot[0]][t.dark], &faces[slot[1]][t.light]
			*dark, *light, uses[t.kind] = append(*dark, x), append(*light, x), append(uses[t.kind], x)
			laid, placements = append(laid, x), append(placements, pl)
		}
		inSlot[s] = slices.Clip(laid[first:])
	}
	for cell := range faces {
		m.addFaces(cell, faces[cell])
	}
	for kind, stock := range m.box {
		if stock.Count == 1 {
			m.b.AddExactlyOne(uses[kind]...)
		} else {
			m.b.AddEquality(cpsat.Sum(uses[kind]...), cpsat.Constant(stock.Count))
		}
	}
	if !m.options.NoRedundant {
		m.addTiling(inSlot)
	}
	m.placement = arguments(laid)
	m.decode = func(r *cpsat.Response) puzzle.Solution {
		var solution pips.Solution
		for i, x := range laid {
			if r.BoolValue(x) {
				solution = append(solution, placements[i])
			}
		}
		return solution.Sorted()
	}
	return nil
}

func direction(pl pips.Placement) string {
	if pl.Vertical {
		return "down"
	}
	return "right"
}

// addFaces has a cell show exactly one pip, by exactly one placement.
func (m *pipsModel) addFaces(cell int, faces []face) {
	var shown []cpsat.BoolVar
	value := cpsat.NewLinearExpr()
	for pip, placements := range faces {
		if len(placements) == 0 {
			continue
		}
		shows := m.b.NewBoolVar()
		if m.options.Names {
			named(m.Model, shows, fmt.Sprint("shows_", pip), m.p.Cells[cell])
		}
		m.b.AddExactlyOne(append(placements, shows.Not())...)
		shown, m.shows[cell][pip], m.grid = append(shown, shows), shows, append(m.grid, shows)
		if pip > 0 {
			value.AddTerm(shows, int64(pip))
		}
	}
	m.b.AddExactlyOne(shown...)
	m.value = append(m.value, value)
}

// addBooleanRule constrains what the cells of one region show, when all the conditions are true.
func (m *pipsModel) addBooleanRule(r pips.Region, conditions ...cpsat.BoolVar) {
	if r.Op.HasTarget() {
		addSumRule(m.b, r.Op, cpsat.Sum(pick(m.value, r.Cells)...), cpsat.Constant(r.Target)).OnlyEnforceIf(conditions...)
		return
	}
	for pip := range m.halves {
		var shown []cpsat.BoolVar
		for _, cell := range r.Cells {
			if shows := m.shows[cell][pip]; shows != (cpsat.BoolVar{}) {
				shown = append(shown, shows)
			}
		}
		if r.Op == pips.Different {
			m.b.AddLessOrEqual(cpsat.Sum(shown...), cpsat.Constant(1)).OnlyEnforceIf(conditions...)
			continue
		}
		// All equal: a ring of implications, or none at all if some cell cannot show this pip.
		for i, literal := range shown {
			next := shown[(i+1)%len(shown)]
			if len(shown) < len(r.Cells) {
				next = literal.Not()
			}
			m.b.AddImplication(literal, next).OnlyEnforceIf(conditions...)
		}
	}
}

// screen returns a test of whether one placement, taken alone, can obey the regions.
func (m *pipsModel) screen(regions []pips.Region) func(pips.Slot, turn) bool {
	regionOf := make([]*pips.Region, len(m.p.Cells))
	for i, r := range regions {
		for _, cell := range r.Cells {
			regionOf[cell] = &regions[i]
		}
	}
	lowest, highest := m.box[0].Domino[0], len(m.halves)-1
	// reachable reports whether the rule can still hold when n cells add up to sum.
	reachable := func(r *pips.Region, n, sum int) bool {
		if r == nil || !r.Op.HasTarget() {
			return true
		}
		lo, hi := sum+(len(r.Cells)-n)*lowest, sum+(len(r.Cells)-n)*highest
		return [...]bool{pips.Sum: lo <= r.Target && r.Target <= hi, pips.Less: lo < r.Target, pips.Greater: hi > r.Target}[r.Op]
	}
	return func(slot pips.Slot, t turn) bool {
		switch r := regionOf[slot[0]]; {
		case r == nil || r != regionOf[slot[1]]:
			return reachable(r, 1, t.dark) && reachable(regionOf[slot[1]], 1, t.light)
		case r.Op.HasTarget():
			return reachable(r, 2, t.dark+t.light)
		default:
			return (t.dark == t.light) == (r.Op == pips.Equal)
		}
	}
}
