package linear

import (
	"iter"
	"slices"

	"pipscp/internal/encode/zeroone"
	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
)

// MagnetsParts indexes the model of Magnets, whose variable i says that cell i is +, as in package zeroone.
type MagnetsParts struct {
	grid zeroone.MagnetsParts

	// Clues has the row for each entry of the puzzle's Clues.
	Clues []int
	// Pairs has, for each of the first rows, two variables that are not both true, the lower first.
	// A single cell is a pair with itself.
	Pairs [][2]Var
}

type magnetsBuilder struct {
	*Model
	*MagnetsParts
	p *magnets.Puzzle
}

func (m *Model) buildMagnets(p *magnets.Puzzle) {
	parts := &MagnetsParts{grid: zeroone.MagnetsParts{Puzzle: p}, Pairs: make([][2]Var, 0, 4*len(p.Layout))}
	b := magnetsBuilder{m, parts, p}
	m.Parts = parts
	m.relaxationShare = 0.15 // learning on the parts of lines finds nearly all that a relaxation would
	m.Rows = make([]Row, 0, 4*len(p.Layout))
	m.Legend = []string{
		"plus_xX_yY: the cell in column X and row Y, both from 0, is +",
		"a cell is - when the other end of its slot is +",
		"plus_in_row_Y_over_N: row Y, which lacks that clue, has more than N of +; likewise for - and for columns",
		"half_of_missing_clues: some of the missing clues add up to twice this, or to 1 more, by the law of parity",
		"magnet_xX_yY: the slot that starts at that cell is not blank",
	}
	for cell := range len(p.Layout) {
		m.Choices = append(m.Choices, m.newVar(1, "plus_x%d_y%d", p.Cell(cell).X, p.Cell(cell).Y))
		if p.Partner(cell) >= cell {
			b.addNotBoth(cell, p.Partner(cell))
		}
	}
	for _, border := range p.Borders() {
		b.addNotBoth(border[0], border[1])
		if p.Layout[border[0]] != p.Layout[border[1]] { // or else the other ends have a border of their own
			b.addNotBoth(p.Partner(border[0]), p.Partner(border[1]))
		}
	}
	for _, clue := range p.Clues() {
		b.Clues = append(b.Clues, b.addClue(clue))
	}
	b.addImplied()
}

func (b magnetsBuilder) addNotBoth(i, j int) {
	pair := [2]Var{Var(min(i, j)), Var(max(i, j))}
	b.Pairs = append(b.Pairs, pair)
	if i == j {
		b.atLeast(0, weigh(-1, pair[0]))
	} else {
		b.atLeast(-1, weigh(-1, pair[:]...))
	}
}

// Holds returns the variable that says that a cell holds a pole, + or -.
func (p *MagnetsParts) Holds(cell int, pole byte) Var { return p.grid.Holds(cell, pole) }

func (b magnetsBuilder) addClue(clue magnets.Clue) int {
	if cell := clue.Cells[0]; clue.Pole == magnets.Blank { // a given cell, and never a single one
		return b.exactly(0, weigh(1, b.Holds(cell, magnets.Plus), b.Holds(cell, magnets.Minus)))
	}
	poles := make([]Var, len(clue.Cells))
	for k, cell := range clue.Cells {
		poles[k] = b.Holds(cell, clue.Pole)
	}
	// A count beyond the length of its line means the same as one just beyond.
	return b.exactly(min(clue.Count, len(poles)+1), weigh(1, poles...))
}

// Solutions yields the one grid that a solution of the model stands for.
func (p *MagnetsParts) Solutions(value func(Var) int) iter.Seq[puzzle.Solution] {
	isPlus := make([]bool, len(p.grid.Puzzle.Layout))
	for cell := range isPlus {
		isPlus[cell] = value(Var(cell)) == 1
	}
	return slices.Values([]puzzle.Solution{p.grid.Solution(isPlus)})
}
