package magnets

import (
	"fmt"
	"slices"
	"strconv"

	"pipscp/puzzle"
)

// A Clue says that Count of the Cells hold Pole. A given cell is a clue too: one cell, once.
type Clue struct {
	Pole  byte
	Count int
	Cells []int
	Given bool

	side, line int
}

// CountIn returns how many of the clue's cells hold its pole, in a grid with a character for each cell.
func (c Clue) CountIn(grid string) (count int) {
	for _, i := range c.Cells {
		if grid[i] == c.Pole {
			count++
		}
	}
	return count
}

// A side is the clues along one edge of the grid.
type side struct {
	clues        []int
	pole         byte
	noun         string
	lines        int
	length       int // cells in a line
	across, step int // from a cell to the next line, and to the next cell of its line
}

func (p *Puzzle) sides() [4]side {
	return [4]side{
		{p.ColumnPlus, Plus, "column", p.Width, p.Height, 1, p.Width},
		{p.ColumnMinus, Minus, "column", p.Width, p.Height, 1, p.Width},
		{p.RowPlus, Plus, "row", p.Height, p.Width, p.Width, 1},
		{p.RowMinus, Minus, "row", p.Height, p.Width, p.Width, 1},
	}
}

func (s side) cells(line int) []int {
	cells := make([]int, s.length)
	for i := range cells {
		cells[i] = line*s.across + i*s.step
	}
	return cells
}

// Clues returns the clues that are present and then the given cells, in the order of Rules.
func (p *Puzzle) Clues() []Clue {
	clues := make([]Clue, 0, 2*(p.Width+p.Height))
	for k, s := range p.sides() {
		for line, count := range s.clues {
			if count != NoClue {
				clues = append(clues, Clue{Pole: s.pole, Count: count, Cells: s.cells(line), side: k, line: line})
			}
		}
	}
	return append(clues, p.givenCells()...)
}

// givenCells returns the given cells as clues. It leaves out blanks on single cells, which say nothing.
func (p *Puzzle) givenCells() []Clue {
	var clues []Clue
	for i, pole := range []byte(p.Given) {
		if pole != Open && (pole != Blank || p.Layout[i] != '*') {
			clues = append(clues, Clue{Pole: pole, Count: 1, Cells: []int{i}, Given: true})
		}
	}
	return clues
}

// WithClues returns the grid of p with other clues: those of [Puzzle.Clues], perhaps fewer
// or with another Count or, for a given cell, another Pole.
func (p *Puzzle) WithClues(clues []Clue) *Puzzle {
	none := func(n int) []int { return slices.Repeat([]int{NoClue}, n) }
	q := &Puzzle{
		Width: p.Width, Height: p.Height, Layout: p.Layout,
		ColumnPlus: none(p.Width), ColumnMinus: none(p.Width), RowPlus: none(p.Height), RowMinus: none(p.Height),
	}
	var given []byte
	for _, clue := range clues {
		if !clue.Given {
			q.sides()[clue.side].clues[clue.line] = clue.Count
			continue
		}
		if given == nil {
			given = slices.Repeat([]byte{Open}, len(p.Layout))
		}
		given[clue.Cells[0]] = clue.Pole
	}
	q.Given = string(given)
	return q
}

// Keep returns the puzzle with only those clues and given cells.
func (p *Puzzle) Keep(rules []int) puzzle.Puzzle {
	clues := p.Clues()
	kept := make([]Clue, len(rules))
	for k, i := range rules {
		kept[k] = clues[i]
	}
	return p.WithClues(kept)
}

// Rules lists the clues and then the given cells. Names count rows and columns from 1.
func (p *Puzzle) Rules() []puzzle.Rule {
	var rules []puzzle.Rule
	for _, clue := range p.Clues() {
		rules = append(rules, p.rule(clue))
	}
	return rules
}

func (p *Puzzle) rule(clue Clue) puzzle.Rule {
	cells := make([]puzzle.Cell, len(clue.Cells))
	for k, i := range clue.Cells {
		cells[k] = p.Cell(i)
	}
	if clue.Given {
		return puzzle.Rule{
			Name: fmt.Sprintf("given row %d column %d", cells[0].Y+1, cells[0].X+1),
			Text: fmt.Sprintf("the cell is %c", clue.Pole),
			At:   cells[0], Cells: cells,
		}
	}
	noun := p.sides()[clue.side].noun
	return puzzle.Rule{
		Name:  fmt.Sprintf("%s %d %c", noun, clue.line+1, clue.Pole),
		Text:  fmt.Sprintf("the %s holds %d of %c", noun, clue.Count, clue.Pole),
		Label: strconv.Itoa(clue.Count),
		At: [...]puzzle.Cell{
			{X: clue.line, Y: -1}, {X: clue.line, Y: p.Height},
			{X: -1, Y: clue.line}, {X: p.Width, Y: clue.line},
		}[clue.side],
		Cells: cells,
	}
}
