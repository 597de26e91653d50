// Package magnets holds the puzzle Magnets: fill each two-cell slot of a grid with a
// magnet or leave it blank, so that equal poles never share a side and the rows and
// columns hold as many of each pole as their clues say.
package magnets

import (
	"encoding/gob"
	"errors"
	"fmt"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/digest"
)

// The limits of a valid puzzle.
const (
	MaxSide = 100
	MaxClue = 1_000_000_000_000_000
)

// NoClue stands for a missing clue.
const NoClue = -1

// What a cell holds.
const (
	Plus  = '+'
	Minus = '-'
	Blank = 'x'
	Open  = '.' // among the given cells: not given
)

// A Puzzle is a grid that is cut into slots, with its clues.
type Puzzle struct {
	Width, Height int
	// Layout has a character for each cell, row by row: L, R, T or B for the left, right,
	// top or bottom end of a slot, and * for a single cell or hole, which stays blank.
	Layout string
	// The clues count one pole in each column or row.
	ColumnPlus, ColumnMinus, RowPlus, RowMinus []int
	// Given is empty, or has Plus, Minus, Blank or Open for each cell.
	Given string
}

// Puzzles travel to worker processes as gobs.
func init() { gob.Register(&Puzzle{}) }

// A Solution is the rows of the grid, each a string of Plus, Minus and Blank.
type Solution []string

// String returns a line for each row.
func (s Solution) String() string { return strings.Join(s, "\n") }

// Rows cuts a text with a character for each cell into the rows of p.
func (p *Puzzle) Rows(cells string) Solution {
	rows := make(Solution, p.Height)
	for y := range rows {
		rows[y] = cells[y*p.Width : (y+1)*p.Width]
	}
	return rows
}

// Cell returns the place of cell i. Cells are numbered row by row.
func (p *Puzzle) Cell(i int) puzzle.Cell { return puzzle.Cell{X: i % p.Width, Y: i / p.Width} }

// Partner returns the other cell of the slot of cell i, or i itself for a single cell.
func (p *Puzzle) Partner(i int) int {
	switch p.Layout[i] {
	case 'L':
		return i + 1
	case 'R':
		return i - 1
	case 'T':
		return i + p.Width
	case 'B':
		return i - p.Width
	}
	return i
}

// Neighbours returns the cells that share a side with cell i, in reading order.
func (p *Puzzle) Neighbours(i int) []int {
	cells := make([]int, 0, 4)
	for _, near := range p.Cell(i).Neighbours() {
		if p.Has(near) {
			cells = append(cells, near.Y*p.Width+near.X)
		}
	}
	return cells
}

// Has reports whether a place is on the grid.
func (p *Puzzle) Has(c puzzle.Cell) bool {
	return min(c.X, c.Y) >= 0 && c.X < p.Width && c.Y < p.Height
}

// Borders returns the pairs of side-by-side cells that lie in two different slots.
func (p *Puzzle) Borders() [][2]int {
	var borders [][2]int
	for i := range len(p.Layout) {
		if (i+1)%p.Width != 0 && !strings.ContainsRune("L*", rune(p.Layout[i])) && p.Layout[i+1] != '*' {
			borders = append(borders, [2]int{i, i + 1})
		}
		if j := i + p.Width; j < len(p.Layout) && !strings.ContainsRune("T*", rune(p.Layout[i])) && p.Layout[j] != '*' {
			borders = append(borders, [2]int{i, j})
		}
	}
	return borders
}

// Kind returns "magnets".
func (p *Puzzle) Kind() string { return "magnets" }

// Size returns the number of slots.
func (p *Puzzle) Size() int { return (len(p.Layout) - strings.Count(p.Layout, "*")) / 2 }

// ID hashes the content.
func (p *Puzzle) ID() string {
	numbers := append(make([]int, 0, 4*(p.Width+p.Height)+len(p.Layout)), p.Width, p.Height)
	for _, side := range p.sides() {
		numbers = append(numbers, side.clues...)
	}
	for _, end := range p.Layout {
		numbers = append(numbers, int(end))
	}
	for _, given := range p.givenCells() {
		numbers = append(numbers, given.Cells[0], int(given.Pole))
	}
	return digest.Of(p.Kind(), numbers)
}

// A LayoutError is a fault at one cell of the layout.
type LayoutError struct {
	Cell  puzzle.Cell
	Cause string
}

func (e *LayoutError) Error() string {
	return fmt.Sprintf("row %d, column %d of the layout %s", e.Cell.Y+1, e.Cell.X+1, e.Cause)
}

// Validate says why p is malformed or past the limits.
func (p *Puzzle) Validate() error {
	switch {
	case p == nil || min(p.Width, p.Height) < 1:
		return errors.New("the grid has no cells")
	case max(p.Width, p.Height) > MaxSide:
		return fmt.Errorf("the grid is %dx%d; the limit is %dx%[3]d", p.Width, p.Height, MaxSide)
	case len(p.Layout) != p.Width*p.Height:
		return fmt.Errorf("the layout has %d cells, but a %dx%d grid has %d",
			len(p.Layout), p.Width, p.Height, p.Width*p.Height)
	case p.Given != "" && (len(p.Given) != len(p.Layout) || strings.Trim(p.Given, "+-x.") != ""):
		return errors.New("the given cells must be one of + - x . for each cell")
	}
	for _, side := range p.sides() {
		if len(side.clues) != side.lines {
			return fmt.Errorf("there are %d clues for %c by %s, but %d %[3]ss",
				len(side.clues), side.pole, side.noun, side.lines)
		}
		for i, clue := range side.clues {
			if clue < NoClue || clue > MaxClue {
				return fmt.Errorf("the clue for %c in %s %d is %d; it must be a count, or -1 for none",
					side.pole, side.noun, i+1, clue)
			}
		}
	}
	return p.validateLayout()
}

func (p *Puzzle) validateLayout() error {
	for i := range len(p.Layout) {
		c := p.Cell(i)
		end := p.Layout[i]
		k := strings.IndexByte("LRTB*", end)
		if k < 0 {
			return &LayoutError{c, fmt.Sprintf("is %q, which is not one of L R T B *", end)}
		}
		inside := [...]bool{c.X+1 < p.Width, c.X > 0, c.Y+1 < p.Height, c.Y > 0, true}[k]
		if other := "RLBT*"[k]; !inside || p.Layout[p.Partner(i)] != other {
			where := [...]string{"to its right", "to its left", "below it", "above it"}[k]
			return &LayoutError{c, fmt.Sprintf("is %c, which needs %c %s", end, other, where)}
		}
	}
	return nil
}
