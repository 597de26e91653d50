package lp

import (
	"math/rand/v2"
	"testing"

	"pipscp/internal/row"
)

// Rounding errors can make the simplex method propose any multipliers. Here each row holds with
// equality at the upper corner of the ranges, so many sums of them are met with nothing to spare.
func TestNoMultipliersRefuteRowsThatHaveASolution(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	for range 500 {
		ranges := []Range{{0, rng.Int64N(3)}, {-1, rng.Int64N(3)}, {1, 1}}
		s := New(ranges, 0)
		var multipliers []float64
		for range 1 + rng.IntN(3) {
			tight := row.Row{Equal: rng.IntN(2) == 0}
			for j, r := range ranges {
				coefficient := rng.Int64N(5) - 1
				tight.Terms = append(tight.Terms, row.Term{Variable: row.Var(j), Coefficient: coefficient})
				tight.Bound += coefficient * r.Hi
			}
			s.AddRow(tight)
			multipliers = append(multipliers, 3*rng.Float64()-1)
		}
		if s.addUp(multipliers, 10) {
			t.Fatalf("%v times %v are taken to refute them, within %v", multipliers, s.rows, ranges)
		}
	}
}
