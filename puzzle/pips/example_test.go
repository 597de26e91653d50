package pips_test

import (
	"fmt"

	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

func ExamplePuzzle_Verify() {
	p := &pips.Puzzle{
		Cells:    []puzzle.Cell{{X: 0}, {X: 1}},
		Regions:  []pips.Region{{Name: "left", Rule: pips.Rule{Op: pips.Less, Target: 3}, Cells: []int{0}}},
		Dominoes: []pips.Domino{{5, 2}},
	}
	fmt.Println(p.Validate(), p.Verify(pips.Solution{{Domino: pips.Domino{2, 5}}}))
	// Output: <nil> <nil>
}
