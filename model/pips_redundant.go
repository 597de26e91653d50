package model

import (
	"slices"

	"pipscp/cpsat"
	"pipscp/internal/encode/regional"
	"pipscp/puzzle/implied"
	"pipscp/puzzle/pips"
)

func (m *pipsModel) addImplied() {
	if m.wants(implied.Supplies) {
		m.addPipCounts()
	}
	if m.wants(implied.Totals) {
		m.addPipTotals()
	}
	if m.wants(implied.Groups) {
		m.addEqualGroups()
	}
	if m.wants(implied.Different) {
		m.addDifferentCells()
	}
}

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

// addTiling gives each slot a Boolean that says that a domino lies on it, and has one of them true for each cell.
// CP-SAT can then learn where dominoes lie, whichever dominoes they are.
func (m *pipsModel) addTiling() {
	if !m.wants(implied.Tiling) {
		return
	}
	m.used = make([]cpsat.BoolVar, len(m.slots))
	covers := make([][]cpsat.BoolVar, len(m.p.Cells))
	for s, slot := range m.slots {
		place := m.place(slot, regional.Turn{})
		m.used[s] = named(m.Model, m.b.NewBoolVar(), "domino_"+direction(place), place.At)
		for _, cell := range slot {
			covers[cell] = append(covers[cell], m.used[s])
		}
	}
	for _, slots := range covers {
		m.b.AddExactlyOne(slots...)
	}
	for s, used := range m.used {
		m.b.AddExactlyOne(append(m.inSlot[s], used.Not())...)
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
	aside := make([]bool, len(m.value))
	left := m.p.Total()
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

// addEqualGroups says that the halves with one pip fill only so many whole all-equal regions.
func (m *pipsModel) addEqualGroups() {
	equal := m.largestFirst(pips.Equal)
	for i, region := range equal {
		size := m.size(region)
		if lastOfItsSize := i+1 == len(equal) || m.size(equal[i+1]) < size; lastOfItsSize {
			m.addSupply(equal[:i+1], i+1, func(halves int) int { return halves / size })
		}
	}
}

// addDifferentCells says that the halves with one pip fill only one cell of each all-different region.
func (m *pipsModel) addDifferentCells() {
	different := m.largestFirst(pips.Different)
	cells := 0
	// For more regions than any pip has halves, the counts of the pips say the same.
	for i, region := range different[:min(len(different), slices.Max(m.halves))] {
		cells += m.size(region)
		m.addSupply(different[:i+1], cells, func(halves int) int { return min(halves, i+1) })
	}
}

func (m *pipsModel) size(region int) int { return len(m.regions[region].Cells) }

func (m *pipsModel) largestFirst(op pips.Op) (regions []int) {
	for i, r := range m.regions {
		if r.Op == op {
			regions = append(regions, i)
		}
	}
	slices.SortStableFunc(regions, func(a, b int) int { return m.size(b) - m.size(a) })
	return regions
}

// addSupply says that the regions together hold demand halves, and that each pip gives them only as many as the
// function most allows.
func (m *pipsModel) addSupply(regions []int, demand int, most func(halves int) int) {
	all := cpsat.NewLinearExpr()
	for pip, halves := range m.halves {
		given := m.b.NewIntVar(0, int64(most(halves)))
		held := cpsat.NewLinearExpr()
		for _, region := range regions {
			held.Add(m.holds(region, pip))
		}
		m.b.AddEquality(given, held)
		all.Add(given)
	}
	m.b.AddEquality(all, cpsat.Constant(demand))
}

// holds returns how often a region holds a pip, where an all-equal region counts as one cell.
func (m *pipsModel) holds(region, pip int) cpsat.LinearArgument {
	cells := m.regions[region].Cells
	if m.regions[region].Op == pips.Equal {
		cells = cells[:1]
	}
	return showing(pip, pick(m.shows, cells))
}
