package model_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/internal/puzzletest"
	"pipscp/internal/store/config"
	"pipscp/internal/task/generate"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
	"pipscp/solver"
)

func TestMain(m *testing.M) { puzzletest.Main(m) }

var variants = func() (all []model.Options) {
	for _, encoding := range model.Encodings() {
		all = append(all, model.Options{Encoding: encoding}, model.Options{Encoding: encoding, NoRedundant: true})
	}
	return all
}()

// allSolutions lists the solutions of the model itself, so a placement with two comes twice.
func allSolutions(t *testing.T, p puzzle.Puzzle, options model.Options) (texts []string) {
	t.Helper()
	m, err := model.Build(t.Context(), p, options)
	if err != nil {
		t.Fatal(err)
	}
	message, err := m.Proto()
	if err != nil {
		t.Fatal(err)
	}
	response, err := puzzletest.ORTools(t).Solve(t.Context(), message, &satpb.SatParameters{
		NumWorkers: new(int32(1)), EnumerateAllSolutions: new(true), LinearizationLevel: new(int32(0)),
		FillAdditionalSolutionsInResponse: new(true), SolutionPoolSize: new(int32(10000)),
	})
	if err != nil {
		t.Fatal(err)
	}
	for solution := range m.Solutions(response) {
		texts = append(texts, solution.String())
	}
	m.Forbid(response, false)
	rest, err := puzzletest.ORTools(t).Solve(t.Context(), message, &satpb.SatParameters{NumWorkers: new(int32(1))})
	if err != nil || !rest.Infeasible() || m.Solution(rest) != nil {
		t.Errorf("with all its solutions forbidden, the model is %v: %v", rest.GetStatus(), err)
	}
	slices.Sort(texts)
	return texts
}

func TestEachPlacementIsExactlyOneSolution(t *testing.T) {
	solvable, all := 0, 0
	for p := range puzzletest.Puzzles(1, puzzletest.Rounds(30, 150)) {
		var want []string
		for _, s := range puzzletest.BruteForce(p) {
			want = append(want, s.String())
		}
		slices.Sort(want)
		if len(want) > 300 {
			continue
		}
		solvable += min(1, len(want))
		all++
		for _, options := range variants {
			if got := allSolutions(t, p, options); !slices.Equal(got, want) {
				t.Fatalf("%+v: %d solutions, want %d, for\n%s", options, len(got), len(want), puzzletest.Text(p))
			}
		}
	}
	if solvable < all/4 || solvable > all*9/10 {
		t.Errorf("%d of %d puzzles are solvable, which tests one side too little", solvable, all)
	}
}

func TestIdenticalDominoesAreOneKind(t *testing.T) {
	p := puzzletest.Parse(t, "....\n\n12 12")
	for _, options := range variants {
		if got := allSolutions(t, p, options); len(got) != 4 {
			t.Errorf("%+v: %q", options, got)
		}
	}
}

func largestPuzzle() *pips.Puzzle {
	p := &pips.Puzzle{}
	for i := range 2 * pips.MaxDominoes {
		p.Cells = append(p.Cells, puzzle.Cell{X: i % 40, Y: i / 40})
	}
	for i := range pips.MaxDominoes {
		p.Dominoes = append(p.Dominoes, pips.Domino{i % 50, 50 + i/50})
	}
	return p
}

func TestBuildRefusesOrStops(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, options := range variants {
		if _, err := model.Build(t.Context(), largestPuzzle(), options); !errors.Is(err, model.ErrTooLarge) {
			t.Errorf("%+v, too large: %v", options, err)
		}
		options.MemoryLimit = 1 << 40
		if _, err := model.Build(ended, largestPuzzle(), options); !errors.Is(err, context.Canceled) {
			t.Errorf("%+v, stopped: %v", options, err)
		}
	}
}

// BenchmarkPhases splits the time of the hard NYT puzzles into its parts, at the default settings.
func BenchmarkPhases(b *testing.B) {
	entries := puzzletest.Corpus(b, "nyt/*.json")
	library := puzzletest.ORTools(b)
	params := config.Default().Options(nil)["pips"].Parameters
	spent := map[string]time.Duration{}
	timed := func(phase string, do func() error) {
		start := time.Now()
		if err := do(); err != nil {
			b.Fatal(err)
		}
		spent[phase] += time.Since(start)
	}
	for b.Loop() {
		for i := 2; i < len(entries); i += 3 {
			var m *model.Model
			var response *cpsat.Response
			p := entries[i].Puzzle
			timed("build", func() (err error) { m, err = model.Build(b.Context(), p, model.Options{}); return err })
			message, _ := m.Proto()
			timed("call", func() (err error) { response, err = library.Solve(b.Context(), message, params); return err })
			timed("encode", func() error { _, err := proto.Marshal(message); return err })
			timed("verify", func() error { return p.Verify(m.Solution(response)) })
		}
	}
	total := spent["build"] + spent["call"] + spent["verify"]
	spent["cpsat"] = spent["call"] - spent["encode"] // the call encodes too
	for _, phase := range []string{"build", "encode", "cpsat", "verify"} {
		b.ReportMetric(100*float64(spent[phase])/float64(total), phase+"-%")
	}
}

func TestFluxesSpareConflictsOnFullBoards(t *testing.T) {
	p, err := generate.Generate(t.Context(), generate.Request{
		Shape: generate.Magnets{Width: 18, Height: 18, Clues: 1}, Want: generate.Solvable, Seed: 3,
	})
	if err != nil {
		t.Fatal(err)
	}
	conflicts := map[bool]float64{}
	for _, plain := range []bool{false, true} {
		result, err := solver.Solve(t.Context(), p, solver.Options{NoRedundant: plain, WorkLimit: 0.5})
		if err != nil {
			t.Fatal(err)
		}
		conflicts[plain] = result.Stats["conflicts"]
	}
	if 2*conflicts[false] > conflicts[true] {
		t.Errorf("%v conflicts with the fluxes, and %v without", conflicts[false], conflicts[true])
	}
}
