package model_test

import (
	"context"
	"fmt"
	"log"

	"pipscp/cpsat"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
)

func Example() {
	p, err := format.Parse("A.\n\nA 2\n\n12")
	if err != nil {
		log.Fatal(err)
	}
	m, err := model.Build(context.Background(), p, model.Options{Encoding: model.Element})
	if err != nil {
		log.Fatal(err)
	}
	message, err := m.Proto()
	if err != nil {
		log.Fatal(err)
	}
	library, err := cpsat.Find()
	if err != nil {
		log.Fatal(err)
	}
	response, err := library.Solve(context.Background(), message, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Solution(response))
	// Output: 2 1 0 0 0
}

// This pins the domino 3-4 to the top row, and asks for the most pips at the bottom left.
func ExampleModel_Builder() {
	p, _ := format.Parse("..\n..\n\n12 34")
	m, err := model.Build(context.Background(), p, model.Options{})
	if err != nil {
		log.Fatal(err)
	}
	left, right := puzzle.Cell{X: 0, Y: 0}, puzzle.Cell{X: 1, Y: 0}
	joined, _ := m.Joins(left, right) // these fail for a cell off the board
	three, _ := m.Shows(left, 3)
	four, _ := m.Shows(right, 4)
	below, _ := m.Pips(puzzle.Cell{X: 0, Y: 1})
	m.Builder().AddBoolAnd(joined, three, four)
	m.Builder().Maximize(below)

	message, err := m.Proto()
	if err != nil {
		log.Fatal(err)
	}
	library, err := cpsat.Find()
	if err != nil {
		log.Fatal(err)
	}
	response, err := library.Solve(context.Background(), message, nil)
	if err != nil || !response.Feasible() {
		log.Fatal(response.GetStatus(), err)
	}
	solution := m.Solution(response)
	fmt.Println(solution)
	fmt.Println("faults:", p.Verify(solution))
	// Output:
	// 3 4 0 0 0
	// 2 1 0 1 0
	// faults: <nil>
}
