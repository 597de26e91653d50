package solver_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"pipscp/puzzle/format"
	"pipscp/solver"
)

func ExampleSolve() {
	p, err := format.Parse("AB\nCC\n\nA 1\nB 2\nC =\n\n12 44")
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(context.Background(), p, solver.Options{TimeLimit: 5 * time.Second})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status)
	fmt.Println(result.Solution)
	// Output:
	// solved
	// 1 2 0 0 0
	// 4 4 0 1 0
}

func ExampleCount() {
	p, err := format.Parse("....\n\n12 12")
	if err != nil {
		log.Fatal(err)
	}
	tally, err := solver.Count(context.Background(), p, solver.CountOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tally.Count, tally.Complete)
	// Output: 4 true
}
