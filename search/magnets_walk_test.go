package search_test

import (
	"testing"

	"pipscp/internal/task/generate"
	"pipscp/search"
)

func TestLargeBoardsNeedFluxAndAnnealing(t *testing.T) {
	t.Parallel()
	const boards = 3
	solved := map[search.Technique]int{}
	for number := range uint64(boards) {
		shape := generate.Magnets{Width: 42, Height: 38, Clues: 1}
		p, err := generate.Generate(t.Context(), generate.Request{Shape: shape, Want: generate.Solvable, Number: number})
		if err != nil {
			t.Fatal(err)
		}
		for _, off := range []search.Technique{0, search.Flux, search.Annealing} {
			solvable, _ := decide(t, p, search.Options{Off: off, Effort: 2.5e8})
			if solvable {
				solved[off]++
			}
		}
	}
	if solved[0] != boards || solved[search.Flux] == boards || solved[search.Annealing] == boards {
		t.Errorf("of %d boards, %d were solved with both, %d without flux and %d without annealing",
			boards, solved[0], solved[search.Flux], solved[search.Annealing])
	}
}
