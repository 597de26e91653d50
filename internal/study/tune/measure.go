package tune

import (
	"fmt"
	"slices"
	"strings"

	"pipscp/internal/store/record"
	"pipscp/solver"
)

// checkMeasure refuses a measure that the engine, with so many workers, does not give.
func checkMeasure(m record.Measure, engine solver.Engine, workers int) error {
	if m.IsStat() && !slices.Contains(record.Costs(engine), string(m)) {
		return fmt.Errorf("--measure %s is no measure of the engine %s; name one of %s",
			string(m), engine, strings.Join(append([]string{"wall", "cpu"}, record.Costs(engine)...), " "))
	}
	if !m.IsTime() && workers > 1 {
		return fmt.Errorf("--measure %s is repeatable with one worker only; add --set cpsat.num_workers=1", m)
	}
	return nil
}

// fixedBy lists the settings that would change what the measure means, and so are not varied.
func fixedBy(m record.Measure) []string {
	switch {
	case m.IsCount():
		return []string{"engine", "cpsat.num_workers", "cpsat.num_search_workers", "model"}
	case m.IsWork():
		return []string{"engine", "cpsat.num_workers", "cpsat.num_search_workers"}
	case m.IsStat():
		return []string{"engine"}
	}
	return nil
}

// blindSpot says what the measure does not see, if that is not plain.
func blindSpot(m record.Measure) string {
	switch {
	case m.IsCount():
		return "does not say what each of them costs, nor what it takes to set a puzzle up"
	case m == "deterministic_time":
		return "leaves out building and loading the model, which differ between models and can be most of a short run"
	case m == "cpsat_seconds":
		return "leaves out building the model, which differs between models"
	}
	return ""
}

// outcomeOf returns the cost of a run, and its time on the clock that is nearest to the measure.
func outcomeOf(m record.Measure, r *record.Record) outcome {
	amount, _ := m.Of(r)
	cost := max(amount, m.Floor())
	if m.IsCount() {
		return outcome{cost: cost, seconds: r.WorkDone()}
	}
	return outcome{cost: cost, seconds: cost}
}
