package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pipscp/internal/prose"
	"pipscp/internal/store/record"
	"pipscp/internal/study/stats"
	"pipscp/internal/sys/display"
)

func (r *Report) pairRatio(a, b int) stats.Ratio {
	return speedUp(r.puzzles, func(s *subject) score { return s.scores[a] }, func(s *subject) score { return s.scores[b] })
}

func (r row) decided() int { return r.counts[solved] + r.counts[refuted] }

// legend says how to read some tables, and leaves out what they do not have.
func (r *Report) legend(tables ...table) string {
	has := func(header string) bool {
		return slices.ContainsFunc(tables, func(t table) bool { return slices.Contains(t.Header, header) })
	}
	charge, timeout := "the limit", "what it had used"
	switch {
	case r.measure.IsWork() && !r.workLimits[0]:
		charge = "the work limit"
	case !r.measure.IsTime():
		charge = "the most that any decided run needed"
		timeout = charge
	}
	several := len(r.solvers) > 1
	hasRange := slices.ContainsFunc(r.rows, func(x row) bool { return x.values != nil && x.solvability().undecided > 0 })
	var text display.Notes
	text.If(r.filter.isOn(), "Only puzzles with %s count.", r.filter)
	text.If(!has("solver"), "The solver is %s.", r.solvers[0].name)
	text = append(text, "The measure is "+nameOf(r.measure)+". Each puzzle counts once, by its median run.")
	text.If(has("PAR-2"), "PAR-2 is the mean, with an undecided or wrong puzzle at twice %s.", charge)
	text.If(several && has("speed-up"),
		"The speed-up is against %s: the geometric mean of the paired ratios, with a timeout at %s, "+
			"and ~ where its bootstrap interval does not exclude 1.", r.solvers[0].name, timeout)
	text.If(several && tables[0].name == "all", "The virtual best takes the best solver for each puzzle.")
	text.If(has("solvable"), "The solvable share has Wilson's 95%% interval.")
	text.If(has("solvable") && hasRange,
		"Where puzzles are undecided, the share is a range, from none of them to all, and its interval covers both ends.")
	encodings, _ := r.encodings()
	return strings.Join(text, " ") + encodings
}

// warnings lists what weakens the result.
func (r *Report) warnings() (warnings display.Notes) {
	n := len(r.puzzles)
	warnings.If(n < 30, "There are few puzzles (%d), so the intervals are wide and may not hold for others.", n)
	if len(r.copies) > 0 {
		warnings = append(warnings, fmt.Sprintf(
			"Copies of other puzzles: %d, such as %s. Each puzzle counts once, with the runs of its copies as repeats.",
			len(r.copies), r.copies[0]))
	}
	warnings.If(r.leftOut > 0, "The report leaves out %s that not every solver ran.", prose.Count(r.leftOut, "puzzle"))
	warnings.If(len(r.unwanted) > 0,
		"The report leaves out the records of %s: changed, deleted or not named this time.",
		prose.Count(len(r.unwanted), "puzzle"))
	warnings.If(r.filter.lacking > 0,
		"The report leaves out %s without a parameter of --where.", prose.Count(r.filter.lacking, "record"))
	if names := r.reusedNames(); len(names) > 0 {
		warnings = append(warnings, fmt.Sprintf(
			"Names that stand for more than one puzzle: %d, such as %s. Each counts, even if a later one replaced it.",
			len(names), names[0]))
	}
	warnings = append(warnings, r.sweepWarnings()...)
	warnings = append(warnings, r.claimWarnings()...)
	_, unequal := r.encodings()
	warnings = append(warnings, unequal...)
	warnings.If(r.undone > 0,
		"Later records that decide nothing replace %s, since the last record counts.", prose.Count(r.undone, "answer"))
	warnings.If(len(r.absent) > 0, "There is no record of %s.", strings.Join(r.absent, " or "))
	for i, c := range r.solvers {
		row := r.rows[i]
		warnings.If(row.counts[timedOut]*10 > n, "%s has many timeouts (%d of %d), so its figures rest on the limit.",
			c.name, row.counts[timedOut], n)
		warnings.If(len(c.overruled) > 0, "%s did not run with the %s that was asked for, which was overruled.",
			c.name, listed(c.overruled))
		warnings.If(!c.isProgram() && len(c.defaults) > 1,
			"The records of %s come from releases with different defaults (%s), so its figures mix different solvers.",
			c.name, listed(c.defaults))
		warnings.If(row.counts[failed] > 0,
			"%s failed on %s, for instance so: %s", c.name, prose.Count(row.counts[failed], "puzzle"), c.failure)
		warnings.If(row.counts[unconfirmed] > 0,
			"%s calls %s infeasible, which counts as undecided while nothing confirms it. "+
				"Give --known the results of an engine, or use compare --certify.",
			c.name, prose.Count(row.counts[unconfirmed], "puzzle"))
		warnings = append(warnings, r.clockWarnings(c, row)...)
	}
	warnings.If(r.measure.IsTime() && len(r.machines) > 1,
		"The records come from different machines: %s.", listed(r.machines))
	warnings.If(len(r.workLimits) > 1, "The runs had different work limits: %s.", listed(r.workLimits))
	warnings.If(len(r.versions) > 1, "The records come from different versions: %s.", listed(r.versions))
	warnings.If(len(r.limits) > 1, "The runs had different time limits: %s.", r.limitsText())
	warnings.If(len(r.seeds) == 1, "Each puzzle was run with one seed only, so luck is not averaged out.")
	warnings.If(len(r.torn) > 0, "A torn line was left out of %s.", strings.Join(r.torn, ", "))
	return warnings
}

