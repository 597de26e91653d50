package pips

import (
	"fmt"
	"slices"

	"pipscp/puzzle"
)

// An Area is a region as [New] takes it: with its cells by their places, in any order.
type Area struct {
	Name string // may be empty
	Rule
	Cells []puzzle.Cell
}

// New returns a valid puzzle. Its board is the cells of the areas and the free cells, which have no rule.
func New(dominoes []Domino, free []puzzle.Cell, areas ...Area) (*Puzzle, error) {
	p := &Puzzle{Cells: slices.Clone(free), Dominoes: slices.Clone(dominoes)}
	for _, area := range areas {
		p.Cells = append(p.Cells, area.Cells...)
	}
	slices.SortFunc(p.Cells, puzzle.Cell.Compare)
	for i := 1; i < len(p.Cells); i++ {
		if p.Cells[i] == p.Cells[i-1] {
			return nil, fmt.Errorf("cell %v is given twice", p.Cells[i])
		}
	}
	for _, area := range areas {
		region := Region{Name: area.Name, Rule: area.Rule}
		for _, cell := range area.Cells {
			i, _ := p.Index(cell) // it is on the board
			region.Cells = append(region.Cells, i)
		}
		slices.Sort(region.Cells)
		p.Regions = append(p.Regions, region)
	}
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return p, nil
}
