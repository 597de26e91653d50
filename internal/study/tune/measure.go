package tune

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pipscp/internal/store/config"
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

// checkProgramMeasure refuses a measure that the program's protocol cannot give. Which stats a program has shows only
// in its answers, so checkMeasured checks those.
func checkProgramMeasure(m record.Measure, p config.Program) error {
	if m == "cpu" && p.Protocol == config.Lines || m.IsStat() && p.Protocol == config.Text {
		return fmt.Errorf("--measure %s is not known of %s, whose protocol is %s; use wall", string(m), p.Name, p.Protocol)
	}
	return nil
}

// checkMeasured refuses an answer that lacks the measure.
func checkMeasured(m record.Measure, r *record.Record) error {
	switch _, present := m.Of(r); {
	case present || !r.Decided():
	case r.IsProgram():
		return fmt.Errorf("--measure %s is missing from the answer of %s to %s; name one of %s", string(m), r.Solver, r.Name,
			strings.Join(slices.Concat([]string{"wall"}, slices.Sorted(maps.Keys(r.Stats))), " "))
	case m.IsStat():
		return fmt.Errorf("--measure %s is not counted when CP-SAT runs several workers or subsolvers; "+
			"leave those out of the settings and the space, or name another measure", m)
	}
	return nil
}

// inWork reports whether runs are capped, and their figures given, in deterministic work and not by the clock.
func inWork(m record.Measure, p config.Program) bool { return !m.IsTime() && p.CountsWork() }

// fixedBy lists the settings that would change what the measure means, and so are not varied.
func fixedBy(m record.Measure) []string {
	switch {
	case m.IsCount():
		return append([]string{"engine", "model"}, config.WorkerKeys...)
	case m.IsWork():
		return append([]string{"engine"}, config.WorkerKeys...)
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

// outcomeOf returns the cost of a run in the measure. It gives the run's seconds too, which are seconds of work if
// [inWork] says so.
func outcomeOf(m record.Measure, r *record.Record, p config.Program) outcome {
	amount, _ := m.Of(r)
	wall := max(r.Net(), r.Noise()) // a time that is lost in start-up is not 0
	if m.IsWall() {
		amount = wall
	}
	cost := max(amount, m.Floor())
	switch {
	case !m.IsTime() && !p.CountsWork():
		return outcome{cost: cost, seconds: wall}
	case m.IsCount():
		return outcome{cost: cost, seconds: r.WorkDone()}
	}
	return outcome{cost: cost, seconds: cost}
}
