package zeroone

import (
	"fmt"

	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
)

// MagnetsParts indexes the model of Magnets, whose variable i says that cell i is +.
type MagnetsParts struct {
	Puzzle  *magnets.Puzzle
	Clues   []ID          // by entry of the puzzle's Clues
	NotBoth map[[2]Var]ID // by two variables, the lower first
}

func (m *Model) buildMagnets(p *magnets.Puzzle) {
	parts := &MagnetsParts{Puzzle: p, NotBoth: map[[2]Var]ID{}}
	m.Parts = parts
	m.legend = []string{
		"plus_xX_yY: the cell in column X and row Y, both from 0, is +",
		"a cell is - when the other end of its slot is +",
	}
	notBoth := func(i, j int) {
		if pair := [2]Var{Var(min(i, j)), Var(max(i, j))}; parts.NotBoth[pair] == 0 {
			parts.NotBoth[pair] = m.atMost(1, term(1, pair[0]), term(1, pair[1]))
		}
	}
	m.comment = "a slot holds one + at most, and a single cell none"
	for i := range len(p.Layout) {
		m.newVar(fmt.Sprintf("plus_x%d_y%d", p.Cell(i).X, p.Cell(i).Y))
		if p.Partner(i) == i {
			parts.NotBoth[[2]Var{Var(i), Var(i)}] = m.atMost(0, term(1, Var(i)))
		} else {
			notBoth(i, p.Partner(i))
		}
	}
	m.comment = "equal poles do not share a side"
	for _, border := range p.Borders() {
		notBoth(border[0], border[1])
		notBoth(p.Partner(border[0]), p.Partner(border[1]))
	}
	rules := p.Rules()
	for k, clue := range p.Clues() {
		m.comment = rules[k].Name + ": " + rules[k].Text
		if cell := clue.Cells[0]; clue.Pole == magnets.Blank { // a given cell, and never a single one
			parts.Clues = append(parts.Clues, m.exactly(0, term(1, Var(cell)), term(1, Var(p.Partner(cell)))))
			continue
		}
		var terms []Term
		for _, cell := range clue.Cells {
			terms = append(terms, term(1, parts.Holds(cell, clue.Pole)))
		}
		parts.Clues = append(parts.Clues, m.exactly(clue.Count, terms...))
	}
}

// Holds returns the variable that says that a cell holds a pole, + or -.
func (parts *MagnetsParts) Holds(cell int, pole byte) Var {
	if pole == magnets.Minus {
		return Var(parts.Puzzle.Partner(cell))
	}
	return Var(cell)
}

// Solution reads the grid from the values of the variables.
func (parts *MagnetsParts) Solution(values []bool) puzzle.Solution {
	grid := make([]byte, len(values))
	for i := range grid {
		grid[i] = magnets.Blank
		for _, pole := range []byte{magnets.Plus, magnets.Minus} {
			if values[parts.Holds(i, pole)] {
				grid[i] = pole
			}
		}
	}
	return parts.Puzzle.Rows(string(grid))
}
