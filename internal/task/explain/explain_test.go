package explain_test

import (
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strings"
	"testing"
	"time"

	"pipscp/cpsat"
	"pipscp/internal/puzzletest"
	"pipscp/internal/store/config"
	"pipscp/internal/task/explain"
	"pipscp/puzzle"
	"pipscp/solver"
)

func explained(tb testing.TB, p puzzle.Puzzle, repairs int) explain.Explanation {
	tb.Helper()
	return explainedBy(tb, solver.Portfolio, p, repairs)
}

func explainedBy(tb testing.TB, engine solver.Engine, p puzzle.Puzzle, repairs int) explain.Explanation {
	tb.Helper()
	options := config.Default().Options(io.Discard)[p.Kind()]
	options.Engine, options.TimeLimit = engine, 2*time.Minute
	if engine == solver.Search {
		options.Library = func() (*cpsat.Library, error) { return nil, cpsat.ErrNotInstalled }
	}
	x, err := explain.Explain(tb.Context(), p, options, repairs)
	if err != nil {
		tb.Fatal(err)
	}
	return x
}

// audit holds an explanation against another judge of what is solvable.
func audit(t *testing.T, p puzzle.Puzzle, x explain.Explanation, solvable func(puzzle.Puzzle) bool) {
	t.Helper()
	if x.Status != solver.Infeasible || !x.Minimal || !x.Smallest || x.Reason == "" ||
		solvable(p.Keep(x.Conflict)) || (len(x.Conflict) == 0) != (len(x.Repairs) == 0) {
		t.Fatalf("%+v, for\n%s", x, puzzletest.Text(p))
	}
	for i := range x.Conflict {
		if !solvable(p.Keep(slices.Delete(slices.Clone(x.Conflict), i, i+1))) {
			t.Errorf("%v is not minimal, for\n%s", x.Conflict, puzzletest.Text(p))
		}
	}
	for _, repair := range x.Repairs {
		if err := puzzletest.Parse(t, puzzletest.Text(repair.Puzzle)).Verify(repair.Solution); err != nil {
			t.Errorf("%v: %v", repair, err)
		}
	}
}

func TestAgainstBruteForce(t *testing.T) {
	for _, engine := range []solver.Engine{solver.Portfolio, solver.Search} {
		t.Run(string(engine), func(t *testing.T) { testAgainstBruteForce(t, engine) })
	}
}

func testAgainstBruteForce(t *testing.T, engine solver.Engine) {
	solvable := func(p puzzle.Puzzle) bool { return len(puzzletest.BruteForce(p)) > 0 }
	several := 0
	for p := range puzzletest.Puzzles(7, 400) {
		if x := explainedBy(t, engine, p, 5); x.Status != solver.Solved && len(p.Rules()) <= 8 && p.Size() <= 4 {
			audit(t, p, x, solvable)
			for kept := range uint(1) << len(p.Rules()) {
				smaller := len(x.Repairs) > 0 && len(p.Rules())-bits.OnesCount(kept) < len(x.Repairs[0].Steps)
				if smaller && solvable(p.Keep(members(kept))) {
					t.Fatalf("%v is not the smallest repair of\n%s", x.Repairs[0], puzzletest.Text(p))
				}
			}
			if len(x.Repairs) > 0 && len(x.Repairs[0].Steps) > 1 {
				several++
			}
		}
	}
	if several == 0 {
		t.Error("no repair of several steps was tested")
	}
}

func members(set uint) (indices []int) {
	for ; set != 0; set &= set - 1 {
		indices = append(indices, bits.TrailingZeros(set))
	}
	return indices
}

func TestTheCorpus(t *testing.T) {
	puzzletest.Long(t)
	t.Parallel()
	solvable := func(p puzzle.Puzzle) bool {
		result, err := solver.Solve(t.Context(), p, solver.Options{Engine: solver.Portfolio})
		return err == nil && result.Status == solver.Solved
	}
	sets := []string{"made/near-miss-unsat/*", "made/magnets-near-miss-unsat.txt", "made/traps/*"}
	for _, entry := range puzzletest.Corpus(t, sets...) {
		x := explained(t, entry.Puzzle, 1)
		audit(t, entry.Puzzle, x, solvable)
		if strings.Contains(entry.Name, "near-miss") && len(x.Repairs[0].Steps) != 1 {
			t.Errorf("%s has one slip, but its repair is to %v", entry.Name, x.Repairs[0])
		}
	}
}

func TestTwoSlipsTakeTwoSteps(t *testing.T) {
	x := explained(t, puzzletest.Parse(t, "AA BB\n\nA 1\nB 9\n\n12 34"), 5)
	const want = "change the target of region A from 1 to 3, and change the target of region B from 9 to 7"
	if got := x.Repairs[0].String(); got != want {
		t.Error(got)
	}
}

func TestEveryValueThatMendsAHalfIsListed(t *testing.T) {
	got := fmt.Sprint(explained(t, puzzletest.Parse(t, "AA\n\nA !=\n\n44"), 20).Repairs)
	for _, pip := range "012356" {
		if !strings.Contains(got, fmt.Sprintf("4-4 to %c-4", pip)) {
			t.Errorf("no %c in %s", pip, got)
		}
	}
}

func BenchmarkExplainAgainstOneSolve(b *testing.B) {
	var ratios []float64
	for b.Loop() {
		for _, entry := range puzzletest.Corpus(b, "made/near-miss-unsat/*") {
			x := explained(b, entry.Puzzle, 20)
			result, err := solver.Solve(b.Context(), entry.Puzzle, solver.Options{})
			if err != nil {
				b.Fatal(err)
			}
			ratios = append(ratios, float64(x.Elapsed)/float64(result.Elapsed))
		}
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "median-solves")
}
