package model

import (
	"fmt"
	"slices"

	"pipscp/cpsat"
	"pipscp/internal/encode/linear"
	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// Builder returns the builder of the model, for constraints and an objective of your own.
func (m *Model) Builder() *cpsat.Builder { return m.b }

// Puzzle returns what is modelled, which is a [*pips.Puzzle] or a [*magnets.Puzzle]. Do not change it.
func (m *Model) Puzzle() puzzle.Puzzle { return m.puzzle }

// Encoding returns the way in which the puzzle is modelled.
func (m *Model) Encoding() Encoding { return m.options.Encoding }

// HasOwnVariables reports whether variables were made through the [Model.Builder]. If so, one placement
// may belong to many solutions of the model.
func (m *Model) HasOwnVariables() bool { return m.size() > m.made }

// size counts the variables. A builder that has failed has none, and [Model.Proto] reports its error.
func (m *Model) size() int {
	message, _ := m.b.Model()
	return len(message.GetVariables())
}

// making runs add, and counts the variables that it adds as the model's and not the user's. A placement must fix the
// values of those variables.
func (m *Model) making(add func()) {
	own := m.size() - m.made
	add()
	m.made = m.size() - own
}

// once returns the variable that the words name. It calls add to make the variable only the first time.
func once[V any](m *Model, add func() V, words ...any) V {
	name := fmt.Sprintln(words...)
	if m.handedOut[name] == nil {
		m.making(func() { m.handedOut[name] = add() })
	}
	return m.handedOut[name].(V)
}

// integer returns a variable that equals x, whose values must all be in the domain.
func (m *Model) integer(x cpsat.LinearArgument, domain cpsat.Domain) cpsat.IntVar {
	if v, isVariable := x.(cpsat.IntVar); isVariable {
		return v
	}
	v := m.b.NewIntVarFromDomain(domain)
	m.b.AddEquality(v, x)
	return v
}

// puzzleAs returns the puzzle, if it is of the kind that has what was asked for.
func puzzleAs[P *pips.Puzzle | *magnets.Puzzle](m *Model, what string) (P, error) {
	p, isOfKind := m.puzzle.(P)
	if !isOfKind {
		return nil, fmt.Errorf("a puzzle of %s has no %s", m.puzzle.Kind(), what)
	}
	return p, nil
}

// Shows returns the literal "that cell shows this": so many pips, or [magnets.Plus], [magnets.Minus] or
// [magnets.Blank].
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
	return m.never(), nil
}

func (m *Model) never() cpsat.BoolVar { return once(m, m.b.FalseVar, "never") }

// Pips returns the number of pips on a cell of Pips.
func (m *Model) Pips(cell puzzle.Cell) (cpsat.IntVar, error) {
	i, err := m.pipsCell(cell)
	if err != nil {
		return cpsat.IntVar{}, err
	}
	var possible []int64
	for pip, shows := range m.cells.shows[i] {
		if shows != (cpsat.BoolVar{}) {
			possible = append(possible, int64(pip))
		}
	}
	if possible == nil || m.cells.value == nil { // the dominoes cannot cover the board
		return cpsat.IntVar(m.never()), nil
	}
	add := func() cpsat.IntVar { return m.integer(m.cells.value[i], cpsat.FromValues(possible)) }
	return once(m, add, "pips", cell), nil
}

// pipsCell returns the index of a cell, and sees to it that the model knows cells.
func (m *Model) pipsCell(cell puzzle.Cell) (int, error) {
	p, err := puzzleAs[*pips.Puzzle](m, "pips")
	if err != nil {
		return 0, err
	}
	i, onBoard := p.Index(cell)
	if !onBoard {
		return 0, fmt.Errorf("%v is not on the board", cell)
	}
	if m.cells == nil {
		m.making(func() { err = m.addCells(p) })
	}
	return i, err
}

// Joins returns the literal "one domino covers these two cells" of Pips.
func (m *Model) Joins(a, b puzzle.Cell) (cpsat.BoolVar, error) {
	p, err := puzzleAs[*pips.Puzzle](m, "dominoes to lay")
	if err != nil {
		return cpsat.BoolVar{}, err
	}
	if !a.Dark() {
		a, b = b, a
	}
	dark, darkOnBoard := p.Index(a)
	light, lightOnBoard := p.Index(b)
	if dx, dy := a.X-b.X, a.Y-b.Y; !darkOnBoard || !lightOnBoard || dx*dx+dy*dy != 1 {
		return cpsat.BoolVar{}, fmt.Errorf("%v and %v are not neighbours on the board", a, b)
	}
	return once(m, func() cpsat.BoolVar { return m.used(pips.Slot{dark, light}) }, "joins", a, b), nil
}

// used returns the literal "a domino lies on this slot". A model leaves out the slots that no solution uses.
func (m *Model) used(slot pips.Slot) cpsat.BoolVar {
	if m.strong != nil {
		parts := m.strong.Parts.(*linear.PipsParts)
		if s := slices.Index(parts.Slots, slot); s >= 0 {
			return m.strong.literal(parts.Used[s])
		}
		return m.never()
	}
	switch s := slices.Index(m.cells.slots, slot); {
	case s < 0 || m.cells.inSlot == nil:
		return m.never()
	case m.cells.used != nil:
		return m.cells.used[s]
	default:
		used := m.b.NewBoolVar()
		m.b.AddExactlyOne(append(slices.Clip(m.cells.inSlot[s]), used.Not())...)
		return used
	}
}

