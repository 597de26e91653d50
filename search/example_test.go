package search_test

import (
	"context"
	"fmt"
	"log"

	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/search"
)

func ExampleSolutions() {
	p, err := format.Parse("A.\n\nA 2\n\n12")
	if err != nil {
		log.Fatal(err)
	}
	outcome, err := search.Solutions(context.Background(), p, search.Options{}, func(s puzzle.Solution) bool {
		fmt.Println(s)
		return true
	})
	fmt.Println(outcome.Complete, err)
	// Output:
	// 2 1 0 0 0
	// true <nil>
}
