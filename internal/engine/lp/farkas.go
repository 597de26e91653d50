package lp

import (
	"math"

	"pipscp/internal/row"
)

// A Refutation is rows that add up to one which no values within the ranges can meet (Farkas' lemma).
type Refutation struct {
	Multiples []row.Multiple
	// Sum is by column.
	Sum []int64
	// Gap is how far the sum falls short of its bound even with the best values. It is above 0.
	Gap int64
}

// Refutation returns the proof, after Solve has said Infeasible. It is valid until the next Solve.
func (s *Solver) Refutation() *Refutation { return &s.refutation }

const (
	largestFactor = 1 << 28
	largestSum    = 1 << 58 // leaves room for adding up, here and in a checker
)

// refute turns the leaving row of the inverse into whole numbers, and reports whether those refute the rows.
func (s *Solver) refute(excess float64) bool {
	multipliers := s.multipliers
	largest := 0.0
	for _, y := range multipliers {
		largest = max(largest, math.Abs(y))
	}
	sign := math.Copysign(1, excess)
	finest := largestFactor / largest
	// The true multipliers are fractions, and with their denominator nothing is rounded.
	return s.addUp(multipliers, sign*commonDenominator(multipliers, finest)) || s.addUp(multipliers, sign*finest)
}

// commonDenominator returns the least factor that makes all the numbers whole, or the limit if that is less.
func commonDenominator(numbers []float64, limit float64) float64 {
	common := 1.0
	for _, y := range numbers {
		if y != 0 {
			common *= denominator(product(y, common), limit/common)
		}
		if common >= limit {
			return limit
		}
	}
	return common
}

// denominator returns the denominator of x. It expands x as a continued fraction, until that is nearly exact or its
// denominator passes the limit.
func denominator(x, limit float64) float64 {
	before, q := 0.0, 1.0
	for rest := x; q < limit && math.Abs(product(x, q)-math.Round(x*q)) > 1e-6; {
		rest = 1 / (rest - math.Floor(rest))
		before, q = q, before+product(math.Floor(rest), q)
	}
	return q
}

// addUp rounds the scaled multipliers, and reports whether the rows, added up by those, are a refutation.
// It trusts nothing of the simplex method.
func (s *Solver) addUp(multipliers []float64, scale float64) bool {
	r := &s.refutation
	if r.Sum == nil {
		r.Sum = make([]int64, len(s.widest))
	}
	clear(r.Sum)
	r.Multiples = r.Multiples[:0]
	r.Gap = 0
	size := 0.0 // bounds every number on the way, so that none has overflowed if it is small
	for i, y := range multipliers {
		given := s.rows[i]
		rounded := math.Round(y * scale)
		if rounded == 0 || rounded < 0 && !given.Equal || !(math.Abs(rounded) <= 2*largestFactor) {
			continue
		}
		factor := int64(rounded)
		r.Multiples = append(r.Multiples, row.Multiple{Row: i, Factor: factor})
		r.Gap += factor * given.Bound
		rowSize := math.Abs(float64(given.Bound))
		for _, t := range given.Terms {
			r.Sum[t.Variable] += factor * t.Coefficient
			widest := s.widest[t.Variable]
			rowSize += math.Abs(float64(t.Coefficient) * float64(max(1, widest.Hi, -widest.Lo)))
		}
		size += math.Abs(rounded) * rowSize
		s.work += int64(6 * len(given.Terms))
	}
	for j, coefficient := range r.Sum {
		r.Gap -= max(coefficient*s.ranges[j].Lo, coefficient*s.ranges[j].Hi)
	}
	return r.Gap > 0 && size < largestSum
}
