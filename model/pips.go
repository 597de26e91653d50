package model

import (
	"context"
	"slices"

	"pipscp/cpsat"
	"pipscp/puzzle/pips"
)

// A turn is a kind of domino laid one way round: which pip lies on the dark cell of its
// slot, and which on the light one. A double has one turn, so turning it makes nothing new.
type turn struct {
	kind, dark, light int
}

// pipsModel is what the two encodings of Pips share.
type pipsModel struct {
	*Model
	p       *pips.Puzzle
	regions []pips.Region
	box     []pips.Stock
	halves  []int
	turns   []turn
	slots   []pips.Slot

	// An encoding fills these in: the pips on each cell, and for each pip a literal
	// for each cell that may show it.
	value []cpsat.LinearArgument
	shows [][]cpsat.BoolVar
}

func newPipsModel(m *Model, p *pips.Puzzle) *pipsModel {
	pm := &pipsModel{Model: m, p: p, regions: slices.Clone(p.Regions), box: p.Box(), halves: p.Halves()}
	pm.shows = make([][]cpsat.BoolVar, len(pm.halves))
	for kind, stock := range pm.box {
		a, b := stock.Domino[0], stock.Domino[1]
		if pm.turns = append(pm.turns, turn{kind, a, b}); a != b {
			pm.turns = append(pm.turns, turn{kind, b, a})
		}
	}
	// A target beyond every possible sum means the same as one just beyond.
	for i, r := range pm.regions {
		pm.regions[i].Target = min(max(r.Target, -1), len(r.Cells)*pips.MaxPip+1)
	}
	if m.options.NoRedundant {
		pm.slots = p.Slots()
	} else {
		pm.slots = p.TilingSlots()
	}
	return pm
}

func (m *Model) buildPips(ctx context.Context, p *pips.Puzzle) error {
	pm := newPipsModel(m, p)
	if !pm.coverable() {
		m.b.AddBoolOr().WithName("the dominoes cannot cover the board")
		return nil
	}
	encode := pm.encodeElement
	if m.options.Encoding == Boolean {
		encode = pm.encodeBoolean
	}
	if err := encode(ctx); err != nil {
		return err
	}
	if !m.options.NoRedundant {
		pm.addPipCounts()
		pm.addPipTotals()
	}
	return nil
}

// coverable is no redundant extra. The element model gives each dark cell a light neighbour
// and a domino of its own, which covers the board only if the three are equal in number.
func (m *pipsModel) coverable() bool {
	inSlot := make([]bool, len(m.p.Cells))
	for _, slot := range m.slots {
		inSlot[slot[0]], inSlot[slot[1]] = true, true
	}
	return m.p.Balanced() && !slices.Contains(inSlot, false)
}

func (m *pipsModel) place(slot pips.Slot, t turn) pips.Placement {
	return pips.Place(t.dark, m.p.Cells[slot[0]], t.light, m.p.Cells[slot[1]])
}

// addPipCounts says that each pip shows on the board as often as on the dominoes.
func (m *pipsModel) addPipCounts() {
	for pip, count := range m.halves {
		if count > 0 {
			m.b.AddEquality(cpsat.Sum(m.shows[pip]...), cpsat.Constant(count))
		}
	}
}

// addPipTotals says that the board shows the total of all pips. It also takes the regions'
// targets from that total and states the rest over the other cells alone: a search without
// linear relaxation does not find that by itself, and hangs on targets that are off by one.
func (m *pipsModel) addPipTotals() {
	m.b.AddEquality(cpsat.Sum(m.value...), cpsat.Constant(m.p.Total()))
	if cells, rest, found := m.remainder(pips.Sum); found {
		m.b.AddEquality(cells, rest)
	}
	if cells, rest, found := m.remainder(pips.Less); found {
		m.b.AddGreaterOrEqual(cells, rest)
	}
	if cells, rest, found := m.remainder(pips.Greater); found {
		m.b.AddLessOrEqual(cells, rest)
	}
}

// remainder sets aside the sum regions and those with op, each at its bound. It returns the
// other cells, the pips that are left for them, and whether any region has op.
func (m *pipsModel) remainder(op pips.Op) (cells, rest *cpsat.LinearExpr, found bool) {
	aside, left := make([]bool, len(m.value)), m.p.Total()
	for _, r := range m.regions {
		if r.Op != pips.Sum && r.Op != op {
			continue
		}
		found = found || r.Op == op
		left -= r.Target + [...]int{pips.Sum: 0, pips.Less: -1, pips.Greater: +1}[r.Op]
		for _, cell := range r.Cells {
			aside[cell] = true
		}
	}
	cells = cpsat.NewLinearExpr()
	for cell, value := range m.value {
		if !aside[cell] {
			cells.Add(value)
		}
	}
	return cells, cpsat.Constant(left), found
}

// addSumRule compares the sum of a region with its target.
func addSumRule(b *cpsat.Builder, op pips.Op, sum, target cpsat.LinearArgument) cpsat.Constraint {
	switch op {
	case pips.Less:
		return b.AddLessThan(sum, target)
	case pips.Greater:
		return b.AddGreaterThan(sum, target)
	default:
		return b.AddEquality(sum, target)
	}
}

func pick[T any](all []T, indices []int) []T {
	picked := make([]T, len(indices))
	for k, i := range indices {
		picked[k] = all[i]
	}
	return picked
}
