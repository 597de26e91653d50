package report

import (
	"cmp"
	"math"
	"slices"

	"pipscp/internal/store/record"
)

type outcome uint8

// The first four outcomes are in the order of [record.Statuses].
const (
	solved outcome = iota
	refuted
	timedOut
	failed
	wrong
	unconfirmed // a program says infeasible, and nothing else does
)

func (o outcome) decided() bool { return o <= refuted }

// A score is how one solver did on one puzzle: its median run, or wrong if any run was.
type score struct {
	outcome outcome
	bound   float64 // the amount in the report's measure; if it was not decided, the least that it can be
	cost    float64 // the amount, raised to where it has a logarithm, or the charge if it was not decided
	par2    float64 // the amount, or twice the charge
	noise   float64 // in a ratio, neither side counts for less
	cpu     float64 // the mean over the runs, or unmeasured if one has none
}

// unmeasured is the bound of a run that says nothing of what an answer takes, as when it failed. It ranks last.
var unmeasured = math.Inf(1)

// A tariff turns runs into scores.
type tariff struct {
	measure record.Measure
	least   float64 // stands in for zero
	most    float64 // stands in for the limit of runs that had none in this measure
}

func runsOf(puzzles []*subject, solvers ...*contender) (runs []*run) {
	for _, s := range puzzles {
		for _, c := range solvers {
			runs = append(runs, s.runs[c]...)
		}
	}
	return runs
}

func (r *Report) score() {
	t := tariff{measure: r.measure, least: r.measure.Floor()}
	for _, run := range runsOf(r.puzzles, r.solvers...) {
		if run.amount != math.Trunc(run.amount) { // a stat of a program need not be a count
			t.least = record.Shortest
		}
		// How much work an undecided run got through can depend on the machine.
		if r.measure.IsTime() || run.outcome.decided() {
			t.most = max(t.most, run.amount)
		}
	}
	t.most, r.least = max(t.most, t.least), t.least
	for _, s := range r.puzzles {
		for _, c := range r.solvers {
			s.scores = append(s.scores, t.median(s.runs[c]))
		}
	}
}

func (t tariff) median(runs []*run) score {
	anyWrong := slices.ContainsFunc(runs, func(r *run) bool { return r.outcome == wrong })
	each := make([]score, len(runs))
	bounds := make([]float64, len(runs))
	var cpu float64
	for i, r := range runs {
		if anyWrong {
			r.outcome = wrong
		}
		each[i] = t.score(*r)
		bounds[i] = each[i].bound
		cpu += cmp.Or(r.cpu, unmeasured)
	}
	slices.SortFunc(each, func(a, b score) int {
		return cmp.Or(cmp.Compare(a.par2, b.par2), cmp.Compare(a.outcome, b.outcome))
	})
	median := each[len(each)/2]
	if !median.outcome.decided() {
		slices.Sort(bounds)
		median.bound = bounds[len(bounds)/2]
	}
	median.cpu = cpu / float64(len(runs))
	return median
}

func (t tariff) score(r run) score {
	if r.outcome.decided() {
		return score{outcome: r.outcome, bound: r.amount, cost: max(r.amount, t.least), par2: r.amount, noise: r.noise}
	}
	limit := t.measure.Limit(r.limits[byTime], r.limits[byWork])
	if limit == unlimited {
		limit = 0
	}
	charge := cmp.Or(limit, t.most)
	x := score{outcome: r.outcome, bound: unmeasured, cost: charge, par2: 2 * charge, noise: r.noise}
	// A run can end well short of its limit: when it is starved, gives up or meets another limit.
	if r.outcome == timedOut && (limit > 0 || t.measure.IsTime()) {
		x.bound = min(r.amount, charge)
	}
	return x
}

// best stands for the virtual best solver, which always picks the right one.
const best = -1

// score returns that of the solver with this place in the report.
func (s *subject) score(solver int) score {
	if solver != best {
		return s.scores[solver]
	}
	top := slices.MinFunc(s.scores, func(a, b score) int {
		return cmp.Or(cmp.Compare(max(a.outcome, refuted), max(b.outcome, refuted)), cmp.Compare(a.par2, b.par2))
	})
	for _, x := range s.scores {
		if !top.outcome.decided() {
			top.bound = min(top.bound, x.bound)
		}
	}
	return top
}
