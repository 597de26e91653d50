package model

import (
	"context"
	"fmt"

	"pipscp/cpsat"
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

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

// addExactCover covers each cell once and uses each domino. It offers only the placements that the regions allow.
func (m *pipsModel) addExactCover(ctx context.Context, regions []pips.Region) error {
	placements, err := m.screened(ctx, regions, booleanBytes)
	if err != nil {
		return err
	}
	laid, err := m.addPlacements(ctx, placements)
	if err != nil {
		return err
	}
	uses := make([][]cpsat.BoolVar, len(m.box))
	for i, pl := range placements {
		uses[pl.Kind] = append(uses[pl.Kind], laid[i])
	}
	for kind, stock := range m.box {
		if stock.Count == 1 {
			m.b.AddExactlyOne(uses[kind]...)
		} else {
			m.b.AddEquality(cpsat.Sum(uses[kind]...), cpsat.Constant(stock.Count))
		}
	}
	m.addTiling()
	return nil
}

// addPlacements returns a Boolean for each placement, with one of them true for each cell.
func (m *pipsModel) addPlacements(ctx context.Context, placements []placement) ([]cpsat.BoolVar, error) {
	faces := m.newFaces()
	m.inSlot = make([][]cpsat.BoolVar, len(m.slots))
	laid := make([]cpsat.BoolVar, len(placements))
	for i, pl := range placements {
		if i%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		x := m.b.NewBoolVar()
		slot := m.slots[pl.slot]
		if m.options.Names {
			at := m.place(slot, pl.Turn)
			named(m.Model, x, fmt.Sprintf("lay_%d_%d_%s", at.Domino[0], at.Domino[1], direction(at)), at.At)
		}
		laid[i] = x
		faces[slot[0]][pl.First] = append(faces[slot[0]][pl.First], x)
		faces[slot[1]][pl.Second] = append(faces[slot[1]][pl.Second], x)
		m.inSlot[pl.slot] = append(m.inSlot[pl.slot], x)
	}
	for cell := range faces {
		m.addFaces(cell, faces[cell])
	}
	m.placement = arguments(laid)
	m.decode = one(func(r *cpsat.Response) puzzle.Solution {
		var solution pips.Solution
		for i, x := range laid {
			if r.BoolValue(x) {
				solution = append(solution, m.place(m.slots[placements[i].slot], placements[i].Turn))
			}
		}
		return solution.Sorted()
	})
	return laid, nil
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
		shown = append(shown, shows)
		m.shows[cell][pip] = shows
		m.grid = append(m.grid, shows)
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
		// In an all-equal region, each cell implies the next. If some cell cannot show this pip, none may.
		for i, literal := range shown {
			next := shown[(i+1)%len(shown)]
			if len(shown) < len(r.Cells) {
				next = literal.Not()
			}
			m.b.AddImplication(literal, next).OnlyEnforceIf(conditions...)
		}
	}
}
