package report

import (
	"math"
	"slices"

	"pipscp/internal/store/record"
	"pipscp/internal/study/stats"
)

// A quantile says as much as the runs measured.
type quantile struct {
	amount float64 // exact, or else a lower bound, or NaN if there is none
	exact  bool
	lost   bool // in the noise of start-up, so that the amount is an upper bound
}

// quantile is exact if it stays the same wherever above their bounds the undecided puzzles lie.
func (g group) quantile(solver int, q float64) quantile {
	var least, most []float64
	var noise float64
	for _, s := range g.puzzles {
		x := s.score(solver)
		noise = max(noise, x.noise)
		least = append(least, x.bound)
		if x.outcome.decided() {
			most = append(most, x.bound)
		} else {
			most = append(most, unmeasured)
		}
	}
	slices.Sort(least)
	slices.Sort(most)
	low, high := stats.Quantile(least, q), stats.Quantile(most, q)
	exact := low == high
	if math.IsInf(low, 0) || low == 0 && !exact {
		return quantile{amount: math.NaN()}
	}
	return quantile{low, exact, exact && noise > 0 && low <= noise}
}

func (q quantile) text(m record.Measure) string {
	switch {
	case q.lost:
		return "<" + amountText(m, q.amount)
	case q.exact:
		return amountText(m, q.amount)
	case math.IsNaN(q.amount):
		return "open"
	}
	return ">" + amountText(m, q.amount)
}

// bound says which sort of bound the amount is, if any.
func (q quantile) bound() string {
	switch {
	case q.lost:
		return "upper"
	case q.exact || math.IsNaN(q.amount):
		return ""
	}
	return "lower"
}
