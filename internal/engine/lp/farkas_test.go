package lp

import (
	"math/rand/v2"
	"testing"
)

// Rounding errors can make the simplex method propose any multipliers. Here each row holds with
// equality at the upper corner of the ranges, so many sums of them are met with nothing to spare.
func TestNoMultipliersRefuteRowsThatHaveASolution(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	for range 500 {
		ranges := []Range{{0, rng.Int64N(3)}, {-1, rng.Int64N(3)}, {1, 1}}
		s := New(ranges)
		var multipliers []float64
		for range 1 + rng.IntN(3) {
			row := Row{Equal: rng.IntN(2) == 0}
			for j, r := range ranges {
				coefficient := rng.Int64N(5) - 1
				row.Terms = append(row.Terms, Term{j, coefficient})
				row.Bound += coefficient * r.Hi
			}
			s.AddRow(row)
			multipliers = append(multipliers, 3*rng.Float64()-1)
		}
		if s.addUp(multipliers, 10) {
			t.Fatalf("%v times %v are taken to refute them, within %v", multipliers, s.rows, ranges)
		}
	}
}
