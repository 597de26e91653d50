package report

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"pipscp/internal/store/record"
	"pipscp/internal/study/stats"
	"pipscp/internal/sys/display"
)

// verdict says what the table only implies: which solver leads, by how much, and where it does not.
func (r *Report) verdict() string {
	var text display.Notes
	text.If(r.filter.isOn(), "Filtered to %s: %d of %d records.", r.filter, r.filter.kept, r.filter.read)
	ranked := r.ranking(r.overall())
	if len(ranked) == 0 { // all are wrong somewhere
		ranked = []int{0}
	}
	leader := r.overall()[ranked[0]]
	text = append(text, fmt.Sprintf("%s decides %d of %d puzzles%s.",
		leader.solver, leader.decided(), len(r.puzzles), doubts(leader)))
	if len(ranked) > 1 && leader.decided() > 0 {
		text = append(text, r.lead(ranked[0], ranked[1])...)
		text = append(text, r.otherLeaders(ranked[0])...)
	}
	var liars []*contender
	for i, x := range r.overall() {
		if x.counts[wrong] > 0 && i != ranked[0] {
			liars = append(liars, r.solvers[i])
		}
	}
	text.If(liars != nil, "Not ranked, because of wrong answers: %s.", namesOf(liars))
	return strings.Join(slices.Concat(text, r.untuned(), r.setAside), " ")
}

// ranking lists the solvers that give no wrong answer, by their PAR-2 in some rows, of which each has one.
func (r *Report) ranking(rows []row) (solvers []int) {
	for i, x := range r.overall() {
		if x.counts[wrong] == 0 {
			solvers = append(solvers, i)
		}
	}
	slices.SortStableFunc(solvers, func(a, b int) int { return cmp.Compare(rows[a].par2, rows[b].par2) })
	return solvers
}

func doubts(x row) string {
	var words display.Notes
	words.If(x.counts[wrong] > 0, "is wrong on %d", x.counts[wrong])
	words.If(x.counts[unconfirmed] > 0, "calls %d more infeasible, which nothing confirms", x.counts[unconfirmed])
	if words == nil {
		return ""
	}
	return " (it " + strings.Join(words, ", and ") + ")"
}

// lead sets the solver with the lowest PAR-2 against the next. On a typical puzzle it may still be the slower.
func (r *Report) lead(first, second int) (text display.Notes) {
	leader, next := r.overall()[first], r.overall()[second]
	fewer := ""
	if n := leader.decided() - next.decided(); n > 0 {
		fewer = fmt.Sprintf(", which decides %d fewer", n)
	}
	text = append(text, fmt.Sprintf("It has the lowest PAR-2, and the next best is %s%s.", next.solver, fewer))
	better, worse := "is typically %s times faster", "is typically %s times slower"
	if !r.measure.IsTime() {
		better, worse = "typically does %s times less work", "typically does %s times more work"
	}
	ratio, phrase := speedUp(r.puzzles, second, first), better
	if ratio.Value < 1 {
		ratio, phrase = ratio.Inverse(), worse
	}
	text.If(ratio.Significant(), "%s %s than %s (95%% interval: %s).",
		leader.solver, fmt.Sprintf(phrase, stats.Digits(ratio.Value)), next.solver, ratio.Interval())
	text.If(!ratio.Significant() && ratio.Pairs > 0, "On a typical puzzle, no difference between them is shown.")
	return text
}

// otherLeaders names each kind of puzzle on which another solver leads.
func (r *Report) otherLeaders(leader int) (text display.Notes) {
	for _, v := range r.views {
		if v.by[0] != "kind" {
			continue
		}
		for rows := range slices.Chunk(v.rows, len(v.rows)/len(v.groups)) {
			first := rows[r.ranking(rows)[0]]
			text.If(first.par2 < rows[leader].par2, "On %s, %s has the lowest PAR-2.", first.name(), first.solver)
		}
	}
	return text
}

var settingsFile = regexp.MustCompile(`(?i)\.(ya?ml|json|toml)$`)

// untuned names each settings file that has nothing for a kind of puzzle, so that its row there is not taken for the
// result of a tuning. That shows in its having the settings of a bare engine, or of a solver that is no file.
func (r *Report) untuned() (text display.Notes) {
	for _, c := range r.solvers {
		for _, kind := range slices.Sorted(maps.Keys(r.limits)) {
			own := maps.Clone(c.settings[kind])
			twin := fmt.Sprint(cmp.Or(own["engine"], "cpsat"))
			maps.DeleteFunc(own, func(key string, _ any) bool { // compare gives most of these to every solver
				return key == "engine" || key == "memory_limit" || strings.HasPrefix(key, "ortools.")
			})
			i := slices.IndexFunc(r.solvers, func(other *contender) bool {
				return !settingsFile.MatchString(other.base) && record.JSON(other.settings[kind]) == record.JSON(c.settings[kind])
			})
			if i >= 0 {
				twin = r.solvers[i].name
			}
			text.If(settingsFile.MatchString(c.base) && (i >= 0 || len(own) == 0),
				"%s has nothing for %s beyond the settings of %s, so there the two are one solver.", c.name, kind, twin)
		}
	}
	return text
}
