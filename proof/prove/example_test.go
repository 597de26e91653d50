package prove_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"pipscp/proof/prove"
	"pipscp/puzzle/format"
)

func ExampleProve() {
	p, err := format.Parse("AA\n\nA =\n\n12")
	if err != nil {
		log.Fatal(err)
	}
	var steps strings.Builder
	solution, err := prove.Prove(context.Background(), p, &steps)
	fmt.Println(solution, err, strings.Contains(steps.String(), "conclusion UNSAT"))
	// Output: <nil> <nil> true
}
