package tune

import (
	"encoding/json"
	"strings"
	"testing"

	"pipscp/configs"
	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/solver"
)

func TestWhatChangesTheMeaningOfAMeasureIsNotVaried(t *testing.T) {
	whole, err := ParseSpace(configs.Space(), config.Default())
	if err != nil {
		t.Fatal(err)
	}
	for measure, want := range map[record.Measure][2]int{
		"cpu": {3, 2}, "deterministic_time": {3, 1}, "conflicts": {1, 1},
	} {
		s := whole.from(config.Default(), "pips", 2, fixedBy(measure)...)
		got := [2]int{len(s[s.index("model")].Values), len(s[s.index("cpsat.num_workers")].Values)}
		if got != want {
			t.Errorf("%s has %v models and numbers of workers, not %v", measure, got, want)
		}
	}
}

func TestMeasuresThatAreRefused(t *testing.T) {
	for want, err := range map[string]error{
		"no measure of the engine cpsat":     checkMeasure("nodes", solver.CPSAT, 1),
		"no measure of the engine portfolio": checkMeasure("conflicts", solver.Portfolio, 1),
		"one worker only":                    checkMeasure("deterministic_time", solver.CPSAT, 2),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, not %q", err, want)
		}
	}
}

func TestARunCostsWhatWasMeasuredAndNeverNothing(t *testing.T) {
	quick := record.Record{Seconds: 4e-7, Stats: map[string]any{"effort": json.Number("3e-7"), "nodes": json.Number("2")}}
	for measure, want := range map[record.Measure][2]float64{
		"wall": {1e-7, 4e-7}, "cpu": {1e-7, 1e-7}, "cpsat_seconds": {1e-7, 1e-7}, "effort": {1e-7, 3e-7}, "nodes": {1, 2},
	} {
		cost := func(r *record.Record) float64 { return outcomeOf(measure, r, config.Program{}).cost }
		got := [2]float64{cost(&record.Record{}), cost(&quick)}
		if got != want {
			t.Errorf("in %v, an empty run and a quick one cost %v, not %v", measure, got, want)
		}
	}
}

func TestATimeThatIsLostInStartUpIsNotZero(t *testing.T) {
	program := config.Program{Command: []string{"clasp"}, Protocol: "opb"}
	run := record.Record{Seconds: 0.004, Run: record.Run{StartUp: 0.005, Settings: map[string]any{"command": "clasp"}}}
	for _, measure := range []record.Measure{"wall", "conflicts"} {
		if got := outcomeOf(measure, &run, program).seconds; got != 0.001 {
			t.Errorf("under %v, the run took %v s, and not the millisecond that start-up can hide", measure, got)
		}
	}
}
