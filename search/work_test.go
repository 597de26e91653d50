package search_test

import (
	"math/rand/v2"
	"testing"

	"pipscp/internal/generate"
	"pipscp/internal/puzzletest"
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
	"pipscp/search"
)

// decide runs the search to its first solution, and reports whether that or a refutation came within the effort.
func decide(tb testing.TB, p puzzle.Puzzle, options search.Options) (solvable, decided bool) {
	tb.Helper()
	outcome, err := search.Solutions(tb.Context(), p, options, func(s puzzle.Solution) bool {
		if err := p.Verify(s); err != nil {
			tb.Error(err)
		}
		solvable = true
		return false
	})
	if err != nil {
		tb.Fatal(err)
	}
	return solvable, solvable || outcome.Complete
}

func TestExtremeTargetsTakeNoMoreWork(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 0))
	extremes := []int{-pips.MaxTarget, -1 << 40, -1 << 31, -2, -1, 0, 1<<31 - 1, 1 << 31, 1 << 40, pips.MaxTarget}
	for range 1500 {
		p := puzzletest.Pips(rng, 3)
		for i, r := range p.Regions {
			if r.Op.HasTarget() && rng.IntN(3) > 0 {
				p.Regions[i].Rule = pips.Rule{Op: pips.Op(rng.IntN(3)), Target: extremes[rng.IntN(len(extremes))]}
			}
		}
		want := len(puzzletest.BruteForce(p)) > 0
		for _, off := range ablations() {
			if got, decided := decide(t, p, search.Options{Off: off, Effort: 1e6}); !decided || got != want {
				t.Fatalf("without %b: solvable %v, decided %v, for\n%s", off, got, decided, puzzletest.Text(p))
			}
		}
	}
}

func TestTheWalkSolvesBoardsThatTheTreeDoesNot(t *testing.T) {
	t.Parallel()
	solved := map[search.Technique]int{}
	for number := range uint64(4) {
		shape := generate.Magnets{Width: 22, Height: 22, Clues: 1}
		p, err := generate.Generate(t.Context(), generate.Request{Shape: shape, Want: generate.Solvable, Number: number})
		if err != nil {
			t.Fatal(err)
		}
		for _, off := range []search.Technique{0, search.Walk} {
			if _, decided := decide(t, p, search.Options{Off: off, Effort: 3e8}); decided {
				solved[off]++
			}
		}
	}
	if solved[0] != 4 || solved[search.Walk] > 2 {
		t.Errorf("of 4 boards, %d were solved with the walk and %d without", solved[0], solved[search.Walk])
	}
}