// Lays returns the literal "a domino lies just so" of Pips.
func (m *Model) Lays(placement pips.Placement) (cpsat.BoolVar, error) {
	cells := placement.Cells()
	joins, err := m.Joins(cells[0], cells[1])
	if err != nil {
		return cpsat.BoolVar{}, err
	}
	first, err := m.Shows(cells[0], placement.Domino[0])
	if err != nil {
		return cpsat.BoolVar{}, err
	}
	second, _ := m.Shows(cells[1], placement.Domino[1]) // the model knows that cell by now
	add := func() cpsat.BoolVar {
		lays := m.b.NewBoolVar()
		m.b.AddBoolAnd(joins, first, second).OnlyEnforceIf(lays)
		m.b.AddBoolOr(joins.Not(), first.Not(), second.Not(), lays)
		return lays
	}
	return once(m, add, "lays", cells, placement.Domino[0], placement.Domino[1]), nil
}

// Sum returns the total of the pips in a region of Pips, which is an index into the puzzle's Regions.
func (m *Model) Sum(region int) (cpsat.IntVar, error) {
	p, err := m.withRegion(region)
	if err != nil {
		return cpsat.IntVar{}, err
	}
	add := func() cpsat.IntVar {
		sum, most := cpsat.NewLinearExpr(), 0
		for pip := range p.Halves() {
			sum.AddTerm(m.cellsShowing(p, region, pip), int64(pip))
			most = pip * len(p.Regions[region].Cells)
		}
		return m.integer(sum, cpsat.NewDomain(0, int64(most)))
	}
	return once(m, add, "sum", region), nil
}

// Holds returns how many cells of a region of Pips show so many pips.
func (m *Model) Holds(region, pip int) (cpsat.IntVar, error) {
	p, err := m.withRegion(region)
	if err != nil {
		return cpsat.IntVar{}, err
	}
	add := func() cpsat.IntVar {
		return m.integer(m.cellsShowing(p, region, pip), cpsat.NewDomain(0, int64(len(p.Regions[region].Cells))))
	}
	return once(m, add, "holds", region, pip), nil
}

func (m *Model) withRegion(region int) (*pips.Puzzle, error) {
	p, err := puzzleAs[*pips.Puzzle](m, "regions")
	if err == nil && (region < 0 || region >= len(p.Regions)) {
		err = fmt.Errorf("there is no region %d; they count from 0, and the puzzle has %d", region, len(p.Regions))
	}
	return p, err
}

// cellsShowing counts the cells of a region that show a pip. The regional model needs no cells for that.
func (m *Model) cellsShowing(p *pips.Puzzle, region, pip int) cpsat.LinearArgument {
	cells := p.Regions[region].Cells
	if halves := p.Halves(); pip < 0 || pip >= len(halves) || halves[pip] == 0 {
		return cpsat.Constant(0)
	}
	if m.strong == nil {
		return showing(pip, pick(m.cells.shows, cells))
	}
	parts := m.strong.Parts.(*linear.PipsParts)
	holds := m.strong.vars[parts.Holds[region][parts.Rank(pip)]]
	if p.Regions[region].Op == pips.Equal { // it counts as one cell there
		return cpsat.NewLinearExpr().AddTerm(holds, int64(len(cells)))
	}
	return holds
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
		add := func() cpsat.BoolVar { return m.is(cpsat.Sum(holds(magnets.Plus), holds(magnets.Minus)), 0) }
		return once(m, add, "blank", cell), nil
	}
	return cpsat.BoolVar{}, fmt.Errorf("a cell of Magnets shows + - or x, and not %d", pole)
}

// InRow returns how many cells in row y of Magnets show [magnets.Plus], [magnets.Minus] or [magnets.Blank].
func (m *Model) InRow(y, pole int) (cpsat.IntVar, error) {
	return m.inLine(puzzle.Cell{Y: y}, puzzle.Cell{X: 1}, pole)
}

// InColumn is [Model.InRow] for column x.
func (m *Model) InColumn(x, pole int) (cpsat.IntVar, error) {
	return m.inLine(puzzle.Cell{X: x}, puzzle.Cell{Y: 1}, pole)
}

func (m *Model) inLine(start, step puzzle.Cell, pole int) (cpsat.IntVar, error) {
	p, err := puzzleAs[*magnets.Puzzle](m, "poles")
	if err != nil {
		return cpsat.IntVar{}, err
	}
	line := make([]cpsat.BoolVar, step.X*p.Width+step.Y*p.Height)
	for i := range line {
		line[i], err = m.showsPole(p, puzzle.Cell{X: start.X + i*step.X, Y: start.Y + i*step.Y}, pole)
		if err != nil {
			return cpsat.IntVar{}, err
		}
	}
	add := func() cpsat.IntVar { return m.integer(cpsat.Sum(line...), cpsat.NewDomain(0, int64(len(line)))) }
	return once(m, add, "line", start, step, pole), nil
}
