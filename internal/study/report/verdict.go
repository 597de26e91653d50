package report

import (
	"fmt"
	"strings"

	"pipscp/internal/study/stats"
	"pipscp/internal/sys/display"
)

// verdict sets every solver against the first.
func (r *Report) verdict() string {
	first := r.rows[0]
	cost := amountText(r.measure, first.par2)
	if r.measure != wallClock {
		cost += " in " + nameOf(r.measure)
	}
	var sentences display.Notes
	sentences.If(r.filter.isOn(), "Filtered to %s: %d of %d records.", r.filter, r.filter.kept, r.filter.read)
	sentences = append(sentences, fmt.Sprintf("%s decides %d of %d puzzles%s, with a PAR-2 of %s.",
		first.solver, first.decided(), len(r.puzzles), doubts(first), cost))
	for _, other := range r.rows[1:len(r.solvers)] {
		sentences = append(sentences,
			fmt.Sprintf("%s decides %d%s%s.", other.solver, other.decided(), doubts(other), r.against(first, other)))
	}
	return strings.Join(append(sentences, r.setAside...), " ")
}

func doubts(r row) string {
	var words display.Notes
	words.If(r.counts[wrong] > 0, "is wrong on %d", r.counts[wrong])
	words.If(r.counts[unconfirmed] > 0, "calls %d more infeasible, which nothing confirms", r.counts[unconfirmed])
	if words == nil {
		return ""
	}
	return " (it " + strings.Join(words, ", and ") + ")"
}

// against ends the sentence on a solver. The speed of one that gives wrong answers is worth no words.
func (r *Report) against(first, other row) string {
	ratio := *other.speedUp
	if first.counts[wrong]+other.counts[wrong] > 0 || ratio.Pairs == 0 {
		return ""
	}
	better, worse := "is typically %s times faster than %s", "is typically %s times slower than %s"
	if !r.measure.IsTime() {
		better, worse = "typically does %s times less work than %s", "typically does %s times more work than %s"
	}
	phrase := better
	switch {
	case !ratio.Significant():
		return ", and no difference from " + first.solver + " is shown"
	case ratio.Value < 1:
		phrase, ratio = worse, ratio.Inverse()
	}
	phrase = fmt.Sprintf(phrase, stats.Digits(ratio.Value), first.solver)
	return fmt.Sprintf(", and %s (95%% interval: %s)", phrase, ratio.Interval())
}
