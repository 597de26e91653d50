package search_test

import (
	"math/rand/v2"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/internal/task/generate"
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

func TestTheCoreSolvesLargeBoardsWithEveryClue(t *testing.T) {
	t.Parallel()
	for number := range uint64(4) {
		shape := generate.Magnets{Width: 30, Height: 30, Clues: 1}
		p, err := generate.Generate(t.Context(), generate.Request{Shape: shape, Want: generate.Solvable, Number: number})
		if err != nil {
			t.Fatal(err)
		}
		if solvable, _ := decide(t, p, search.Options{Seed: number, Effort: 3e8}); !solvable {
			t.Errorf("board %d was not solved", number)
		}
	}
}

func TestBacktrackingKeepsLargeLooseBoardsToItself(t *testing.T) {
	t.Parallel()
	effort := map[search.Technique]int64{}
	for number := range uint64(6) {
		shape := generate.Magnets{Width: 40, Height: 40, Clues: 0.5}
		p, err := generate.Generate(t.Context(), generate.Request{Shape: shape, Want: generate.Solvable, Number: number})
		if err != nil {
			t.Fatal(err)
		}
		for _, off := range []search.Technique{0, search.Learning | search.LP} {
			outcome, err := search.Solutions(t.Context(), p, search.Options{Off: off, Effort: 1e8},
				func(puzzle.Solution) bool { return false })
			if err != nil {
				t.Fatal(err)
			}
			effort[off] += outcome.Effort
		}
	}
	if alone := effort[search.Learning|search.LP]; effort[0] > alone*3/2 {
		t.Errorf("the effort was %d with the core, and %d without", effort[0], alone)
	}
}

// tightPuzzles were bred against backtracking alone.
func tightPuzzles(tb testing.TB) []puzzle.Puzzle {
	tb.Helper()
	puzzles, err := generate.Tight(tb.Context(), 15, 4)
	if err != nil {
		tb.Fatal(err)
	}
	return puzzles
}

func TestTheCoreDecidesWhatBacktrackingCannot(t *testing.T) {
	t.Parallel()
	puzzles := tightPuzzles(t)
	// One more whose targets leave too few high pips, which takes a sum over all regions.
	puzzles = append(puzzles, puzzletest.Parse(t, "AABBCCDD\nEEFFGGHH\nIIJJKKLL\n........\n........\n\n"+
		"A >8\nB >8\nC >8\nD >8\nE >8\nF >8\nG >8\nH >8\nI >8\nJ >8\nK >8\nL >8\n\n"+
		"01 02 03 04 05 06 12 13 14 15 16 23 24 25 26 34 35 36 45 46"))
	decided := map[search.Technique]int{}
	for _, p := range puzzles {
		for _, off := range []search.Technique{0, search.Learning, search.Learning | search.LP} {
			effort := int64(1e9)
			if off != 0 {
				effort = 5e7
			}
			if _, done := decide(t, p, search.Options{Off: off, Effort: effort}); done {
				decided[off]++
			}
		}
	}
	neither := decided[search.Learning|search.LP]
	relaxed := decided[search.Learning]
	if decided[0] != len(puzzles) || relaxed <= neither {
		t.Errorf("of %d: %d were decided with both, %d with the relaxation alone, %d with neither",
			len(puzzles), decided[0], relaxed, neither)
	}
}

func TestCountingLeavesDeadEnds(t *testing.T) {
	t.Parallel()
	p := puzzletest.Parse(t, "AAAAAAAB\nCCBBBBBB\nCCCCCDDD\nEEEEDDDD\nEEE.....\n\nA !=\nB !=\nC !=\nD !=\nE !=\n\n"+
		"01 02 03 04 05 06 11 12 13 14 15 16 23 24 25 26 34 35 36 56")
	found := map[search.Technique]int64{}
	for _, off := range []search.Technique{0, search.Learning | search.LP} {
		n, _, err := search.Count(t.Context(), p, search.Options{Off: off, Effort: 1e8}, 0, func(puzzle.Solution) {})
		if err != nil {
			t.Fatal(err)
		}
		found[off] = n.Int64()
	}
	if found[0] < 1000*found[search.Learning|search.LP] {
		t.Errorf("counted %d with the core, and %d without", found[0], found[search.Learning|search.LP])
	}
}
