package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"pipscp/internal/progress"
	"pipscp/internal/record"
	"pipscp/internal/stats"
)

// A measure is what the cost of a run is counted in: wall, cpu, or a key of a record's stats.
type measure string

const (
	wallClock measure = "wall"
	cpuTime   measure = "cpu"
)

// name is the measure as an axis or a sentence has it.
func (m measure) name() string {
	return cmp.Or(map[measure]string{wallClock: "time", cpuTime: "CPU time"}[m], strings.ReplaceAll(string(m), "_", " "))
}

// format writes an amount, with its unit if it has one.
func (m measure) format(amount float64) string {
	switch {
	case m.isTime():
		return progress.Seconds(amount)
	case amount == math.Trunc(amount):
		return fmt.Sprintf("%.0f", amount)
	case amount < 1:
		return fmt.Sprintf("%.3g", amount)
	}
	return stats.Digits(amount)
}

// isTime reports whether a clock gives the measure. All others count work, which is the same on any machine.
func (m measure) isTime() bool { return !m.isStat() || strings.HasSuffix(string(m), "seconds") }

// isStat reports whether an engine counts the measure in its own way.
func (m measure) isStat() bool { return m != wallClock && m != cpuTime }

// of returns the amount in a record. Engines leave out some counts that are zero.
func (m measure) of(rec *record.Record) (amount float64, present bool) {
	switch m {
	case wallClock:
		return rec.Seconds, true
	case cpuTime:
		return rec.CPUSeconds, rec.CPUSeconds > 0
	}
	return number(rec.Stats[string(m)])
}

func number(value any) (float64, bool) {
	text, _ := value.(json.Number)
	x, err := text.Float64()
	return x, err == nil
}
