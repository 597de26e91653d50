package config_test

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
)

// outline gives the model and the level of the linear relaxation in each stage of Pips.
func outline(s config.Settings) string {
	var stages []string
	for _, stage := range s.Options(io.Discard)["pips"].Stages {
		stages = append(stages, fmt.Sprint(stage.Encoding, "/", stage.Parameters.GetLinearizationLevel()))
	}
	return strings.Join(stages, " ")
}

func TestWhatIsNamedHoldsInEveryStage(t *testing.T) {
	const own = "stages=[{budget: 1}, {budget: 2, model: boolean, cpsat: {linearization_level: 2}}]"
	for want, sources := range map[string]config.Sources{
		"element/0 regional/0 regional/2 regional/0 regional/0": {},
		"element/0 element/0 element/2 element/0 element/0":     {Sets: []string{"model=element"}},
		"element/1 regional/1 regional/1 regional/1 regional/1": {Sets: []string{"linearization_level=1"}},
		"element/1":             {Profile: "stock"},
		"element/0":             {Sets: []string{"stages=[]"}},
		"boolean/0":             {File: filepath.Join(puzzletest.Root(), "testdata/v1/tuned.yaml")},
		"regional/0 boolean/2":  {Sets: []string{own, "model=regional"}},
		"regional/0 regional/2": {Sets: []string{own}, Flags: map[string]string{"model": "regional"}},
	} {
		s, err := config.Load(sources)
		if err != nil {
			t.Fatal(err)
		}
		inWorker, err := config.FromJSON(s.JSON())
		if outline(s) != want || err != nil || outline(inWorker) != want {
			t.Errorf("%+v: %q, and in a worker %q (%v); want %q", sources, outline(s), outline(inWorker), err, want)
		}
		// A record's settings give the same run again.
		var sets []string
		for _, values := range []config.Values{s.Changed("pips"), s.NamedDefaults("pips")} {
			for key, value := range values {
				sets = append(sets, key+"="+strings.Trim(record.JSON(value), `"`))
			}
		}
		again, err := config.Load(config.Sources{Sets: sets})
		if err != nil || outline(again) != want {
			t.Errorf("%q: %q (%v); want %q", sets, outline(again), err, want)
		}
	}
}

func TestWrongStagesAreRefused(t *testing.T) {
	for list, want := range map[string]string{
		"[{model: boolean}]":              "without a budget",
		"[{budget: 0}]":                   "without a budget",
		"[{budget: 1, seed: 2}]":          `"seed" is not budget, model`,
		"[{budget: 1, cpsat: {cuts: 0}}]": "no CP-SAT parameter",
		"3":                               "is not a list of entries",
	} {
		_, err := config.Load(config.Sources{Sets: []string{"stages=" + list}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", list, err)
		}
	}
}
