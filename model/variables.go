package model

import (
	"fmt"
	"slices"

	"pipscp/cpsat"
	"pipscp/internal/encode/linear"
	"pipscp/puzzle"
	"pipscp/puzzle/implied"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// Builder returns the builder of the model, for constraints and an objective of your own.
func (m *Model) Builder() *cpsat.Builder { return m.b }

// Shows returns the literal "that cell shows this": so many pips, or [magnets.Plus], [magnets.Minus] or
// [magnets.Blank]. The regional model of Pips knows no cells, and gives an error.
func (m *Model) Shows(cell puzzle.Cell, value int) (cpsat.BoolVar, error) {
	if p, isMagnets := m.puzzle.(*magnets.Puzzle); isMagnets {
		return m.showsPole(p, cell, value)
	}
	i, err := m.pipsCell(cell)
	if err != nil {
		return cpsat.BoolVar{}, err
	}
	if shows := m.cells.shows[i]; value >= 0 && value < len(shows) && shows[value] != (cpsat.BoolVar{}) {
		return shows[value], nil
	}
	return m.b.FalseVar(), nil
}

// Pips returns the number of pips on a cell of Pips. The regional model knows no cells, and gives an error.
func (m *Model) Pips(cell puzzle.Cell) (cpsat.LinearArgument, error) {
	i, err := m.pipsCell(cell)
	if err != nil {
		return nil, err
	}
	if m.cells.value == nil { // the dominoes cannot cover the board
		return cpsat.Constant(0), nil
	}
	return m.cells.value[i], nil
}

// Joins returns the literal "one domino covers these two cells" of Pips. With NoRedundant, only the
// regional model has it.
func (m *Model) Joins(a, b puzzle.Cell) (cpsat.BoolVar, error) {
	p, isPips := m.puzzle.(*pips.Puzzle)
	if !isPips || m.strong == nil && !m.wants(implied.Tiling) {
		return cpsat.BoolVar{}, fmt.Errorf("this model of %s has no variables for slots", m.puzzle.Kind())
	}
	if !a.Dark() {
		a, b = b, a
	}
	isWanted := func(s pips.Slot) bool { return p.Cells[s[0]] == a && p.Cells[s[1]] == b }
	if !slices.ContainsFunc(p.Slots(), isWanted) {
		return cpsat.BoolVar{}, fmt.Errorf("%v and %v are not neighbours on the board", a, b)
	}
	if m.strong != nil {
		parts := m.strong.Parts.(*linear.PipsParts)
		if s := slices.IndexFunc(parts.Slots, isWanted); s >= 0 {
			return m.strong.literal(parts.Used[s]), nil
		}
	} else if s := slices.IndexFunc(m.cells.slots, isWanted); s >= 0 && m.cells.used != nil {
		return m.cells.used[s], nil
	}
	return m.b.FalseVar(), nil // no solution has a domino there
}

func (m *Model) pipsCell(cell puzzle.Cell) (int, error) {
	if m.cells == nil {
		return 0, fmt.Errorf("the %s model of %s has no pips on cells", m.options.Encoding, m.puzzle.Kind())
	}
	i, onBoard := m.cells.p.Index(cell)
	if !onBoard {
		return 0, fmt.Errorf("%v is not on the board", cell)
	}
	return i, nil
}

func (m *Model) showsPole(p *magnets.Puzzle, cell puzzle.Cell, pole int) (cpsat.BoolVar, error) {
	if min(cell.X, cell.Y) < 0 || cell.X >= p.Width || cell.Y >= p.Height {
		return cpsat.BoolVar{}, fmt.Errorf("%v is not on the board", cell)
	}
	holds := func(pole byte) cpsat.BoolVar {
		return m.strong.literal(m.strong.Parts.(*linear.MagnetsParts).Holds(cell.Y*p.Width+cell.X, pole))
	}
	switch pole {
	case magnets.Plus, magnets.Minus:
		return holds(byte(pole)), nil
	case magnets.Blank:
		return m.is(cpsat.Sum(holds(magnets.Plus), holds(magnets.Minus)), 0), nil
	}
	return cpsat.BoolVar{}, fmt.Errorf("a cell of Magnets shows + - or x, and not %d", pole)
}
