package puzzle_test

import (
	"fmt"
	"log"

	"pipscp/puzzle/format"
)

func ExamplePuzzle() {
	p, err := format.Parse("AABB\n\nA 4\nB 7\n\n12 34")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Kind(), p.Size(), p.Rules()[0].Name)
	fmt.Println(p.Obstacle())
	// Output:
	// pips 2 region A
	// the targets add up to 11 but the dominoes hold 10 pips
}
