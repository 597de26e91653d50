package lp

import (
	"math"
	"math/big"
	"slices"
)

// OddSums returns sets of rows, the smallest first, that show the solution to be no solution in integers. Each
// row of a set holds with nothing to spare. In their sum, every column that lies between its bounds has an
// even coefficient, and what the other columns leave of the bound is odd. Halving that sum and rounding
// gives a zero-half cut, after Caprara and Fischetti.
func (s *Solver) OddSums() (sums [][]int) {
	place := make([]int, len(s.widest)) // by column: its bit, or -1 if it is at a bound
	between := 0
	for j := range place {
		place[j] = -1
		if v := s.variables[j]; v.value > v.lo+1e-6 && v.value < v.hi-1e-6 {
			place[j] = between
			between++
		}
	}
	tight := s.tightRows()

	// This is Gaussian elimination modulo 2. A vector has a bit for each column that is between its bounds, then one for
	// the row's bound, and then one for each row that went into it.
	pivots := make([]*big.Int, between)
	words := (between+len(tight))/64 + 1
	for k, i := range tight {
		vector := new(big.Int)
		vector.SetBit(vector, between+1+k, 1)
		rest := s.rows[i].Bound
		for _, t := range s.rows[i].Terms {
			if place[t.Variable] < 0 {
				rest -= t.Coefficient * int64(math.Round(s.variables[t.Variable].value))
			} else if t.Coefficient%2 != 0 {
				vector.SetBit(vector, place[t.Variable], 1)
			}
		}
		if rest%2 != 0 {
			vector.SetBit(vector, between, 1)
		}
		first := int(vector.TrailingZeroBits())
		for ; first < between && pivots[first] != nil; first = int(vector.TrailingZeroBits()) {
			vector.Xor(vector, pivots[first])
			s.work += int64(5 + words)
		}
		if first < between {
			pivots[first] = vector
		} else if first == between {
			sums = append(sums, members(vector, between+1, tight[:k+1]))
		}
	}
	slices.SortStableFunc(sums, func(a, b []int) int { return len(a) - len(b) })
	return sums
}

// tightRows returns the rows that hold with nothing to spare. The shortest come first, which keeps their sums short.
func (s *Solver) tightRows() (tight []int) {
	for i, row := range s.rows {
		if s.Value(len(s.widest)+i) < float64(row.Bound)+1e-6 {
			tight = append(tight, i)
			s.work += int64(100 + 5*len(row.Terms))
		}
	}
	slices.SortStableFunc(tight, func(a, b int) int { return len(s.rows[a].Terms) - len(s.rows[b].Terms) })
	return tight
}

func members(set *big.Int, offset int, all []int) (some []int) {
	for k, member := range all {
		if set.Bit(offset+k) == 1 {
			some = append(some, member)
		}
	}
	return some
}
