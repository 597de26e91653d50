package report

import (
	"math"

	"pipscp/internal/store/record"
	"pipscp/internal/study/stats"
)

const virtualBest = "virtual best"

// A row is one solver on one group. Amounts are in its measure.
type row struct {
	group
	solver      string
	measure     record.Measure
	counts      [unconfirmed + 1]int
	par2, cpu   float64
	median, p95 quantile
	speedUp     *stats.Ratio // against the first solver, whose own row has none
	share       float64      // of the wins; NaN if there are none, and for the virtual best
}

func (r *Report) tabulate() {
	r.views = r.newViews()
	for _, v := range r.views {
		for _, g := range v.groups {
			for i := range r.solvers {
				v.rows = append(v.rows, r.rowOf(g, i))
			}
			if len(r.solvers) > 1 && !v.isSweep {
				v.rows = append(v.rows, r.rowOf(g, best))
			}
		}
	}
}

// overall returns the row of each solver on all puzzles.
func (r *Report) overall() []row { return r.views[0].rows[:len(r.solvers)] }

func (r *Report) rowOf(g group, solver int) row {
	x := row{group: g, solver: virtualBest, measure: r.measure, share: math.NaN()}
	if solver != best {
		x.solver, x.share = r.solvers[solver].name, shareOf(g.puzzles, solver)
	}
	if solver != 0 {
		x.speedUp = new(speedUp(g.puzzles, 0, solver))
	}
	n := float64(len(g.puzzles))
	for _, s := range g.puzzles {
		score := s.score(solver)
		x.counts[score.outcome]++
		x.par2 += score.par2 / n
		x.cpu += score.cpu / n
	}
	x.median, x.p95 = g.quantile(solver, 0.5), g.quantile(solver, 0.95)
	return x
}

func (x row) decided() int { return x.counts[solved] + x.counts[refuted] }

// speedUp says how many times as fast solver b is as a, on the puzzles that show which of them is faster.
func speedUp(puzzles []*subject, a, b int) stats.Ratio {
	var above, below []float64
	for _, s := range puzzles {
		first, second := s.score(a), s.score(b)
		x, xCounts := first.costBeside(second)
		y, yCounts := second.costBeside(first)
		if xCounts && yCounts {
			noise := max(first.noise, second.noise)
			above, below = append(above, max(x, noise)), append(below, max(y, noise))
		}
	}
	return stats.GeometricRatio(above, below)
}

// costBeside is what a score counts as in a ratio with another. A timeout counts as far as it got, which
// understates the difference, and not at all if it ended before the other had its answer.
func (x score) costBeside(other score) (cost float64, counts bool) {
	if x.outcome != timedOut {
		return x.cost, x.outcome.decided()
	}
	cost = min(x.bound, x.cost)
	return cost, other.outcome.decided() && cost >= other.cost
}

// shareOf returns the share of the decided puzzles on which a solver was the best. Ties are split.
// It is NaN if there are none.
func shareOf(puzzles []*subject, solver int) float64 {
	var wins, decided float64
	for _, s := range puzzles {
		top, ties := s.score(best), 0.0
		isBest := func(x score) bool { return x.outcome.decided() && x.par2 <= max(top.par2, x.noise, top.noise) }
		for _, x := range s.scores {
			if isBest(x) {
				ties++
			}
		}
		decided += min(ties, 1)
		if isBest(s.scores[solver]) {
			wins += 1 / ties
		}
	}
	return wins / decided
}
