package record

import (
	"encoding/json"
	"slices"
	"strings"

	"pipscp/solver"
)

// A Measure is what the cost of a run is counted in: wall, cpu, or a key of a record's stats. Empty means wall.
type Measure string

// Shortest stands in for a time or an amount of work that is 0. It is below the grain of the CPU clock, so it hides
// nothing that was measured.
const Shortest = 1e-7

// IsWall reports whether the measure is the time that passed.
func (m Measure) IsWall() bool { return m == "" || m == "wall" }

// IsStat reports whether the measure is a key of the stats, which each engine counts in its own way.
func (m Measure) IsStat() bool { return !m.IsWall() && m != "cpu" }

// IsTime reports whether a clock gives the measure. All others are the same whatever the machine's load.
func (m Measure) IsTime() bool { return !m.IsStat() || strings.HasSuffix(string(m), "seconds") }

// IsWork reports whether the measure is what a work limit bounds.
func (m Measure) IsWork() bool { return m == "deterministic_time" || m == "effort" }

// IsCount reports whether the measure is neither time nor work.
func (m Measure) IsCount() bool { return !m.IsTime() && !m.IsWork() }

// Of returns the amount in a record.
func (m Measure) Of(r *Record) (amount float64, present bool) {
	switch {
	case m.IsWall():
		return r.Seconds, true
	case m.IsStat():
		return number(r.Stats[string(m)])
	}
	return r.CPUSeconds, r.CPUSeconds > 0
}

func number(value any) (x float64, ok bool) {
	text, _ := value.(json.Number)
	x, err := text.Float64()
	return x, err == nil
}

// Floor is the least that a run costs. It is above 0, since costs are compared by their logarithms.
func (m Measure) Floor() float64 {
	if m.IsCount() {
		return 1
	}
	return Shortest
}

// Limit returns whichever of a run's two limits is in the measure's unit, or 0 if neither is.
func (m Measure) Limit(seconds, work float64) float64 {
	switch {
	case m.IsTime():
		return seconds
	case m.IsWork():
		return work
	}
	return 0
}

func (m Measure) String() string {
	switch {
	case m.IsWall():
		return "time"
	case m.IsStat():
		return string(m)
	}
	return "CPU time"
}

// stats lists the numbers that each engine can put into the record of a solving run. The costs are those that grow with
// its work. The portfolio has no stats of its own.
var stats = map[solver.Engine]struct{ costs, others []string }{
	solver.CPSAT: {
		[]string{"deterministic_time", "conflicts", "branches", "propagations", "restarts", "cpsat_seconds"},
		[]string{"booleans", "stage"},
	},
	solver.Search: {
		[]string{"effort", "nodes", "conflicts", "restarts", "learnt", "pivots"},
		nil,
	},
}

// Costs lists the stats in which an engine measures its own run.
func Costs(engine solver.Engine) []string { return stats[engine].costs }

// StatsOf lists all stats of an engine.
func StatsOf(engine solver.Engine) []string {
	return slices.Concat(stats[engine].costs, stats[engine].others)
}
