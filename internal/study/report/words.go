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
	case r.measure.IsTime() && r.limitText(byTime) == noLimit:
		charge = "the longest run"
	case r.measure.IsWork() && r.limitText(byWork) != noLimit:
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
	text.If(r.lowered, "The records have different limits, so all are judged under the least.")
	for i, name := range limitNames {
		text.If(r.limitText(i) != noLimit, "The %s limit is %s.", name, r.limitText(i))
	}
	text.If(has("PAR-2"), "PAR-2 is the mean, with an undecided or wrong puzzle at twice %s.", charge)
	text.If(several && has("speed-up"),
		"The speed-up is against %s: the geometric mean of the paired ratios, with a timeout at %s, "+
			"and ~ where its bootstrap interval does not exclude 1.", r.solvers[0].name, timeout)
	text.If(several && tables[0].name == "all", "The virtual best takes the best solver for each puzzle.")
	text.If(has("solvable"), "The solvable share has Wilson's 95%% interval.")
	text.If(has("solvable") && hasRange,
		"Where puzzles are undecided, the share is a range, from none of them to all, and its interval covers both ends.")
	for _, c := range r.solvers {
		text.If(c.noise > 0 && r.measure == wallClock, "Start-up is taken off the times of %s, and hides any below %s. "+
			"They count as that much, and in a ratio with them so do the other solver's.", c.name, display.Seconds(c.noise))
		text.If(c.encoding != "", "%s had the %s encoding.", c.name, c.encoding)
	}
	return strings.Join(text, " ")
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
	warnings.If(r.paused > 0, "The report leaves out %s whose time includes a pause.", prose.Count(r.paused, "run"))
	warnings.If(r.filter.lacking > 0,
		"The report leaves out %s without a parameter of --where.", prose.Count(r.filter.lacking, "record"))
	if names := r.reusedNames(); len(names) > 0 {
		warnings = append(warnings, fmt.Sprintf(
			"Names that stand for more than one puzzle: %d, such as %s. Each counts, even if a later one replaced it.",
			len(names), names[0]))
	}
	warnings = append(warnings, r.sweepWarnings()...)
	_, onTrust := r.claims()
	warnings = append(warnings, onTrust...)
	warnings.If(len(r.absent) > 0, "There is no record of %s.", strings.Join(r.absent, " or "))
	for i, c := range r.solvers {
		row := r.rows[i]
		warnings.If(row.counts[timedOut]*10 > n, "%s has many timeouts (%d of %d), so its figures rest on the limit.",
			c.name, row.counts[timedOut], n)
		warnings.If(len(c.overruled) > 0, "%s did not run with the %s that was asked for, which was overruled.",
			c.name, listed(c.overruled))
		runs := runsOf(r.puzzles, c)
		if k := slices.IndexFunc(runs, func(x *run) bool { return x.outcome == failed }); k >= 0 {
			warnings.If(row.counts[failed] > 0,
				"%s failed on %s, for instance so: %.300s", c.name, prose.Count(row.counts[failed], "puzzle"), runs[k].reason)
		}
		warnings.If(row.counts[unconfirmed] > 0,
			"%s calls %s infeasible, which counts as undecided while nothing confirms it. "+
				"Give --known the results of an engine without an extension, or for a program use compare --certify.",
			c.name, prose.Count(row.counts[unconfirmed], "puzzle"))
		warnings = append(warnings, r.clockWarnings(c, row)...)
	}
	machines, seeds := r.circumstances()
	warnings.If(r.measure.IsTime() && len(machines) > 1, "The records come from different machines: %s.", listed(machines))
	warnings.If(len(seeds) == 1, "Each puzzle was run with one seed only, so luck is not averaged out.")
	warnings.If(len(r.torn) > 0, "A torn line was left out of %s.", strings.Join(r.torn, ", "))
	return warnings
}

// circumstances returns the processors and the seeds of the runs that count.
func (r *Report) circumstances() (machines map[string]bool, seeds map[int32]bool) {
	machines, seeds = map[string]bool{}, map[int32]bool{}
	for _, x := range runsOf(r.puzzles, r.solvers...) {
		machines[x.machine], seeds[x.seed] = true, true
	}
	return machines, seeds
}

// clockWarnings lists how the clock and the machine bear on a solver's figures.
func (r *Report) clockWarnings(c *contender, all row) (warnings display.Notes) {
	var wall, cpu float64 // of the runs whose figures the wall clock bears on
	var stopped int
	for _, run := range runsOf(r.puzzles, c) {
		if run.cpu > 0 && (r.measure != cpuTime || run.ended[byTime]) {
			wall += run.seconds
			cpu += run.cpu
		}
		if run.ended[byTime] {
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
	warnings.If(all.median.exact && all.median.amount < 100e-6,
		"The times of %s are near the clock's grain and the scheduler's noise (median %s).",
		c.name, display.Seconds(all.median.amount))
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

func listed[K cmp.Ordered, V any](set map[K]V) string {
	var words []string
	for _, key := range slices.Sorted(maps.Keys(set)) {
		words = append(words, fmt.Sprint(key))
	}
	if len(words) > 20 {
		words = append(words[:20], "and more")
	}
	return strings.Join(words, ", ")
}

// setUp is what is needed to run it again.
func (r *Report) setUp() table {
	machines, seeds := r.circumstances()
	t := table{Title: "Set-up", Header: []string{"what", "value"}, Labels: 2, Rows: [][]string{
		{"processor", listed(machines)},
		{"time limit", r.limitText(byTime)},
		{"work limit", r.limitText(byWork)},
		{"seeds", listed(seeds)},
	}}
	if r.Command != "" {
		t.Rows = slices.Insert(t.Rows, 0, []string{"command", r.Command})
	}
	for _, c := range r.solvers {
		build := "pipscp " + c.made.Pipscp + " with OR-Tools " + c.made.ORTools
		if c.made.Fingerprint != "" {
			build += ", fingerprint " + c.made.Fingerprint
		}
		t.Rows = append(t.Rows, []string{c.name + " ran as", build})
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
		part := "not in its times"
		if c.noise > 0 && r.measure == cpuTime {
			part = "part of its CPU time"
		}
		if c.startUp > 0 {
			words = append(words, fmt.Sprintf("%s %s (%s)", c.name, display.Seconds(c.startUp), part))
		}
	}
	var sentences display.Notes
	sentences.If(words != nil && r.measure.IsTime(), "Process start-up: %s.", strings.Join(words, "; "))
	clocks, _ := r.claims()
	return strings.Join(append(sentences, clocks...), " ")
}

// wrongLines describes the first few wrong answers.
func (r *Report) wrongLines() display.Notes {
	const most = 20
	lines := display.Notes(slices.Clone(r.wrongs[:min(most, len(r.wrongs))]))
	lines.If(len(r.wrongs) > most, "and %d more", len(r.wrongs)-most)
	return lines
}
