package magnets_test

import (
	"fmt"

	"pipscp/puzzle/magnets"
)

func ExamplePuzzle_Verify() {
	const none = magnets.NoClue
	p := &magnets.Puzzle{
		Width: 2, Height: 1, Layout: "LR",
		ColumnPlus: []int{1, none}, ColumnMinus: []int{none, none}, RowPlus: []int{none}, RowMinus: []int{none},
	}
	fmt.Println(p.Verify(magnets.Solution{"+-"}), p.Verify(magnets.Solution{"-+"}) != nil)
	// Output: <nil> true
}
