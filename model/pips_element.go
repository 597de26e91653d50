package model

import (
	"context"

	"pipscp/cpsat"
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

// A choice is what one dark cell decides: which domino covers it, which way round, and
// which light neighbour gets the other half.
type choice struct {
	slots      []pips.Slot
	turn, side cpsat.IntVar // indices into the turns and into slots
	kind, mate cpsat.IntVar // the kind of domino and the light cell that those imply
}

// encodeElement colours the board as a chessboard. Every domino covers one dark cell, so a
// solution is a choice for each dark cell, with no light cell or domino chosen twice.
func (m *pipsModel) encodeElement(ctx context.Context) error {
	if err := m.checkSize(len(m.p.Dominoes)*len(m.turns), 4000); err != nil {
		return err
	}
	var pipsInBox []int64
	for pip, count := range m.halves {
		if count > 0 {
			pipsInBox = append(pipsInBox, int64(pip))
		}
	}
	anyPip := cpsat.FromValues(pipsInBox)
	values := make([]cpsat.IntVar, len(m.p.Cells))
	for i, cell := range m.p.Cells {
		values[i] = named(m.Model, m.b.NewIntVarFromDomain(anyPip), "pips", cell)
	}

	var choices []choice
	var kinds, mates []cpsat.IntVar
	tables := m.turnTables()
	for rest := m.slots; len(rest) > 0 && ctx.Err() == nil; {
		n := 1
		for n < len(rest) && rest[n][0] == rest[0][0] {
			n++
		}
		c := m.addChoice(rest[:n], tables, values, anyPip)
		choices, kinds, mates, rest = append(choices, c), append(kinds, c.kind), append(mates, c.mate), rest[n:]
		m.placement = append(m.placement, c.turn, c.side)
	}
	m.b.AddAllDifferent(mates...)
	m.useEachDomino(ctx, kinds)
	for _, r := range m.regions {
		addRule(m.b, r.Rule, pick(values, r.Cells))
	}

	m.value, m.grid = arguments(values), arguments(values)
	for i := 0; i < len(values) && !m.options.NoRedundant && ctx.Err() == nil; i++ {
		for _, pip := range pipsInBox {
			m.shows[i][pip] = m.is(values[i], pip)
		}
	}
	m.decode = func(r *cpsat.Response) puzzle.Solution {
		solution := make(pips.Solution, len(choices))
		for i, c := range choices {
			solution[i] = m.place(c.slots[r.Value(c.side)], m.turns[r.Value(c.turn)])
		}
		return solution.Sorted()
	}
	return ctx.Err()
}

// turnTables is what each turn implies, as the arrays of element constraints.
type turnTables struct {
	kind, dark, light []int64
}

func (m *pipsModel) turnTables() (tables turnTables) {
	for _, t := range m.turns {
		tables.kind = append(tables.kind, int64(t.kind))
		tables.dark = append(tables.dark, int64(t.dark))
		tables.light = append(tables.light, int64(t.light))
	}
	return tables
}

// addChoice ties the values of a dark cell and of its chosen neighbour to the chosen turn.
func (m *pipsModel) addChoice(slots []pips.Slot, tables turnTables, values []cpsat.IntVar, anyPip cpsat.Domain) choice {
	b, dark := m.b, slots[0][0]
	var neighbours []int64
	var neighbourValues []cpsat.IntVar
	for _, slot := range slots {
		neighbours, neighbourValues = append(neighbours, int64(slot[1])), append(neighbourValues, values[slot[1]])
	}
	variable := func(what string, d cpsat.Domain) cpsat.IntVar {
		return named(m.Model, b.NewIntVarFromDomain(d), what, m.p.Cells[dark])
	}
	c := choice{
		slots: slots,
		turn:  variable("turn", indices(len(m.turns))),
		side:  variable("side", indices(len(slots))),
		kind:  variable("domino", indices(len(m.box))),
		mate:  variable("mate", cpsat.FromValues(neighbours)),
	}
	otherHalf := variable("other_half", anyPip)

	b.AddElement(c.turn, tables.kind, c.kind)
	b.AddElement(c.turn, tables.dark, values[dark])
	b.AddElement(c.turn, tables.light, otherHalf)
	b.AddElement(c.side, neighbours, c.mate)
	b.AddVariableElement(c.side, neighbourValues, otherHalf)
	return c
}

func indices(n int) cpsat.Domain { return cpsat.NewDomain(0, int64(n-1)) }

// useEachDomino has each kind chosen as often as the box holds it.
func (m *pipsModel) useEachDomino(ctx context.Context, kinds []cpsat.IntVar) {
	if len(m.box) == len(kinds) {
		m.b.AddAllDifferent(kinds...)
		return
	}
	for k := 0; k < len(m.box) && ctx.Err() == nil; k++ {
		uses := cpsat.NewLinearExpr()
		for _, kind := range kinds {
			uses.Add(m.is(kind, int64(k)))
		}
		m.b.AddEquality(uses, cpsat.Constant(m.box[k].Count))
	}
}

// addRule constrains the values of one region's cells.
func addRule(b *cpsat.Builder, rule pips.Rule, cells []cpsat.IntVar) {
	switch rule.Op {
	case pips.Different:
		b.AddAllDifferent(cells...)
	case pips.Equal:
		for _, cell := range cells[1:] {
			b.AddEquality(cell, cells[0])
		}
	default:
		addSumRule(b, rule.Op, cpsat.Sum(cells...), cpsat.Constant(rule.Target))
	}
}