// clockWarnings lists how the clock and the machine bear on a solver's figures.
func (r *Report) clockWarnings(c *contender, all row) (warnings display.Notes) {
	var wall, cpu float64 // of the runs whose figures the wall clock bears on
	var stopped int
	for _, run := range r.runsOf(c) {
		if run.cpu > 0 && (r.measure != cpuTime || run.byClock || run.limit > 0 && run.seconds > run.limit) {
			wall += run.seconds
			cpu += run.cpu
		}
		if run.byClock {
			stopped++
		}
	}
	if !r.measure.IsTime() {
		warnings.If(stopped > 0, "The time limit ended %s of %s, so another machine may give another table. "+
			"Use --work-limit and no time limit.", prose.Count(stopped, "run"), c.name)
		return warnings
	}
	const busy, noise = 1.5, 0.05 // a factor, and seconds
	warnings.If(r.measure != cpuTime && wall > busy*cpu+noise,
		"The runs of %s took %.1f times as much wall as CPU time, so the machine was busy or the solver waited. "+
			"Run it again on a quiet machine, or use --measure cpu.", c.name, wall/cpu)
	warnings.If(r.measure == cpuTime && wall > busy*cpu+noise,
		"The runs of %s that met the time limit took %.1f times as much wall as CPU time, so the machine was busy "+
			"or the solver waited. The limit is on the wall clock, so its timeouts and PAR-2 may be too high. "+
			"Run it again on a quiet machine.", c.name, wall/cpu)
	if !all.median.exact {
		return warnings
	}
	warnings.If(all.median.amount < 100e-6,
		"The times of %s are near the clock's grain and the scheduler's noise (median %s).",
		c.name, display.Seconds(all.median.amount))
	warnings.If(!r.net && c.isProgram() && !c.staysAlive() && c.startUp > all.median.amount/4,
		"Starting %s takes %s, which is much of its median time and is not taken off. --measure net does that.",
		c.name, display.Seconds(c.startUp))
	return warnings
}

// reusedNames lists the names that have records of several contents. The puzzles are sorted by name.
func (r *Report) reusedNames() (names []string) {
	for i, s := range r.puzzles[1:] {
		if s.name == r.puzzles[i].name {
			names = append(names, s.name)
		}
	}
	return slices.Compact(names)
}

func isProgram(settings map[string]any) bool { return settings["command"] != nil }

func (c *contender) isProgram() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(c.settings)), isProgram)
}

func listed[K cmp.Ordered](set map[K]bool) string {
	var words []string
	for _, key := range slices.Sorted(maps.Keys(set)) {
		words = append(words, fmt.Sprint(key))
	}
	if len(words) > 20 {
		words = append(words[:20], "and more")
	}
	return strings.Join(words, ", ")
}

func (r *Report) limitsText() string {
	words := map[string]bool{}
	for limit := range r.limits {
		if limit == 0 {
			words["none"] = true
		} else {
			words[display.Seconds(limit)] = true
		}
	}
	return listed(words)
}

// setUp is what is needed to run it again.
func (r *Report) setUp() table {
	t := table{Title: "Set-up", Header: []string{"what", "value"}, Labels: 2, Rows: [][]string{
		{"versions", listed(r.versions)},
		{"processor", listed(r.machines)},
		{"time limit", r.limitsText()},
		{"seeds", listed(r.seeds)},
	}}
	if len(r.workLimits) > 1 || !r.workLimits[0] {
		t.Rows = append(t.Rows, []string{"work limit", listed(r.workLimits)})
	}
	if r.Command != "" {
		t.Rows = slices.Insert(t.Rows, 0, []string{"command", r.Command})
	}
	for _, c := range r.solvers {
		for _, kind := range slices.Sorted(maps.Keys(c.settings)) {
			text := "the default settings"
			if len(c.settings[kind]) > 0 {
				text = record.JSON(c.settings[kind])
			}
			t.Rows = append(t.Rows, []string{c.name + " on " + kind, text})
		}
	}
	return t
}

// portableSetUp leaves out where a comparison of work was run, so that a busy machine gives the same tables.
func (r *Report) portableSetUp() table {
	t := r.setUp()
	if !r.measure.IsTime() {
		t.Rows = slices.DeleteFunc(t.Rows, func(row []string) bool {
			return row[0] == "command" || row[0] == "processor"
		})
	}
	return t
}

// startUps states the time that a fresh process needs for a trivial puzzle, and whose clock counts.
func (r *Report) startUps() string {
	var words []string
	for _, c := range r.solvers {
		if part := "not in its times"; c.startUp > 0 {
			if c.isProgram() && !c.staysAlive() {
				part = "part of each of its times"
				if r.net {
					part = "taken off each of its times, down to 1 ms"
				}
			}
			words = append(words, fmt.Sprintf("%s %s (%s)", c.name, display.Seconds(c.startUp), part))
		}
	}
	var sentences display.Notes
	sentences.If(words != nil && r.measure.IsTime(), "Process start-up: %s.", strings.Join(words, "; "))
	return strings.Join(append(sentences, r.clocks()...), " ")
}

// wrongLines describes the first few wrong answers.
func (r *Report) wrongLines() (lines []string) {
	const most = 20
	for _, w := range r.wrongs[:min(most, len(r.wrongs))] {
		lines = append(lines, fmt.Sprintf("%s on %s: %s", w.Solver, w.Puzzle, w.Reason))
	}
	if len(r.wrongs) > most {
		lines = append(lines, fmt.Sprintf("and %d more", len(r.wrongs)-most))
	}
	return lines
}
