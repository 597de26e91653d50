package shortage

import (
	"math"
	"slices"

	"pipscp/internal/engine/lp"
	"pipscp/internal/row"
)

// weights has a weight for each pip. None is below 0, so the cells that an argument leaves out can only add to the
// need.
type weights []int

const (
	mostWeightings = 20_000 // of one sort
	mostPoints     = 12     // for one half
)

// weigh gives a weight to each pip that the box has.
func (f *finder) weigh(weight func(pip int) int) weights {
	w := make(weights, len(f.halves))
	for pip, n := range f.halves {
		if n > 0 {
			w[pip] = weight(pip)
		}
	}
	return w
}

// runs returns the weightings that count the halves from some pip up, or below it.
func (f *finder) runs() (all []weights) {
	for edge := 1; edge < len(f.halves); edge++ {
		all = append(all,
			f.weigh(func(pip int) int { return min(pip/edge, 1) }),
			f.weigh(func(pip int) int { return 1 - min(pip/edge, 1) }))
	}
	return all
}

// slopes returns the weightings that count the pips of each half, or what it lacks of the highest pip.
func (f *finder) slopes() []weights {
	top := len(f.halves) - 1
	return []weights{f.weigh(func(pip int) int { return pip }), f.weigh(func(pip int) int { return top - pip })}
}

// sets returns the weightings that count the halves with one of some pips.
func (f *finder) sets() []weights { return f.upTo(1) }

func (f *finder) points() []weights { return f.upTo(2) }

// upTo returns all weightings up to a weight, the lightest first, or none if they are too many.
func (f *finder) upTo(heaviest int) []weights {
	all := []weights{make(weights, len(f.halves))}
	for pip, n := range f.halves {
		if n == 0 {
			continue
		}
		if len(all)*(heaviest+1) > mostWeightings {
			return nil
		}
		for _, w := range all {
			for weight := 1; weight <= heaviest; weight++ {
				heavier := slices.Clone(w)
				heavier[pip] = weight
				all = append(all, heavier)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b weights) int { return f.supply(a) - f.supply(b) })
	return all
}

// supply returns the weight of the whole box.
func (f *finder) supply(w weights) (total int) {
	for pip, n := range f.halves {
		total += n * w[pip]
	}
	return total
}

// proposals rounds the multipliers of the relaxation to the smallest whole numbers that still show a shortage.
func (f *finder) proposals() []weights {
	prices := f.prices()
	if prices == nil {
		return nil
	}
	for heaviest := 1; heaviest <= mostPoints; heaviest++ {
		w := f.weigh(func(pip int) int { return int(math.Round(prices[pip] * float64(heaviest))) })
		if f.byPoints(w).Rules != nil {
			return []weights{w}
		}
	}
	return nil
}

// prices lets each region mix its holdings in fractions. If the halves do not suffice even so, it returns
// the Farkas multiplier of each pip's supply, scaled to the range from 0 to 1.
func (f *finder) prices() []float64 {
	rows := make([]row.Row, len(f.halves))
	for pip, n := range f.halves {
		rows[pip].Bound = -int64(n)
	}
	columns := 0
	for _, all := range f.holdings {
		mix := row.Row{Bound: 1, Equal: true}
		for _, h := range all {
			mix.Terms = append(mix.Terms, row.Term{Variable: int32(columns), Coefficient: 1})
			counts := make([]int64, len(f.halves))
			for _, pip := range h {
				counts[pip]++
			}
			for _, pip := range slices.Compact(slices.Clone(h)) {
				rows[pip].Terms = append(rows[pip].Terms, row.Term{Variable: int32(columns), Coefficient: -counts[pip]})
			}
			columns++
		}
		if all != nil {
			rows = append(rows, mix)
		}
	}
	relaxation := lp.New(slices.Repeat([]lp.Range{{Hi: 1}}, columns), 0)
	for _, row := range rows {
		relaxation.AddRow(row)
	}
	if relaxation.Solve(func() bool { return !f.ended() }) != lp.Infeasible {
		return nil
	}
	prices := make([]float64, len(f.halves))
	for _, m := range relaxation.Refutation().Multiples {
		if m.Row < len(prices) {
			prices[m.Row] = float64(m.Factor)
		}
	}
	highest := max(1, slices.Max(prices))
	for pip := range prices {
		prices[pip] /= highest
	}
	return prices
}
