package cpsat_test

import (
	"context"
	"fmt"
	"log"

	"pipscp/cpsat"
)

// Pack the most valuable things that weigh 10 at most.
func Example() {
	b := cpsat.NewCpModelBuilder()
	weight, worth := cpsat.NewLinearExpr(), cpsat.NewLinearExpr()
	var packed []cpsat.BoolVar
	for _, thing := range [][2]int64{{6, 30}, {5, 21}, {5, 20}, {3, 9}} {
		x := b.NewBoolVar()
		weight.AddTerm(x, thing[0])
		worth.AddTerm(x, thing[1])
		packed = append(packed, x)
	}
	b.AddLessOrEqual(weight, cpsat.Constant(10))
	b.Maximize(worth)

	model, err := b.Model()
	if err != nil {
		log.Fatal(err)
	}
	library, err := cpsat.Find()
	if err != nil {
		log.Fatal(err)
	}
	response, err := library.Solve(context.Background(), model, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(response.GetStatus(), response.GetObjectiveValue(), response.Value(weight), response.BoolValue(packed[0]))
	// Output: OPTIMAL 41 10 false
}
