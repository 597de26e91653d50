package pips_test

import (
	"fmt"

	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

func ExampleNew() {
	column := pips.Area{
		Rule:  pips.Rule{Op: pips.Sum, Target: 7},
		Cells: []puzzle.Cell{{X: 0, Y: 1}, {X: 0, Y: 0}},
	}
	box := []pips.Domino{{1, 3}, {4, 4}}
	p, err := pips.New(box, []puzzle.Cell{{X: 1, Y: 1}, {X: 1, Y: 0}}, column)
	fmt.Println(p.Cells, p.Regions[0].Cells, err)

	_, err = pips.New(box, []puzzle.Cell{{X: 0, Y: 0}}, column)
	fmt.Println(err)
	// Output:
	// [(0,0) (1,0) (0,1) (1,1)] [0 2] <nil>
	// cell (0,0) is given twice
}
