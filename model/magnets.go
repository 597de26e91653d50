package model

import (
	"pipscp/cpsat"
	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
)

// magnetsModel has a Boolean for each cell, "it is +". A cell is - when its partner is +.
type magnetsModel struct {
	*Model
	p    *magnets.Puzzle
	plus []cpsat.BoolVar
}

func (m *Model) buildMagnets(p *magnets.Puzzle) {
	mm := newMagnetsModel(m, p)
	for _, clue := range p.Clues() {
		m.b.AddEquality(mm.count(clue), cpsat.Constant(reachableCount(clue)))
	}
	if !m.options.NoRedundant {
		mm.addFluxes()
	}
}

// reachableCount returns the clue's count, or one that is just as impossible but small.
func reachableCount(clue magnets.Clue) int { return min(clue.Count, len(clue.Cells)+1) }

// newMagnetsModel states all but the clues.
func newMagnetsModel(m *Model, p *magnets.Puzzle) *magnetsModel {
	mm := &magnetsModel{m, p, make([]cpsat.BoolVar, len(p.Layout))}
	for i := range mm.plus {
		mm.plus[i] = named(m, m.b.NewBoolVar(), "plus", p.Cell(i))
	}
	for i := range mm.plus {
		switch j := p.Partner(i); {
		case j == i:
			m.b.AddBoolOr(mm.plus[i].Not()) // a single cell stays blank
		case j > i:
			m.encoder.magnetsSlot(mm, i, j)
		}
	}
	for _, border := range p.Borders() {
		i, j := border[0], border[1]
		m.b.AddBoolOr(mm.plus[i].Not(), mm.plus[j].Not())
		m.b.AddBoolOr(mm.minus(i).Not(), mm.minus(j).Not())
	}
	m.placement = arguments(mm.plus)
	m.grid = m.placement
	m.decode = one(mm.solution)
	return mm
}

func (m *magnetsModel) minus(cell int) cpsat.BoolVar { return m.plus[m.p.Partner(cell)] }

// addBooleanSlot has the cells i and j hold a magnet or nothing.
func (m *magnetsModel) addBooleanSlot(i, j int) { m.b.AddBoolOr(m.plus[i].Not(), m.plus[j].Not()) }

// addElementSlot says the same by a choice.
func (m *magnetsModel) addElementSlot(i, j int) {
	// The slot chooses: 0 is blank, 1 has + first, 2 has - first.
	state := named(m.Model, m.b.NewIntVar(0, 2), "slot", m.p.Cell(i))
	m.b.AddElement(state, []int64{0, 1, 0}, m.plus[i])
	m.b.AddElement(state, []int64{0, 0, 1}, m.plus[j])
}

// count returns how many of the clue's cells hold its pole.
func (m *magnetsModel) count(clue magnets.Clue) *cpsat.LinearExpr {
	count := cpsat.NewLinearExpr()
	for _, cell := range clue.Cells {
		switch clue.Pole {
		case magnets.Plus:
			count.Add(m.plus[cell])
		case magnets.Minus:
			count.Add(m.minus(cell))
		default:
			count.AddConstant(1).AddTerm(m.plus[cell], -1).AddTerm(m.minus(cell), -1)
		}
	}
	return count
}

func (m *magnetsModel) solution(r *cpsat.Response) puzzle.Solution {
	grid := make([]byte, len(m.plus))
	for i := range grid {
		switch {
		case r.BoolValue(m.plus[i]):
			grid[i] = magnets.Plus
		case r.BoolValue(m.minus(i)):
			grid[i] = magnets.Minus
		default:
			grid[i] = magnets.Blank
		}
	}
	return m.p.Rows(string(grid))
}
