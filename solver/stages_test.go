package solver_test

import (
	"reflect"
	"testing"

	"pipscp/cpsat/satpb"
	"pipscp/internal/puzzletest"
	"pipscp/internal/task/generate"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/search"
	"pipscp/solver"
)

func tightPuzzles(tb testing.TB, n int) []puzzle.Puzzle {
	tb.Helper()
	puzzles, err := generate.Tight(tb.Context(), 14, n)
	if err != nil {
		tb.Fatal(err)
	}
	return puzzles
}

func lean() *satpb.SatParameters {
	return &satpb.SatParameters{NumWorkers: new(int32(1)), CpModelPresolve: new(false), LinearizationLevel: new(int32(0))}
}

func TestLaterStagesDecideWhatTheFirstCannot(t *testing.T) {
	t.Parallel()
	later, plain := 0, 0
	for _, p := range tightPuzzles(t, 4) {
		staged := solver.Options{WorkLimit: 0.3}
		first, second := solve(t, p, staged), solve(t, p, staged)
		if first.Status == solver.Unknown || first.Work != second.Work ||
			!reflect.DeepEqual(first.Solution, second.Solution) {
			t.Errorf("%+v, and then %+v, for\n%s", first, second, puzzletest.Text(p))
		}
		if first.Stats["stage"] > 1 {
			later++
		}
		got := solve(t, p, solver.Options{WorkLimit: 0.3, Parameters: lean()})
		if _, staged := got.Stats["stage"]; staged {
			t.Errorf("named parameters ran in stages: %+v", got)
		}
		if got.Status == solver.Unknown && got.Reason == "the work limit of 0.3 was reached" {
			plain++
		}
	}
	if later == 0 || plain == 0 {
		t.Errorf("later stages decided %d, and a plain run left %d undecided", later, plain)
	}
}

// With tiny budgets, the stages change in the middle of every count.
func TestChangingStagesLosesNoSolution(t *testing.T) {
	t.Parallel()
	var stages []solver.Stage
	for _, encoding := range model.Encodings() {
		stages = append(stages, solver.Stage{Encoding: encoding, Parameters: lean(), Budget: 1e-6})
	}
	deciders := map[float64]bool{}
	for p := range puzzletest.Puzzles(14, puzzletest.Rounds(20, 40)) {
		solutions := puzzletest.BruteForce(p)
		for byGrids, want := range map[bool]int{false: len(solutions), true: puzzletest.Grids(p, solutions)} {
			options := solver.Options{Engine: solver.CPSAT, Stages: stages}
			got := count(t, p, solver.CountOptions{Options: options, ByGrids: byGrids})
			if !got.Complete || got.Count.Int64() != int64(want) {
				t.Fatalf("by grids %v: %+v, want %d, for\n%s", byGrids, got, want, puzzletest.Text(p))
			}
			deciders[got.Stats["stage"]] = true
		}
	}
	if len(deciders) < len(stages) {
		t.Errorf("only the stages %v decided", deciders)
	}
}

func TestAParametersOwnLimitEndsTheStages(t *testing.T) {
	stuck := lean()
	stuck.MaxNumberOfConflicts = new(int64(1))
	stages := []solver.Stage{{Parameters: stuck, Budget: 1e-4}, {Encoding: model.Boolean, Parameters: stuck, Budget: 1e-4}}
	if got := solve(t, tightPuzzles(t, 1)[0], solver.Options{Stages: stages}); got.Status != solver.Unknown {
		t.Errorf("%+v", got)
	}
}

func TestThePortfolioIsRepeatableUnderAWorkLimit(t *testing.T) {
	options := solver.Options{Engine: solver.Portfolio, Without: ^search.Technique(0), WorkLimit: 0.1}
	for p, want := range map[puzzle.Puzzle]solver.Engine{
		puzzletest.Sample(t, "pips.txt"):         solver.Search,
		puzzletest.Parse(t, hardForBacktracking): solver.CPSAT,
	} {
		first, second := solve(t, p, options), solve(t, p, options)
		if first.Engine != want || first.Status == solver.Unknown || first.Work != second.Work {
			t.Errorf("%+v, and then %+v; want %s", first, second, want)
		}
	}
}

func TestCountsAreWholeOrLeftOut(t *testing.T) {
	t.Parallel()
	p := tightPuzzles(t, 1)[0]
	several, interleaved := lean(), lean()
	several.NumWorkers = new(int32(2))
	interleaved.InterleaveSearch = new(true)
	brief := func(params *satpb.SatParameters) solver.Stage { return solver.Stage{Parameters: params, Budget: 1e-6} }
	for name, stages := range map[string][]solver.Stage{
		"one worker":             {brief(lean()), {Parameters: lean()}},
		"several":                {{Parameters: several}},
		"several in turns":       {{Parameters: interleaved}},
		"several in first stage": {brief(several), {Parameters: lean()}},
	} {
		stats := solve(t, p, solver.Options{WorkLimit: 0.02, Stages: stages}).Stats
		for _, count := range []string{"conflicts", "branches", "propagations", "restarts", "booleans"} {
			if _, present := stats[count]; present != (name == "one worker") || stats["deterministic_time"] == 0 {
				t.Errorf("%s: %s in %v", name, count, stats)
			}
		}
	}
}

func TestTheSearchGivesCountsOfZero(t *testing.T) {
	options := solver.Options{Engine: solver.Search}
	stats := solve(t, puzzletest.Parse(t, "2x1:10,1,01,1,LR"), options).Stats
	for _, name := range []string{"conflicts", "restarts", "learnt", "pivots"} {
		if count, present := stats[name]; !present || count != 0 {
			t.Errorf("%s is not 0 in %v", name, stats)
		}
	}
}
