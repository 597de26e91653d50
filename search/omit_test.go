package search_test

import (
	"math/rand/v2"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle"
	"pipscp/puzzle/implied"
	"pipscp/search"
)

func TestTheCoreFindsEverySolutionWithAnyFamilies(t *testing.T) {
	search.WithPatience(t, 0)
	rng := rand.New(rand.NewPCG(33, 2))
	for p := range puzzletest.Puzzles(35, puzzletest.Rounds(75, 300)) {
		options := search.Options{
			Off:  ^(search.Learning | search.LP),
			Omit: implied.Families(rng.Uint64()) & implied.All,
		}
		listed := 0
		outcome, err := search.Solutions(t.Context(), p, options, func(s puzzle.Solution) bool {
			listed++
			return p.Verify(s) == nil
		})
		if want := len(puzzletest.BruteForce(p)); err != nil || !outcome.Complete || listed != want {
			t.Fatalf("without %v: listed %d, want %d (%v), for\n%s", options.Omit, listed, want, err, puzzletest.Text(p))
		}
	}
}
