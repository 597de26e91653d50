package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pipscp/internal/progress"
	"pipscp/internal/record"
	"pipscp/internal/stats"
)

func (r *Report) pairRatio(a, b int) stats.Ratio {
	return speedUp(r.puzzles, func(s *subject) score { return s.scores[a] }, func(s *subject) score { return s.scores[b] })
}

func (r row) decided() int { return r.counts[solved] + r.counts[refuted] }

// verdict sets the two solvers with the best PAR-2 against each other, those with wrong answers last.
func (r *Report) verdict() string {
	ranks := make([]int, len(r.solvers))
	for i := range ranks {
		ranks[i] = i
	}
	slices.SortStableFunc(ranks, func(a, b int) int {
		return cmp.Or(min(r.rows[a].counts[wrong], 1)-min(r.rows[b].counts[wrong], 1), cmp.Compare(r.rows[a].par2, r.rows[b].par2))
	})
	first, n := r.rows[ranks[0]], len(r.puzzles)
	if len(ranks) == 1 {
		return fmt.Sprintf("%s decides %d of %d puzzles, with a PAR-2 time of %s.", first.solver, first.decided(), n, progress.Seconds(first.par2))
	}
	second, ratio := r.rows[ranks[1]], r.pairRatio(ranks[1], ranks[0])
	speed := "no difference in speed is shown"
	if ratio.Significant() {
		speed = fmt.Sprintf("%s is typically %s times as fast (95%% interval: %s)", first.solver, stats.Digits(ratio.Value), ratio.Interval())
	}
	if second.counts[wrong] > 0 {
		speed = fmt.Sprintf("%s is wrong on %d", second.solver, second.counts[wrong])
	}
	if len(ranks) > 2 {
		second.solver = "the runner-up, " + second.solver + ","
	}
	return fmt.Sprintf("%s decides %d of %d puzzles and %s decides %d; %s.", first.solver, first.decided(), n, second.solver, second.decided(), speed)
}

// legend says how to read the tables.
func (r *Report) legend() string {
	return "Each puzzle counts once, by its median run. PAR-2 is the mean time, with an undecided or wrong run at twice the limit. " +
		"The speed-up is against " + r.solvers[0].name + ": the geometric mean of the paired ratios, with a timeout at the limit, " +
		"and ~ where its bootstrap interval does not exclude 1. The virtual best takes the best solver for each puzzle."
}

// warnings lists what weakens the result.
func (r *Report) warnings() (warnings []string) {
	warn := func(holds bool, format string, args ...any) {
		if holds {
			warnings = append(warnings, fmt.Sprintf(format, args...))
		}
	}
	n, distinct := len(r.puzzles), map[string]bool{}
	for _, s := range r.puzzles {
		distinct[s.id] = true
	}
	warn(n < 30, "There are few puzzles (%d), so the intervals are wide and may not hold for others.", n)
	warn(len(distinct) < n*9/10, "Only %d of the puzzles are distinct, so the intervals are too narrow.", len(distinct))
	warn(r.leftOut > 0, "%d more puzzles are left out, since not every solver ran them.", r.leftOut)
	warn(len(r.unwanted) > 0,
		"%d more puzzles have records but are left out, since they were changed, deleted or not named this time.",
		len(r.unwanted))
	if names := r.reusedNames(); len(names) > 0 {
		warnings = append(warnings, fmt.Sprintf(
			"%d names, such as %s, stand for more than one puzzle. Each counts, even if a later one replaced it.",
			len(names), names[0]))
	}
	warn(r.undone > 0, "%d answers are replaced by later records that decide nothing, since the last record counts.", r.undone)
	warn(len(r.absent) > 0, "There is no record of %s.", strings.Join(r.absent, " or "))
	for i, c := range r.solvers {
		row, doubted := r.rows[i], r.unconfirmed(i)
		warn(row.counts[timedOut]*10 > n, "%s has many timeouts (%d of %d), so its times are lower bounds and its PAR-2 rests on the limit.", c.name, row.counts[timedOut], n)
		warn(!c.isProgram() && len(c.defaults) > 1,
			"The records of %s come from releases with different defaults (%s), so its figures mix different solvers.",
			c.name, listed(c.defaults))
		warn(row.counts[failed] > 0, "%s failed on %d puzzles, for instance so: %s", c.name, row.counts[failed], c.failure)
		warn(row.median < 100e-6, "The times of %s are near the clock's grain and the scheduler's noise (median %s).", c.name, progress.Seconds(row.median))
		warn(c.isProgram() && c.startUp > row.median/4, "Starting %s takes %s, which is much of its median time and is not taken off.", c.name, progress.Seconds(c.startUp))
		warn(c.isProgram() && doubted > 0, "%s calls %d puzzles infeasible that no other solver decided, so nothing confirms that.", c.name, doubted)
	}
	warn(len(r.machines) > 1, "The records come from different machines: %s.", listed(r.machines))
	warn(len(r.versions) > 1, "The records come from different versions: %s.", listed(r.versions))
	warn(len(r.limits) > 1, "The runs had different time limits: %s.", r.limitsText())
	warn(len(r.seeds) == 1, "Each puzzle was run with one seed only, so luck is not averaged out.")
	warn(len(r.torn) > 0, "A torn line was left out of %s.", strings.Join(r.torn, ", "))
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

func (r *Report) unconfirmed(solver int) (n int) {
	for _, s := range r.puzzles {
		others := slices.Delete(slices.Clone(s.scores), solver, solver+1)
		if s.scores[solver].outcome == refuted && !slices.ContainsFunc(others, func(x score) bool { return x.outcome.decided() }) {
			n++
		}
	}
	return n
}

func (c *contender) isProgram() bool {
	for _, settings := range c.settings {
		if settings["command"] != nil {
			return true
		}
	}
	return false
}

func listed[K cmp.Ordered](set map[K]bool) string {
	var words []string
	for _, key := range slices.Sorted(maps.Keys(set)) {
		words = append(words, fmt.Sprint(key))
	}
	if len(words) > 12 {
		words = append(words[:12], "and more")
	}
	return strings.Join(words, ", ")
}

func (r *Report) limitsText() string {
	words := map[string]bool{}
	for limit := range r.limits {
		if limit == 0 {
			words["none"] = true
		} else {
			words[progress.Seconds(limit)] = true
		}
	}
	return listed(words)
}

// setUp is what is needed to run it again.
func (r *Report) setUp() table {
	t := table{Title: "Set-up", Header: []string{"what", "value"}, Labels: 2, Rows: [][]string{
		{"versions", listed(r.versions)}, {"processor", listed(r.machines)}, {"time limit", r.limitsText()}, {"seeds", listed(r.seeds)},
	}}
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

// startUps states the time that a fresh process needs for a trivial puzzle.
func (r *Report) startUps() string {
	var words []string
	for _, c := range r.solvers {
		if part := "not in its times"; c.startUp > 0 {
			if c.isProgram() {
				part = "part of each of its times"
			}
			words = append(words, fmt.Sprintf("%s %s (%s)", c.name, progress.Seconds(c.startUp), part))
		}
	}
	if words == nil {
		return ""
	}
	return "Process start-up: " + strings.Join(words, "; ") + "."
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
