package proof_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"pipscp/proof"
	"pipscp/proof/check"
	"pipscp/proof/prove"
	"pipscp/puzzle/format"
)

func Example() {
	p, err := format.Parse("AABB\n\nA 4\nB 7\n\n12 34")
	if err != nil {
		log.Fatal(err)
	}
	model, err := proof.Model(p)
	if err != nil {
		log.Fatal(err)
	}
	var steps bytes.Buffer
	if solution, err := prove.Prove(context.Background(), p, &steps); solution != nil || err != nil {
		log.Fatal(solution, err)
	}
	fmt.Println("rejected:", check.Check(context.Background(), p, bytes.NewReader(model), &steps))
	// Output: rejected: <nil>
}
