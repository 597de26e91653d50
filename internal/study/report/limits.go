package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/display"
)

const (
	byTime = iota
	byWork
)

var limitNames = [...]string{byTime: record.ByTime, byWork: record.ByWork}

// amounts are the time and the work that a run used, or was allowed.
type amounts [len(limitNames)]float64

var unlimited = math.Inf(1)

func allowedBy(l record.Limits) amounts {
	return amounts{cmp.Or(l.Time, unlimited), cmp.Or(l.Work, unlimited)}
}

// hadMore reports whether x was allowed more of something that another run may have been short of.
func (x run) hadMore(other run) bool {
	return slices.ContainsFunc([]int{byTime, byWork}, func(i int) bool {
		return (other.ended[i] || other.gaveUp) && x.limits[i] > other.limits[i]
	})
}

// leastLimit returns the least limit of one sort that counts for some puzzles of one kind. A limit was lifted, and does
// not count, if a solver that had it has also run under a higher one, and no run that it ended is left.
func (r *Report) leastLimit(kind group, i int) float64 {
	lifted := map[float64]bool{}
	for _, c := range r.solvers {
		for low := range c.limits[kind.name()] {
			for high := range c.limits[kind.name()] {
				lifted[low[i]] = lifted[low[i]] || low[i] < high[i]
			}
		}
	}
	least, most := unlimited, 0.0
	for _, x := range runsOf(kind.puzzles, r.solvers...) {
		most = max(most, x.limits[i])
		if x.ended[i] || x.gaveUp || !lifted[x.limits[i]] {
			least = min(least, x.limits[i])
		}
	}
	return min(least, most)
}

// judge puts all runs on one kind of puzzle under the same limits.
func (r *Report) judge(given map[string]record.Limits) {
	for _, kind := range byKind(r.puzzles) {
		limits := amounts{r.leastLimit(kind, byTime), r.leastLimit(kind, byWork)}
		if given != nil {
			limits = allowedBy(given[kind.name()])
		}
		r.limits[kind.name()] = limits
		for _, x := range runsOf(kind.puzzles, r.solvers...) {
			r.lowered = r.lowered || given == nil && (x.limits[byTime] > limits[byTime] || x.limits[byWork] > limits[byWork])
			x.judge(limits, r.measure)
		}
	}
}

// judge makes a timeout of an answer that came after a limit, so that it does not beat a solver that stopped in time.
// A run's own limit does so only in its own measure, since nothing of the machine may get into a table of work.
func (x *run) judge(limits amounts, m record.Measure) {
	for i, measured := range []bool{byTime: m.IsTime(), byWork: m.IsWork()} {
		lower := limits[i] < x.limits[i]
		if x.used[i] <= limits[i] || !lower && !measured {
			continue
		}
		if x.outcome.decided() {
			x.outcome, x.ended[i] = timedOut, true
		}
		if lower {
			x.cpu = 0 // what it had used at the limit was not measured
		}
	}
	x.limits = limits
}

// limitText gives the limit of one sort, for each kind of puzzle if they differ.
func (r *Report) limitText(i int) string {
	var texts, each []string
	for _, kind := range slices.Sorted(maps.Keys(r.limits)) {
		text := fmt.Sprint(r.limits[kind][i])
		if r.limits[kind][i] == unlimited {
			text = noLimit
		} else if i == byTime {
			text = display.Seconds(r.limits[kind][i])
		}
		texts, each = append(texts, text), append(each, text+" for "+kind)
	}
	if len(slices.Compact(texts)) == 1 {
		return texts[0]
	}
	return strings.Join(each, " and ")
}

const noLimit = "none"
