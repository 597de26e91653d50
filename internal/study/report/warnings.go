package report

import (
	"fmt"
	"slices"
	"strings"

	"pipscp/internal/prose"
	"pipscp/internal/sys/display"
)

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
	var unsure display.Notes
	for i, c := range r.solvers {
		row := r.overall()[i]
		warnings.If(row.counts[timedOut]*10 > n, "%s has many timeouts (%d of %d), so its figures rest on the limit.",
			c.name, row.counts[timedOut], n)
		warnings.If(len(c.overruled) > 0, "%s did not run with the %s that was asked for, which was overruled.",
			c.name, listed(c.overruled))
		runs := runsOf(r.puzzles, c)
		if k := slices.IndexFunc(runs, func(x *run) bool { return x.outcome == failed }); k >= 0 {
			warnings.If(row.counts[failed] > 0,
				"%s failed on %s, for instance so: %.300s", c.name, prose.Count(row.counts[failed], "puzzle"), runs[k].reason)
		}
		unsure.If(row.counts[unconfirmed] > 0, "%d of %s", row.counts[unconfirmed], c.name)
		warnings = append(warnings, r.clockWarnings(c, row)...)
	}
	warnings.If(unsure != nil, `An answer "infeasible" that nothing confirms counts as undecided: %s. `+
		"Give --known the results of an engine without an extension, or for a program use compare --certify.",
		strings.Join(unsure, ", "))
	machines, seeds := r.circumstances()
	warnings.If(r.measure.IsTime() && len(machines) > 1, "The records come from different machines: %s.", listed(machines))
	warnings.If(len(seeds) == 1, "Each puzzle was run with one seed only, so luck is not averaged out.")
	warnings.If(len(r.torn) > 0, "A torn line was left out of %s.", strings.Join(r.torn, ", "))
	return warnings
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

// wrongLines describes the first few wrong answers.
func (r *Report) wrongLines() display.Notes {
	const most = 20
	lines := display.Notes(slices.Clone(r.wrongs[:min(most, len(r.wrongs))]))
	lines.If(len(r.wrongs) > most, "and %d more", len(r.wrongs)-most)
	return lines
}
