package model_test

import (
	"context"
	"fmt"
	"log"

	"pipscp/cpsat"
	"pipscp/model"
	"pipscp/puzzle/format"
)

func Example() {
	p, err := format.Parse("AB\n\nA 2\n\n12")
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
