package pipscp_test

import (
	"io"
	"strings"
	"testing"

	"pipscp"
	"pipscp/internal/puzzletest"
	"pipscp/model"
	"pipscp/proof"
	"pipscp/proof/check"
	"pipscp/proof/prove"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
	"pipscp/search"
	"pipscp/solver"
)

func TestMain(m *testing.M) { puzzletest.Main(m) }

func errorOf[T any](_ T, err error) error { return err }

// callAll gives a puzzle to each exported function that takes one, with nil or zero for all else.
func callAll(t *testing.T, p puzzle.Puzzle) map[string]error {
	ctx := t.Context()
	_, _, countErr := search.Count(ctx, p, search.Options{}, 0, nil)
	return map[string]error{
		"Explain":          errorOf(pipscp.Explain(ctx, p, solver.Options{})),
		"Certify":          errorOf(pipscp.Certify(ctx, p, t.TempDir())),
		"Draw":             errorOf(pipscp.Draw(p, nil)),
		"solver.Solve":     errorOf(solver.Solve(ctx, p, solver.Options{Stages: []solver.Stage{{}}})),
		"solver.Count":     errorOf(solver.Count(ctx, p, solver.CountOptions{})),
		"solver.All":       errorOf(solver.All(ctx, p, solver.CountOptions{}, nil)),
		"search.Solutions": errorOf(search.Solutions(ctx, p, search.Options{}, nil)),
		"search.Count":     countErr,
		"model.Build":      errorOf(model.Build(ctx, p, model.Options{})),
		"model.Relax":      errorOf(model.Relax(ctx, p, model.Options{})),
		"proof.Model":      errorOf(proof.Model(p)),
		"prove.Prove":      errorOf(prove.Prove(ctx, p, nil)),
		"format.Text":      errorOf(format.Text(p, "letters")),
	}
}

func TestNilAndZeroAreErrorsAndNoPanics(t *testing.T) {
	for _, p := range []puzzle.Puzzle{
		nil, (*pips.Puzzle)(nil), &pips.Puzzle{}, (*magnets.Puzzle)(nil), &magnets.Puzzle{},
	} {
		for name, err := range callAll(t, p) {
			if err == nil {
				t.Errorf("%s accepts %#v", name, p)
			}
		}
		writer, _ := format.NewWriter(io.Discard, "letters")
		if writer.Write(p) == nil || format.AnyText(p, "") != "" || check.Check(t.Context(), p, nil, nil) == nil {
			t.Errorf("%#v was written or checked", p)
		}
	}
	valid := puzzletest.Sample(t, "slip.txt")
	for name, err := range callAll(t, valid) {
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if check.Check(t.Context(), valid, nil, nil) == nil {
		t.Error("no files passed for a certificate")
	}
	if _, err := format.NewWriter(nil, "letters"); err == nil {
		t.Error("a writer was made for nothing")
	}
	if _, err := format.ReadAnswers(nil, ""); err == nil || format.One(format.Read(nil, "", "")).Err == nil {
		t.Error("nothing was read")
	}
	if format.One(nil).Err == nil || format.One(format.ReadLive(nil, "", "")).Err == nil {
		t.Error("nothing was taken for a puzzle")
	}
}

func TestErrorsNameNoFlag(t *testing.T) {
	errs := []error{errorOf(pipscp.Profile("quick", "pips")), errorOf(pipscp.Profile("", "chess"))}
	for _, set := range []map[string]string{
		{"shape": "boolean"}, {"seed": "x"}, {"ortools.library": "a"}, {"num_workers": "1", "cpsat.num_workers": "2"},
	} {
		errs = append(errs, errorOf(pipscp.Settings{Set: set}.Options("pips")))
	}
	for _, recipe := range []pipscp.Recipe{
		{Dominoes: -1}, {Width: 3}, {Width: 2, Height: 2, Dominoes: 2}, {Want: "hard"},
		{Tightness: new(0.0)}, {Want: "any", Tightness: new(1.5)},
	} {
		errs = append(errs, errorOf(pipscp.Generate(t.Context(), recipe)))
	}
	for i, err := range errs {
		if err == nil || strings.Contains(err.Error(), "--") {
			t.Errorf("call %d: %v", i, err)
		}
	}
}

func TestASettingHoldsInEveryStage(t *testing.T) {
	for _, profile := range []string{"", "fast", "large", "infeasible"} {
		set := map[string]string{"model": "boolean", "cut_level": "2"}
		options, err := pipscp.Settings{Profile: profile, Set: set}.Options("pips")
		if err != nil || len(options.Stages) < 2 {
			t.Fatalf("%q has %d stages: %v", profile, len(options.Stages), err)
		}
		for i, stage := range options.Stages {
			if stage.Encoding != "boolean" || stage.Parameters.GetCutLevel() != 2 {
				t.Errorf("%q, stage %d: %v", profile, i+1, stage)
			}
		}
	}
}

func TestEditsToTheOptionsTakeEffect(t *testing.T) {
	p := puzzletest.Sample(t, "pips.txt")
	options, err := pipscp.Profile("fast", "pips")
	if err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	options.Log, options.Parameters.Name = &log, new("edited")
	if _, err := solver.Solve(t.Context(), p, options); err != nil || !strings.Contains(log.String(), `"edited"`) {
		t.Errorf("the parameter did not reach CP-SAT: %v", err)
	}
	options.Encoding = "absent"
	if _, err := solver.Solve(t.Context(), p, options); err == nil || !strings.Contains(err.Error(), `"absent"`) {
		t.Errorf("a model that does not exist gives %v", err)
	}
}

func TestASettingsFileLiesBetweenTheProfileAndSet(t *testing.T) {
	settings := pipscp.Settings{Profile: "stock", File: "testdata/v1/tuned.yaml", Set: map[string]string{"cut_level": "2"}}
	options, err := settings.Options("pips")
	if err != nil {
		t.Fatal(err)
	}
	first := options.Stages[0]
	if first.Encoding != "boolean" || first.Parameters.GetRestartPeriod() != 200 || first.Parameters.GetCutLevel() != 2 {
		t.Errorf("the first stage is %v", first)
	}
	result, err := solver.Solve(t.Context(), puzzletest.Sample(t, "pips.txt"), options)
	if result.Status != solver.Solved {
		t.Error(result, err)
	}
	_, err = pipscp.Settings{File: "absent.yaml"}.Options("pips")
	if err == nil || strings.Contains(err.Error(), "--") {
		t.Errorf("a missing file gives %v", err)
	}
}
