package lp

import (
	"math"
	"slices"
)

const (
	tolerance  = 1e-7  // of a bound
	leastPivot = 1e-7  // smaller coefficients are taken for rounding errors
	negligible = 1e-12 // in the inverse
	// The inverse is never factorised anew. After so many steps, the method starts again from an exact one.
	pivotsBeforeReset = 20_000
)

// scratch is the space for one step. Between steps, alpha and shift are all zeros.
type scratch struct {
	alpha      []float64 // by variable: the leaving row of the tableau
	touched    []int     // the variables where that may not be 0
	support    []int     // the rows where the leaving row of the inverse is not 0
	entering   []float64 // by position: the entering column of the tableau
	shift      []float64 // by row: what moving nonbasic variables has added to it
	shifted    []int
	candidates []candidate
}

// A candidate is a nonbasic variable that can bring the leaving one nearer to its bound.
type candidate struct {
	variable int
	ratio    float64
}

// Solve takes up to so many steps.
//
// Throughout, the values satisfy every row and each nonbasic variable is at the bound that its
// reduced cost asks for. A step takes a basic variable that is out of bounds to its bound.
func (s *Solver) Solve(steps int) Status {
	if s.pivots > pivotsBeforeReset {
		s.reset()
	}
	s.moveToBounds()
	for ; ; steps-- {
		position, excess := s.chooseLeaving()
		if position < 0 {
			return Feasible
		}
		if steps <= 0 {
			return Undecided
		}
		s.computeRow(position)
		enters := s.chooseEntering(excess)
		sound := enters >= 0 && s.pivot(position, enters, excess)
		clear(s.alpha)
		switch {
		case sound:
		case enters < 0 && s.refute(position, excess):
			return Infeasible
		default:
			s.reset()
			return Undecided
		}
	}
}

// reset makes the sums of the rows basic again.
func (s *Solver) reset() {
	for j := range s.widest {
		v := &s.variables[j]
		v.basic, v.value = false, v.lo
	}
	for i, row := range s.rows {
		sum := len(s.widest) + i
		s.basis[i] = sum
		s.variables[sum].basic = true
		s.variables[sum].value = s.Activity(row.Terms)
		clear(s.inverse[i])
		s.inverse[i][i], s.weights[i] = -1, 1
	}
	clear(s.shift)
	s.shifted, s.pivots = s.shifted[:0], 0
}

// moveToBounds puts each nonbasic variable on its nearer bound. No objective is asked for, so it
// then picks reduced costs that suit those bounds. They are random, against cycling.
func (s *Solver) moveToBounds() {
	for j := range s.variables {
		v := &s.variables[j]
		if v.basic {
			continue
		}
		v.cost = 1 + float64(s.rng.Uint64()>>40)/(1<<24)
		if v.hi-v.value < v.value-v.lo {
			v.cost = -v.cost
			s.move(j, v.hi)
		} else {
			s.move(j, v.lo)
		}
	}
	s.settle()
	s.Work += int64(8 * len(s.variables))
}

// move changes a nonbasic variable. The basic ones follow at the next settle.
func (s *Solver) move(j int, to float64) {
	change := to - s.variables[j].value
	if change == 0 {
		return
	}
	s.variables[j].value = to
	for _, e := range s.columns[j] {
		if s.shift[e.row] == 0 {
			s.shifted = append(s.shifted, e.row)
		}
		s.shift[e.row] += product(change, e.value)
	}
}

func (s *Solver) settle() {
	if len(s.shifted) == 0 {
		return
	}
	slices.Sort(s.shifted)
	rows := slices.Compact(s.shifted)
	for position, row := range s.inverse {
		change := 0.0
		for _, i := range rows {
			change += product(row[i], s.shift[i])
		}
		s.variables[s.basis[position]].value -= change
	}
	for _, i := range rows {
		s.shift[i] = 0
	}
	s.shifted = s.shifted[:0]
	s.Work += int64(len(rows) * len(s.rows))
}

// chooseLeaving returns the position of the variable that is furthest out of bounds for the length of
// its row (dual steepest edge), or -1. The excess is negative below the lower bound.
func (s *Solver) chooseLeaving() (leaving int, excess float64) {
	leaving, best := -1, 0.0
	for position, j := range s.basis {
		v := &s.variables[j]
		out := 0.0
		switch {
		case v.value < v.lo-tolerance:
			out = v.value - v.lo
		case v.value > v.hi+tolerance:
			out = v.value - v.hi
		default:
			continue
		}
		score := out * out / max(s.weights[position], 1e-4)
		if score > best {
			leaving, excess, best = position, out, score
		}
	}
	return leaving, excess
}

