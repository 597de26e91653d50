package model

import (
	"slices"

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

// addTiling states the tiling apart from the pips, given the placements in each slot. CP-SAT can
// then learn where dominoes lie, whichever they are. That pays on a board that is mostly
// all-equal regions, where the few doubles decide the tiling, and costs on the others.
func (m *pipsModel) addTiling(inSlot [][]cpsat.BoolVar) {
	equal := 0
	for _, r := range m.regions {
		if r.Op == pips.Equal {
			equal += len(r.Cells)
		}
	}
	if 4*equal < 3*len(m.p.Cells) {
		return
	}
	covers := make([][]cpsat.BoolVar, len(m.p.Cells))
	for s, slot := range m.slots {
		place := m.place(slot, turn{})
		used := named(m.Model, m.b.NewBoolVar(), "domino_"+direction(place), place.At)
		m.b.AddExactlyOne(append(inSlot[s], used.Not())...)
		covers[slot[0]], covers[slot[1]] = append(covers[slot[0]], used), append(covers[slot[1]], used)
	}
	for _, slots := range covers {
		m.b.AddExactlyOne(slots...)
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

// addSupplies says what the halves with one pip can do for the regions without a target: fill
// only so many whole all-equal regions, and only one cell of each all-different region.
func (m *pipsModel) addSupplies() {
	largestFirst := slices.SortedStableFunc(slices.Values(m.regions), func(a, b pips.Region) int { return len(b.Cells) - len(a.Cells) })
	var firstOfEqual, inDifferent []int
	different := 0
	for _, r := range largestFirst {
		switch r.Op {
		case pips.Equal:
			firstOfEqual = append(firstOfEqual, r.Cells[0])
			m.addSupply(firstOfEqual, func(halves int) int { return halves / len(r.Cells) })
		case pips.Different:
			inDifferent, different = append(inDifferent, r.Cells...), different+1
			m.addSupply(inDifferent, func(halves int) int { return min(halves, different) })
		default:
		}
	}
}

// addSupply says that each pip shows on only so many of the cells, and that some pip shows on each.
// That prunes only where there is little to spare, so elsewhere it is left out.
func (m *pipsModel) addSupply(cells []int, most func(halves int) int) {
	spare := -len(cells)
	for _, halves := range m.halves {
		spare += most(halves)
	}
	if spare > 1 {
		return
	}
	all := cpsat.NewLinearExpr()
	for pip, halves := range m.halves {
		n := m.b.NewIntVar(0, int64(most(halves)))
		m.b.AddEquality(n, showing(pip, pick(m.shows, cells)))
		all.Add(n)
	}
	m.b.AddEquality(all, cpsat.Constant(len(cells)))
}
