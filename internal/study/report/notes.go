package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pipscp/internal/store/record"
	"pipscp/internal/study/table"
	"pipscp/internal/sys/display"
)

// note says how to read some tables, and leaves out what they do not have.
func (r *Report) note(tables ...table.Table) string {
	has := func(text string) bool {
		return slices.ContainsFunc(tables, func(t table.Table) bool {
			return slices.Contains(t.Header, text) || t.Rows[len(t.Rows)-1][0] == text
		})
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
	var text display.Notes
	text.If(r.filter.ofPuzzles() != "", "Only puzzles with %s count.", r.filter.ofPuzzles())
	text.If(!has("solver"), "The solver is %s.", r.solvers[0].name)
	text = append(text, "The measure is "+nameOf(r.measure)+". Each puzzle counts once, by its median run.")
	text.If(r.lowered, "The records have different limits, so all are judged under the least.")
	for i, name := range limitNames {
		text.If(r.limitText(i) != noLimit, "The %s limit is %s.", name, r.limitText(i))
	}
	text.If(has("PAR-2"), "PAR-2 is the mean, with an undecided or wrong puzzle at twice %s.", charge)
	text.If(len(r.solvers) > 1 && has("speed-up"),
		"The speed-up is against %s: the geometric mean of the paired ratios, with a timeout at %s, "+
			"and ~ where its bootstrap interval does not exclude 1.", r.solvers[0].name, timeout)
	text.If(has(virtualBest), "The virtual best takes the best solver for each puzzle.")
	text.If(has("solvable"), "The solvable share has Wilson's 95%% interval.")
	text.If(has("solvable") && r.views[0].groups[0].solvability().undecided > 0,
		"Where puzzles are undecided, the share is a range, from none of them to all, and its interval covers both ends.")
	for _, c := range r.solvers {
		text.If(c.noise > 0 && r.measure == wallClock, "Start-up is taken off the times of %s, and hides any below %s. "+
			"They count as that much, and in a ratio with them so do the other solver's.", c.name, display.Seconds(c.noise))
		text.If(c.encoding != "", "%s had the %s encoding.", c.name, c.encoding)
	}
	return strings.Join(text, " ")
}

// pageNote adds to the note what the author of a paper needs and its reader does not: what each label stands for,
// the time that a fresh process takes for a trivial puzzle, and whose clock counts.
func (r *Report) pageNote(tables []table.Table) string {
	text := display.Notes{r.note(tables...)}
	var startUps display.Notes
	for _, c := range r.solvers {
		text.If(c.unlabelled != "", "%s stands for %s.", c.name, c.unlabelled)
		part := "not in its times"
		if c.noise > 0 && r.measure == cpuTime {
			part = "part of its CPU time"
		}
		startUps.If(c.startUp > 0, "%s %s (%s)", c.name, display.Seconds(c.startUp), part)
	}
	text.If(startUps != nil && r.measure.IsTime(), "Process start-up: %s.", strings.Join(startUps, "; "))
	clocks, _ := r.claims()
	return strings.Join(append(text, clocks...), " ")
}

// setUp is what is needed to run the study again. Without the machine and the command, a table of work is the same
// wherever it was made.
func (r *Report) setUp(withMachine bool) table.Table {
	machines, seeds := r.circumstances()
	t := table.Table{Title: "Set-up", Header: []string{"what", "value"}, Labels: 2}
	add := func(what, value string) { t.Rows = append(t.Rows, []string{what, value}) }
	if withMachine && r.Command != "" {
		add("command", r.Command)
	}
	if withMachine {
		add("processor", listed(machines))
	}
	add("time limit", r.limitText(byTime))
	add("work limit", r.limitText(byWork))
	add("seeds", listed(seeds))
	for _, c := range r.solvers {
		build := "pipscp " + c.made.Pipscp + " with OR-Tools " + c.made.ORTools
		if c.made.Fingerprint != "" {
			build += ", fingerprint " + c.made.Fingerprint
		}
		add(c.name+" ran as", build)
		for _, kind := range slices.Sorted(maps.Keys(c.settings)) {
			text := "the default settings"
			if len(c.settings[kind]) > 0 {
				text = record.JSON(c.settings[kind])
			}
			add(c.name+" on "+kind, text)
		}
	}
	return t
}

// circumstances returns the processors and the seeds of the runs that count.
func (r *Report) circumstances() (machines map[string]bool, seeds map[int32]bool) {
	machines, seeds = map[string]bool{}, map[int32]bool{}
	for _, x := range runsOf(r.puzzles, r.solvers...) {
		machines[x.machine], seeds[x.seed] = true, true
	}
	return machines, seeds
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
