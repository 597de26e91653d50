package solver_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"pipscp/cpsat"
	"pipscp/internal/puzzletest"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/search"
	"pipscp/solver"
)

func TestMain(m *testing.M) { puzzletest.Main(m) }

var (
	element   = solver.Options{Engine: solver.CPSAT}
	boolean   = solver.Options{Engine: solver.CPSAT, Encoding: model.Boolean}
	regional  = solver.Options{Engine: solver.CPSAT, Encoding: model.Regional}
	searching = solver.Options{Engine: solver.Search}
	portfolio = solver.Options{Engine: solver.Portfolio}
	solvers   = map[string]solver.Options{
		"element": element, "boolean": boolean, "regional": regional, "search": searching, "portfolio": portfolio,
	}
)

func solve(tb testing.TB, p puzzle.Puzzle, options solver.Options) solver.Result {
	tb.Helper()
	result, err := solver.Solve(tb.Context(), p, options)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func count(tb testing.TB, p puzzle.Puzzle, options solver.CountOptions) solver.Tally {
	tb.Helper()
	tally, err := solver.Count(tb.Context(), p, options)
	if err != nil {
		tb.Fatal(err)
	}
	return tally
}

func TestAllAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	for p := range puzzletest.Puzzles(5, 60) {
		solutions := puzzletest.BruteForce(p)
		if len(solutions) > 24 {
			continue
		}
		for name, options := range solvers {
			if got := solve(t, p, options).Status; got == solver.Unknown || (got == solver.Solved) != (len(solutions) > 0) {
				t.Fatalf("%s says %s, with %d solutions of\n%s", name, got, len(solutions), puzzletest.Text(p))
			}
			for byGrids, want := range map[bool]int{false: len(solutions), true: puzzletest.Grids(p, solutions)} {
				options := solver.CountOptions{Options: options, ByGrids: byGrids}
				got := count(t, p, options)
				if !got.Complete || got.Count.Int64() != int64(want) || (got.Second != nil) != (want > 1) {
					t.Fatalf("%s, by grids %v: %+v, want %d, for\n%s", name, byGrids, got, want, puzzletest.Text(p))
				}
				listed := map[string]bool{}
				all, err := solver.All(t.Context(), p, options, func(s puzzle.Solution) bool {
					listed[s.String()] = true
					return true
				})
				if err != nil || !all.Complete || len(listed) != want {
					t.Fatalf("%s lists %d, want %d (%v), for\n%s", name, len(listed), want, err, puzzletest.Text(p))
				}
			}
		}
	}
}

func TestACutCountIsNotComplete(t *testing.T) {
	p := puzzletest.Parse(t, "....\n....\n\n12 34 56 00") // 5 tilings, 24 orders, 8 turns
	for name, options := range solvers {
		for upTo, want := range map[uint64]int64{2: 2, 100: 100, 960: 960, 961: 960} {
			got := count(t, p, solver.CountOptions{Options: options, UpTo: upTo})
			if got.Count.Int64() != want || got.Complete != (upTo == 961) || got.Reason != "" {
				t.Errorf("%s up to %d: %+v", name, upTo, got)
			}
		}
	}
	smallPool := solver.CountOptions{
		Options: solver.Options{Engine: solver.CPSAT, Encoding: model.Element, MemoryLimit: 1 << 20},
	}
	if got := count(t, p, smallPool); got.Complete || got.Count.Int64() >= 960 || got.Reason == "" {
		t.Errorf("with a full pool: %+v", got)
	}
}

func TestALimitIsNeverAProof(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for name, options := range solvers {
		for _, file := range []string{"pips.txt", "magnets.txt"} {
			p := puzzletest.Sample(t, file)
			got, err := solver.Solve(ended, p, options)
			if err != nil || got.Status != solver.Unknown || got.Reason != "it was stopped" {
				t.Errorf("%s on %s: %+v, %v", name, file, got, err)
			}
			counted, err := solver.Count(ended, p, solver.CountOptions{Options: options})
			if err != nil || counted.Status != solver.Unknown || counted.Complete {
				t.Errorf("%s counting %s: %+v, %v", name, file, counted, err)
			}
		}
	}
}

// hardForBacktracking has a total that is off by one, which plain backtracking sees only at the last cell.
const hardForBacktracking = "AAAAAA\nAAAAAA\nAAAAAA\nAAAAAA\n\nA 56\n\n01 02 03 04 05 06 11 12 13 14 15 16"

func TestThePortfolioLoadsORToolsOnlyWhenItMust(t *testing.T) {
	missing := func() (*cpsat.Library, error) { return nil, cpsat.ErrNotInstalled }
	easy := puzzletest.Sample(t, "pips.txt")
	hard := puzzletest.Parse(t, hardForBacktracking)
	got := solve(t, easy, solver.Options{Engine: solver.Portfolio, Library: missing})
	if got.Engine != solver.Search || got.ORTools != "" {
		t.Errorf("easy: %+v", got)
	}
	plain := solver.Options{Engine: solver.Portfolio, Without: ^search.Technique(0), TimeLimit: time.Minute}
	if got := solve(t, hard, plain); got.Engine != solver.CPSAT || got.Status != solver.Infeasible {
		t.Errorf("hard: %+v", got)
	}
	plain.Library = missing
	if _, err := solver.Solve(t.Context(), hard, plain); !errors.Is(err, cpsat.ErrNotInstalled) {
		t.Errorf("without OR-Tools: %v", err)
	}
}

func TestTheSameSeedGivesTheSameAnswer(t *testing.T) {
	p := puzzletest.Parse(t, strings.Repeat("....\n", 4)+"\n01 02 03 04 05 06 11 12")
	for _, options := range []solver.Options{element, boolean, searching} {
		options.Seed = 7
		if a, b := solve(t, p, options), solve(t, p, options); a.Solution.String() != b.Solution.String() {
			t.Errorf("%+v:\n%v\nand\n%v", options, a.Solution, b.Solution)
		}
	}
}
