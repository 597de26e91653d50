package model

import (
	"context"
	"slices"

	"pipscp/cpsat"
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

// A choice is what one dark cell decides: which domino covers it, which way round, and
// which light neighbour gets the other half.
type choice struct {
	options []placement
	index   cpsat.IntVar // into options
	kind    cpsat.IntVar // of the chosen domino
	half    cpsat.IntVar // where its other half lies and what that shows, as one number
}

// encodeElement colours the board as a chessboard. Every domino covers one dark cell, so a
// solution is a choice for each dark cell, with no light cell or domino chosen twice.
func (m *pipsModel) encodeElement(ctx context.Context) error {
	placements, err := m.screened(ctx, m.regions, elementBytes)
	if err != nil {
		return err
	}
	values, covered := m.addValues(placements)
	if !covered {
		return errImpossible
	}
	options := make([][]placement, len(m.p.Cells))
	for _, pl := range placements {
		dark := m.slots[pl.slot][0]
		options[dark] = append(options[dark], pl)
	}
	var choices []choice
	var kinds []cpsat.IntVar
	for dark := 0; dark < len(options) && ctx.Err() == nil; dark++ {
		if options[dark] != nil {
			c := m.addChoice(options[dark], values[dark], m.p.Cells[dark])
			choices = append(choices, c)
			kinds = append(kinds, c.kind)
			m.placement = append(m.placement, c.index)
		}
	}
	m.coverLightCells(choices)
	m.useEachDomino(ctx, kinds)
	for _, r := range m.regions {
		addRule(m.b, r.Rule, pick(values, r.Cells))
	}

	m.value = arguments(values)
	m.grid = arguments(values)
	m.decode = one(func(r *cpsat.Response) puzzle.Solution {
		solution := make(pips.Solution, len(choices))
		for i, c := range choices {
			chosen := c.options[r.Value(c.index)]
			solution[i] = m.place(m.slots[chosen.slot], chosen.Turn)
		}
		return solution.Sorted()
	})
	return ctx.Err()
}

// addValues gives each cell an integer, over the pips that some placement brings to it. It reports
// whether every cell has one.
func (m *pipsModel) addValues(placements []placement) (values []cpsat.IntVar, covered bool) {
	brought := make([][]int64, len(m.p.Cells))
	for _, pl := range placements {
		dark, light := m.slots[pl.slot][0], m.slots[pl.slot][1]
		brought[dark] = append(brought[dark], int64(pl.First))
		brought[light] = append(brought[light], int64(pl.Second))
	}
	for cell, all := range brought {
		if all == nil {
			return nil, false
		}
		domain := slices.Compact(slices.Sorted(slices.Values(all)))
		value := named(m.Model, m.b.NewIntVarFromDomain(cpsat.FromValues(domain)), "pips", m.p.Cells[cell])
		for _, pip := range domain {
			m.shows[cell][pip] = m.is(value, pip)
		}
		values = append(values, value)
	}
	return values, true
}

// halfOf numbers the pairs of a slot and a pip on its light cell.
func (m *pipsModel) halfOf(pl placement) int64 { return int64(pl.slot*len(m.halves) + pl.Second) }

// addChoice ties the value of a dark cell, its domino and the other half to the chosen placement.
func (m *pipsModel) addChoice(options []placement, value cpsat.IntVar, at puzzle.Cell) choice {
	var values, kinds, halves []int64
	for _, pl := range options {
		values = append(values, int64(pl.First))
		kinds = append(kinds, int64(pl.Kind))
		halves = append(halves, m.halfOf(pl))
	}
	variable := func(what string, d cpsat.Domain) cpsat.IntVar {
		return named(m.Model, m.b.NewIntVarFromDomain(d), what, at)
	}
	c := choice{
		options: options,
		index:   variable("placement", cpsat.NewDomain(0, int64(len(options)-1))),
		kind:    variable("domino", cpsat.FromValues(kinds)),
		half:    variable("other_half", cpsat.FromValues(halves)),
	}
	m.b.AddElement(c.index, values, value)
	m.b.AddElement(c.index, kinds, c.kind)
	m.b.AddElement(c.index, halves, c.half)
	return c
}

// coverLightCells has a light cell show a pip exactly when one neighbour puts that half on it. The cell shows one pip,
// so it gets one half. Stated for each pip, this is as tight in a linear relaxation as an exact cover.
func (m *pipsModel) coverLightCells(choices []choice) {
	faces := m.newFaces()
	m.inSlot = make([][]cpsat.BoolVar, len(m.slots))
	for _, c := range choices {
		seen := map[int64]bool{}
		for _, pl := range c.options {
			if seen[m.halfOf(pl)] {
				continue
			}
			seen[m.halfOf(pl)] = true
			puts := m.is(c.half, m.halfOf(pl))
			light := m.slots[pl.slot][1]
			faces[light][pl.Second] = append(faces[light][pl.Second], puts)
			m.inSlot[pl.slot] = append(m.inSlot[pl.slot], puts)
		}
	}
	for cell := range faces {
		for pip, ways := range faces[cell] {
			if ways != nil {
				m.b.AddExactlyOne(append(ways, m.shows[cell][pip].Not())...)
			}
		}
	}
	m.addTiling()
}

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
