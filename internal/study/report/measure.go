package report

import (
	"cmp"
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

var (
	// sparseCounts are those that the search leaves out if they are 0.
	sparseCounts = []record.Measure{"cache_hits", "learnt", "pivots", "walk_moves"}
	// workersCounts are those that CP-SAT gives for one of its workers only.
	workersCounts = []record.Measure{"booleans", "branches", "conflicts", "propagations", "restarts"}
)

// amountOf returns a run's amount, if all of it was measured. A time is without start-up.
func amountOf(m record.Measure, rec *record.Record) (amount float64, present bool) {
	engine := solver.Engine(engineOf(rec))
	switch own := claimOf(rec); {
	case m == wallClock && own.believed:
		return own.seconds, true
	case m == wallClock:
		return rec.Net(), true
	case m.IsStat() && engine == solver.Portfolio: // its stats are those of whichever engine won the race
		return 0, false
	case engine == solver.CPSAT && slices.Contains(workersCounts, m) && hasSeveralWorkers(rec.Run.Settings):
		return 0, false
	}
	amount, present = m.Of(rec)
	return amount, present || engine == solver.Search && slices.Contains(sparseCounts, m)
}

// hasSeveralWorkers reads CP-SAT's two names for their number, in which 0 means one for each core.
func hasSeveralWorkers(settings map[string]any) bool {
	workers, named := number(settings["cpsat.num_workers"])
	formerly, namedFormerly := number(settings["cpsat.num_search_workers"])
	return (named || namedFormerly) && cmp.Or(workers, formerly) != 1
}

// engineOf names what counted a record's stats. A program and its variants count in their own way, unless its entry
// names an engine.
func engineOf(rec *record.Record) string {
	if engine, ok := rec.Run.Settings["engine"].(string); ok && (!rec.IsProgram() || rec.Run.Fingerprint != "") {
		return engine // older records of programs have an engine that did not run
	}
	if rec.IsProgram() {
		entry, _ := rec.Run.Settings["program"].(string)
		return record.JSON([]any{cmp.Or(entry, rec.Solver), rec.Run.Settings["command"]})
	}
	if slices.Contains(config.Engines, rec.Solver) {
		return rec.Solver
	}
	return string(solver.CPSAT)
}

// keepComparable keeps the solvers that have the measure for every answer, and for which it means the same.
func (r *Report) keepComparable() error {
	name := string(r.measure)
	if !r.measures[name] {
		return fmt.Errorf("--measure %s: no record has that; %s", name, Advice(name, r.measures))
	}
	r.putAside("Not compared, since the measure is missing from their records, or covers only part of the work: %s.",
		func(c *contender) bool {
			runs := runsOf(r.puzzles, c)
			return slices.ContainsFunc(runs, func(x *run) bool { return x.lacking && x.outcome.decided() }) ||
				!slices.ContainsFunc(runs, func(x *run) bool { return !x.lacking })
		})
	if len(r.solvers) == 0 {
		return fmt.Errorf("--measure %s: no solver has that for every answer, and the counts of the portfolio "+
			"or of several CP-SAT workers cover only part of the work; use wall", name)
	}
	r.keepOneEngine()
	return nil
}

// keepOneEngine keeps that of the first solver, if the figures rest on work, which each engine counts in its own way.
func (r *Report) keepOneEngine() {
	engines := r.solvers[0].engines
	other := func(c *contender) bool { return !maps.Equal(c.engines, engines) }
	if r.measure.IsStat() {
		r.putAside(`Not compared, since engines count work in different ways: %s. `+
			`To compare within another engine, put one of its solvers first with "pipscp report --solver".`, other)
	} else if slices.ContainsFunc(runsOf(r.puzzles, r.solvers...), func(x *run) bool { return x.ended[byWork] }) {
		r.putAside("Not compared, since the work limit ended some runs, and engines count work in different ways: %s. "+
			"To compare engines, give them a --time-limit in its place.", other)
	}
}

// putAside takes some solvers out of the report, with a sentence that has a place for their names.
func (r *Report) putAside(sentence string, unfit func(*contender) bool) {
	aside := slices.DeleteFunc(slices.Clone(r.solvers), func(c *contender) bool { return !unfit(c) })
	r.setAside.If(len(aside) > 0, sentence, namesOf(aside))
	r.solvers = slices.DeleteFunc(r.solvers, unfit)
}

func namesOf(solvers []*contender) string {
	var names []string
	for _, c := range solvers {
		names = append(names, c.name)
	}
	return strings.Join(names, ", ")
}

func number(value any) (float64, bool) {
	text, _ := value.(json.Number)
	x, err := text.Float64()
	return x, err == nil
}