// computeRow fills in alpha, so that the basic variable at that position is -Σ alpha·x over the nonbasic ones.
func (s *Solver) computeRow(position int) {
	s.support = s.support[:0]
	for i, factor := range s.inverse[position] {
		if factor == 0 {
			continue
		}
		s.support = append(s.support, i)
		s.alpha[len(s.widest)+i] = -factor
		for _, t := range s.rows[i].Terms {
			s.alpha[t.Column] += product(factor, float64(t.Coefficient))
		}
		s.Work += int64(2 * len(s.rows[i].Terms))
	}
	s.touched = s.touched[:0]
	for j, alpha := range s.alpha {
		if alpha == 0 {
			continue
		}
		if v := &s.variables[j]; !v.basic && v.lo < v.hi {
			s.touched = append(s.touched, j)
		}
	}
	s.Work += int64(3*len(s.alpha) + 15*len(s.touched) + 15*len(s.rows))
}

// chooseEntering is the ratio test with bound flipping. It takes the candidates in the order in which their
// reduced costs would change sign, and moves each to its other bound until one can take up the rest of the
// excess. It returns that one, or -1 if all together cannot, and then it has moved nothing.
func (s *Solver) chooseEntering(excess float64) int {
	s.candidates = s.candidates[:0]
	reach := 0.0
	for _, j := range s.touched {
		v, alpha := &s.variables[j], s.alpha[j]
		atLower := v.value == v.lo
		if math.Abs(alpha) > leastPivot && (alpha*excess > 0) == atLower {
			s.candidates = append(s.candidates, candidate{j, math.Abs(v.cost / alpha)})
			reach += product(math.Abs(alpha), v.hi-v.lo)
		}
	}
	left := math.Abs(excess)
	if reach < left-tolerance {
		return -1
	}
	for rest := s.candidates; len(rest) > 0; rest = rest[1:] {
		s.bringLeastToFront(rest)
		j := rest[0].variable
		v := &s.variables[j]
		left -= product(math.Abs(s.alpha[j]), v.hi-v.lo)
		if left <= tolerance || len(rest) == 1 {
			return j
		}
		s.move(j, v.lo+v.hi-v.value)
	}
	return -1
}

// bringLeastToFront is a step of selection sort, since only the first few are wanted as a rule.
func (s *Solver) bringLeastToFront(candidates []candidate) {
	least := 0
	for i, c := range candidates {
		if c.ratio < candidates[least].ratio {
			least = i
		}
	}
	candidates[0], candidates[least] = candidates[least], candidates[0]
	s.Work += int64(len(candidates))
}

// pivot exchanges the variable at a position for one that enters. It reports false, and leaves the
// solver in need of a reset, if rounding errors have piled up.
func (s *Solver) pivot(position, enters int, excess float64) bool {
	s.settle()
	for p, row := range s.inverse {
		sum := 0.0
		for _, e := range s.columns[enters] {
			sum += product(row[e.row], e.value)
		}
		s.entering[p] = sum
	}
	pivot := s.entering[position]
	if math.Abs(pivot-s.alpha[enters]) > 1e-6*math.Abs(pivot) {
		return false
	}
	in, out := &s.variables[enters], &s.variables[s.basis[position]]

	dualStep := in.cost / pivot
	for _, j := range s.touched {
		s.variables[j].cost -= product(dualStep, s.alpha[j])
	}
	out.cost = -dualStep

	bound := out.hi
	if excess < 0 {
		bound = out.lo
	}
	step := (out.value - bound) / pivot
	for p, j := range s.basis {
		s.variables[j].value -= product(step, s.entering[p])
	}
	in.value += step
	out.value = bound

	in.basic, out.basic = true, false
	s.basis[position] = enters
	s.updateInverse(position)
	s.pivots++
	s.Pivots++
	return true
}

// updateInverse is a step of Gauss-Jordan elimination, which turns the entering column into a unit vector.
func (s *Solver) updateInverse(position int) {
	pivotRow := s.inverse[position]
	s.weights[position] = 0
	for _, i := range s.support {
		pivotRow[i] /= s.entering[position]
		s.weights[position] += product(pivotRow[i], pivotRow[i])
	}
	for p, factor := range s.entering {
		if p == position || math.Abs(factor) < negligible {
			continue
		}
		row, growth := s.inverse[p], 0.0
		for _, i := range s.support {
			old := row[i]
			value := old - product(factor, pivotRow[i])
			if math.Abs(value) < negligible {
				value = 0
			}
			row[i] = value
			growth += product(value-old, value+old)
		}
		s.weights[p] += growth
		s.Work += int64(2 * len(s.support))
	}
}
