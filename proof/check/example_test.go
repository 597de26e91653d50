package check_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"

	"pipscp/proof"
	"pipscp/proof/check"
	"pipscp/puzzle/format"
)

func ExampleCheck() {
	p, err := format.Parse("A.\n\nA 1\n\n12")
	if err != nil {
		log.Fatal(err)
	}
	model, err := proof.Model(p)
	if err != nil {
		log.Fatal(err)
	}
	bluff := strings.NewReader("pseudo-Boolean proof version 3.0\nrup >= 1 ;\n")
	fmt.Println(check.Check(context.Background(), p, bytes.NewReader(model), bluff))
	// Output: proof.pbp:2: the constraint does not follow by unit propagation
}
