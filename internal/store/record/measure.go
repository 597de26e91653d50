package record

import (
	"encoding/json"
	"strings"
)

// A Measure is what the cost of a run is counted in: wall, cpu, or a key of a record's stats. Empty means wall.
type Measure string

// Shortest stands in for no time or no work. It is below the grain of the CPU clock, so it hides nothing measured.
const Shortest = 1e-7

// IsWall reports whether the measure is the time that passed.
func (m Measure) IsWall() bool { return m == "" || m == "wall" }

// IsStat reports whether an engine counts the measure in its own way.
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

// Limit returns that of a run's two limits which is in the measure's unit, or 0.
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
