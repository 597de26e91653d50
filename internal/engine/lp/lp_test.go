package lp_test

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
	gonum "gonum.org/v1/gonum/optimize/convex/lp"

	"pipscp/internal/engine/lp"
	"pipscp/internal/row"
)

// violation returns, by gonum's simplex method, the least total by which values within the ranges miss the rows.
func violation(rows []row.Row, ranges []lp.Range) (float64, error) {
	// The columns: each variable above its lower bound, its room to the upper, and each row's shortfall and excess.
	n, m := len(ranges), len(rows)
	a := mat.NewDense(n+m, 2*n+2*m, nil)
	b := make([]float64, n+m)
	cost := make([]float64, 2*n+2*m)
	basis := make([]int, n+m)
	for j, r := range ranges {
		a.Set(j, j, 1)
		a.Set(j, n+j, 1)
		b[j] = float64(r.Hi - r.Lo)
		basis[j] = n + j
	}
	for i, row := range rows {
		short := 2*n + 2*i
		over := 2*n + 2*i + 1
		b[n+i] = float64(row.Bound)
		for _, t := range row.Terms {
			a.Set(n+i, int(t.Variable), float64(t.Coefficient))
			b[n+i] -= float64(t.Coefficient * ranges[t.Variable].Lo)
		}
		a.Set(n+i, short, 1)
		a.Set(n+i, over, -1)
		cost[short] = 1
		basis[n+i] = short
		if row.Equal {
			cost[over] = 1
		}
		if b[n+i] < 0 {
			basis[n+i] = over
		}
	}
	least, _, err := gonum.Simplex(cost, a, b, 1e-9, basis)
	return least, err
}

// contradicts adds the rows up anew, in numbers that cannot overflow.
func contradicts(multiples []row.Multiple, rows []row.Row, ranges []lp.Range) bool {
	times := func(a, b int64) *big.Int { return new(big.Int).Mul(big.NewInt(a), big.NewInt(b)) }
	gap := new(big.Int)
	sum := make([]big.Int, len(ranges))
	for _, m := range multiples {
		if m.Factor < 0 && !rows[m.Row].Equal {
			return false
		}
		gap.Add(gap, times(m.Factor, rows[m.Row].Bound))
		for _, t := range rows[m.Row].Terms {
			sum[t.Variable].Add(&sum[t.Variable], times(m.Factor, t.Coefficient))
		}
	}
	for j, r := range ranges {
		best := r.Hi
		if sum[j].Sign() < 0 {
			best = r.Lo
		}
		gap.Sub(gap, new(big.Int).Mul(&sum[j], big.NewInt(best)))
	}
	return gap.Sign() > 0
}

func randomRow(rng *rand.Rand, ranges []lp.Range) row.Row {
	made := row.Row{Equal: rng.IntN(3) == 0, Bound: rng.Int64N(5) - 2}
	size := []int64{1, 3, 40}[rng.IntN(3)]
	for j, r := range ranges {
		coefficient := rng.Int64N(2*size+1) - size
		if coefficient != 0 && rng.IntN(2) == 0 {
			made.Terms = append(made.Terms, row.Term{Variable: int32(j), Coefficient: coefficient})
			made.Bound += coefficient * (r.Lo + rng.Int64N(r.Hi-r.Lo+1))
		}
	}
	return made
}

func always() bool { return true }

func meets(s *lp.Solver, rows []row.Row, ranges []lp.Range) bool {
	for j, r := range ranges {
		if s.Value(j) < float64(r.Lo)-1e-6 || s.Value(j) > float64(r.Hi)+1e-6 {
			return false
		}
	}
	for _, row := range rows {
		over := s.Activity(row.Terms) - float64(row.Bound)
		if over < -1e-6 || row.Equal && over > 1e-6 {
			return false
		}
	}
	return true
}

// Each problem is solved again and again from its last basis, with rows added and ranges changed.
func TestAgreesWithAnotherSolver(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 0))
	seen := map[lp.Status]int{}
	for range 150 {
		widest := make([]lp.Range, 1+rng.IntN(14))
		for j := range widest {
			lo := rng.Int64N(3) - 1
			widest[j] = lp.Range{Lo: lo, Hi: lo + rng.Int64N(5)}
		}
		s := lp.New(widest, 0)
		ranges := append([]lp.Range{}, widest...)
		var rows []row.Row
		for range 16 {
			if j := rng.IntN(len(ranges)); rng.IntN(2) == 0 {
				ranges[j].Lo = widest[j].Lo + rng.Int64N(widest[j].Hi-widest[j].Lo+1)
				ranges[j].Hi = ranges[j].Lo + rng.Int64N(widest[j].Hi-ranges[j].Lo+1)
				s.SetRange(j, ranges[j])
			} else {
				rows = append(rows, randomRow(rng, widest))
				s.AddRow(rows[len(rows)-1])
			}
			status := s.Solve(always)
			if status == lp.Infeasible && !contradicts(s.Refutation().Multiples, rows, ranges) ||
				status == lp.Feasible && !meets(s, rows, ranges) || status == lp.Undecided {
				t.Fatalf("status %d is unfounded, for %v within %v", status, rows, ranges)
			}
			least, err := violation(rows, ranges)
			if errors.Is(err, gonum.ErrBland) || errors.Is(err, gonum.ErrLinSolve) {
				continue // gonum gives up on some degenerate problems
			}
			if err != nil || (math.Abs(least) < 1e-7) != (status == lp.Feasible) {
				t.Fatalf("status %d, but gonum misses by %v (%v), for %v within %v", status, least, err, rows, ranges)
			}
			seen[status]++
		}
	}
	if seen[lp.Feasible] < 500 || seen[lp.Infeasible] < 500 {
		t.Errorf("too few of one kind were compared: %v", seen)
	}
}

func TestASumThatCouldOverflowRefutesNothing(t *testing.T) {
	s := lp.New([]lp.Range{{Lo: 0, Hi: 1}}, 0)
	s.AddRow(row.Row{Terms: []row.Term{{Variable: 0, Coefficient: 1 << 59}}, Bound: 1 << 60})
	if got := s.Solve(always); got != lp.Undecided {
		t.Error(got)
	}
}
