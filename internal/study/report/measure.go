package report

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/study/stats"
	"pipscp/internal/sys/display"
	"pipscp/solver"
)

const (
	wallClock record.Measure = "wall"
	cpuTime   record.Measure = "cpu"
)

// nameOf is the measure as an axis or a sentence has it.
func nameOf(m record.Measure) string { return strings.ReplaceAll(m.String(), "_", " ") }

// amountText writes an amount, with its unit if it has one.
func amountText(m record.Measure, amount float64) string {
	switch {
	case m.IsTime():
		return display.Seconds(amount)
	case amount == math.Trunc(amount):
		return fmt.Sprintf("%.0f", amount)
	case amount < 1:
		return fmt.Sprintf("%.3g", amount)
	}
	return stats.Digits(amount)
}

// amountOf is [record.Measure.Of], but takes a program's own time where that is believed.
func amountOf(m record.Measure, rec *record.Record) (amount float64, present bool) {
	if own := claimOf(rec); m == wallClock && own.believed {
		return own.seconds, true
	}
	return m.Of(rec)
}

// engineOf names what counted a record's stats. Each program counts in its own way.
func engineOf(rec *record.Record) string {
	if engine, ok := rec.Run.Settings["engine"].(string); ok && !isProgram(rec.Run.Settings) {
		return engine
	}
	if isProgram(rec.Run.Settings) || slices.Contains(config.Engines, rec.Solver) {
		return rec.Solver
	}
	return string(solver.CPSAT)
}

// keepComparable keeps the first solver that has the measure, and those for which it means the same.
func (r *Report) keepComparable() error {
	// The portfolio's stats are those of whichever engine won the race.
	has := func(c *contender) bool {
		mixed := r.measure.IsStat() && c.engines[string(solver.Portfolio)]
		return c.measures[string(r.measure)] && !mixed
	}
	first := slices.IndexFunc(r.solvers, has)
	if first < 0 {
		all := map[string]bool{}
		for _, c := range r.solvers {
			maps.Copy(all, c.measures)
		}
		if all[string(r.measure)] {
			return fmt.Errorf("--measure %s: the portfolio's stats come from either engine; use wall or cpu",
				string(r.measure))
		}
		return fmt.Errorf("--measure %s: no record has that; %s", string(r.measure), Advice(string(r.measure), all))
	}
	engines := r.solvers[first].engines
	oneEngine := r.measure.IsStat() || r.workLimitEndedARun()
	var kept []*contender
	for _, c := range r.solvers {
		// A solver of the same engine that lacks a stat has counted none.
		if (!oneEngine || maps.Equal(c.engines, engines)) && (r.measure.IsStat() || has(c)) {
			kept = append(kept, c)
		} else {
			r.setAside = append(r.setAside, c.name)
		}
	}
	r.solvers = kept
	return nil
}

// workLimitEndedARun reports whether the outcomes rest on a limit that each engine counts in its own way.
func (r *Report) workLimitEndedARun() bool {
	for _, s := range r.puzzles {
		for _, runs := range s.runs {
			if slices.ContainsFunc(runs, func(x run) bool { return x.byWork }) {
				return true
			}
		}
	}
	return false
}

func number(value any) (float64, bool) {
	text, _ := value.(json.Number)
	x, err := text.Float64()
	return x, err == nil
}
