package tune

import (
	"fmt"
	"slices"
	"strings"

	"pipscp/internal/store/record"
	"pipscp/solver"
)

// A Measure is what tuning makes small: wall, cpu, or a key of a record's stats. Empty means wall.
type Measure string

// statsOf lists what an engine measures of its own run. The portfolio has nothing of its own.
var statsOf = map[solver.Engine][]string{
	solver.CPSAT:  {"deterministic_time", "conflicts", "branches", "propagations", "restarts", "cpsat_seconds"},
	solver.Search: {"effort", "nodes", "conflicts", "restarts", "learnt", "pivots", "walk_moves"},
}

func (m Measure) isWall() bool { return m == "" || m == "wall" }

func (m Measure) isStat() bool { return !m.isWall() && m != "cpu" }

// deterministic reports whether no clock has a part in the measure.
func (m Measure) deterministic() bool { return m.isStat() && m != "cpsat_seconds" }

// isWork reports whether the measure is what a work limit bounds.
func (m Measure) isWork() bool { return m == "deterministic_time" || m == "effort" }

func (m Measure) isCount() bool { return m.deterministic() && !m.isWork() }

// check refuses a measure that the engine, with so many workers, does not give.
func (m Measure) check(engine solver.Engine, workers int) error {
	if m.isStat() && !slices.Contains(statsOf[engine], string(m)) {
		return fmt.Errorf("--measure %s is no measure of the engine %s; name one of %s",
			m, engine, strings.Join(append([]string{"wall", "cpu"}, statsOf[engine]...), " "))
	}
	if m.deterministic() && workers > 1 {
		return fmt.Errorf("--measure %s is repeatable with one worker only; add --set cpsat.num_workers=1", m)
	}
	return nil
}

// fixes lists the settings that would change what the measure means, and so are not varied.
func (m Measure) fixes() []string {
	switch {
	case m.isCount():
		return []string{"engine", "cpsat.num_workers", "cpsat.num_search_workers", "model"}
	case m.isWork():
		return []string{"engine", "cpsat.num_workers", "cpsat.num_search_workers"}
	case m.isStat():
		return []string{"engine"}
	}
	return nil
}

// of returns the amount of a run. It is above 0, since costs are compared by their logarithms.
func (m Measure) of(r *record.Record) float64 {
	switch {
	case m.isCount():
		return max(r.Amount(string(m)), 1)
	case m.isStat():
		return max(r.Amount(string(m)), 1e-6)
	case m.isWall():
		return r.Seconds
	}
	return max(r.CPUSeconds, 1e-6)
}

// seconds returns the time of a run, on the clock that is nearest to the measure.
func (m Measure) seconds(r *record.Record) float64 {
	if m.isCount() {
		return r.WorkDone()
	}
	return m.of(r)
}

// limit returns the limit that is in the measure's own unit, or 0 if there is none.
func (m Measure) limit(options solver.Options) float64 {
	switch {
	case m.isWork():
		return options.WorkLimit
	case m.deterministic():
		return 0
	}
	return options.TimeLimit.Seconds()
}

func (m Measure) String() string {
	switch {
	case m.isWall():
		return "time"
	case m.isStat():
		return string(m)
	}
	return "CPU time"
}

// blindSpot says what the measure does not see, if that is not plain.
func (m Measure) blindSpot() string {
	switch {
	case m.isCount():
		return "does not say what each of them costs, nor what it takes to set a puzzle up"
	case m == "deterministic_time":
		return "leaves out building and loading the model, which differ between models and can be most of a short run"
	case m == "cpsat_seconds":
		return "leaves out building the model, which differs between models"
	}
	return ""
}
