package model

import (
	"pipscp/cpsat"
	"pipscp/puzzle/pips"
)

// showing returns how many of the cells show a pip.
func showing(pip int, cells [][]cpsat.BoolVar) *cpsat.LinearExpr {
	count := cpsat.NewLinearExpr()
	for _, shows := range cells {
		if shows[pip] != (cpsat.BoolVar{}) {
			count.Add(shows[pip])
		}
	}
	return count
}

// addTiling states the tiling apart from the pips, given the ways to fill each slot. CP-SAT can
// then learn where dominoes lie, whichever they are.
func (m *pipsModel) addTiling(inSlot [][]cpsat.BoolVar) {
	if m.options.NoRedundant {
		return
	}
	for s, used := range m.addSlots() {
		m.b.AddExactlyOne(append(inSlot[s], used.Not())...)
	}
}

// addPipCounts says that each pip shows on the board as often as on the dominoes.
func (m *pipsModel) addPipCounts() {
	for pip, count := range m.halves {
		if count > 0 {
			m.b.AddEquality(showing(pip, m.shows), cpsat.Constant(count))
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
