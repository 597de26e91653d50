package tune

import (
	"strings"
	"testing"

	"pipscp/configs"
	"pipscp/internal/store/config"
	"pipscp/solver"
)

func TestWhatChangesTheMeaningOfAMeasureIsNotVaried(t *testing.T) {
	whole, err := ParseSpace(configs.Space())
	if err != nil {
		t.Fatal(err)
	}
	for measure, want := range map[Measure][2]int{"cpu": {3, 2}, "deterministic_time": {3, 1}, "conflicts": {1, 1}} {
		s := whole.from(config.Default(), "pips", 2).fixing(measure.fixes())
		got := [2]int{len(s[s.index("model")].Values), len(s[s.index("cpsat.num_workers")].Values)}
		if got != want {
			t.Errorf("%s has %v models and numbers of workers, not %v", measure, got, want)
		}
	}
}

func TestMeasuresThatAreRefused(t *testing.T) {
	for want, err := range map[string]error{
		"no measure of the engine cpsat":     Measure("nodes").check(solver.CPSAT, 1),
		"no measure of the engine portfolio": Measure("conflicts").check(solver.Portfolio, 1),
		"one worker only":                    Measure("deterministic_time").check(solver.CPSAT, 2),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, not %q", err, want)
		}
	}
}
