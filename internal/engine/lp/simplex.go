package lp

import (
	"math"
)

const (
	tolerance  = 1e-7 // of a bound
	leastPivot = 1e-7 // smaller coefficients are taken for rounding errors
	// After so many exchanges, solving with the factorisation costs more than making it anew.
	exchangesPerFactorisation = 40
)

// scratch is the space for one step. Between steps, alpha, given and shift are all zeros.
type scratch struct {
	alpha      []float64 // by variable: the leaving row of the tableau
	touched    []int     // the nonbasic variables that can move, where that is not 0
	candidates []candidate

	multipliers   []float64 // by row: the leaving row of the inverse
	entering      []float64 // by position: the entering column of the tableau
	shift         []float64 // by row: what moving nonbasic variables has added to it
	shifted       bool
	given, solved []float64 // the two sides of any other system
}

// grow makes room for one more row.
func (s *scratch) grow() {
	for _, vector := range []*[]float64{&s.multipliers, &s.entering, &s.shift, &s.given, &s.solved} {
		*vector = append(*vector, 0)
	}
}

// A candidate is a nonbasic variable that can bring the leaving one nearer to its bound.
type candidate struct {
	variable int
	ratio    float64
}

// Solve looks for values within the ranges that meet all rows. It asks goOn before each step.
//
// Throughout, the values satisfy every row and each nonbasic variable is at the bound that its
// reduced cost asks for. A step takes a basic variable that is out of bounds to its bound.
func (s *Solver) Solve(goOn func() bool) Status {
	s.moveToBounds()
	for {
		if s.stale || len(s.exchanges) >= exchangesPerFactorisation {
			s.refactorise()
		}
		s.settle()
		position, excess := s.chooseLeaving()
		if position < 0 {
			return Feasible
		}
		if !goOn() {
			return Undecided
		}
		s.computeRow(position)
		enters := s.chooseEntering(excess)
		sound := enters >= 0 && s.pivot(position, enters, excess)
		clear(s.alpha)
		switch {
		case sound:
		case enters < 0 && s.refute(excess):
			return Infeasible
		default:
			s.reset()
			return Undecided
		}
	}
}

// refactorise also works out the basic variables anew, so that rounding errors do not pile up.
func (s *Solver) refactorise() {
	columns := make([][]entry, len(s.basis))
	for position, j := range s.basis {
		columns[position] = s.columns[j]
	}
	if !s.factorise(columns) {
		s.reset()
		s.moveToBounds()
		s.refactorise()
		return
	}
	clear(s.shift)
	for j := range s.variables {
		v := &s.variables[j]
		if v.basic {
			v.value = 0
		} else if v.value != 0 {
			subtract(s.shift, -v.value, s.columns[j])
		}
	}
	s.stale = false
	s.shifted = true
}

// reset makes the sums of the rows basic again.
func (s *Solver) reset() {
	for j := range s.widest {
		s.variables[j].basic = false
	}
	for i := range s.rows {
		s.basis[i] = len(s.widest) + i
		s.variables[s.basis[i]].basic = true
		s.weights[i] = 1
	}
	s.stale = true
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
	s.work += int64(8 * len(s.variables))
}

// move changes a nonbasic variable. The basic ones follow at the next settle.
func (s *Solver) move(j int, to float64) {
	change := to - s.variables[j].value
	if change == 0 {
		return
	}
	s.variables[j].value = to
	subtract(s.shift, -change, s.columns[j])
	s.shifted = true
}

func (s *Solver) settle() {
	if !s.shifted {
		return
	}
	s.solve(s.shift, s.solved)
	for position, j := range s.basis {
		s.variables[j].value -= s.solved[position]
	}
	s.shifted = false
}

// chooseLeaving returns the position of the variable that is furthest out of bounds for the length of
// its row (dual steepest edge), or -1. The excess is negative below the lower bound.
func (s *Solver) chooseLeaving() (leaving int, excess float64) {
	leaving = -1
	best := 0.0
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
		score := out * out / s.weights[position]
		if score > best {
			leaving = position
			excess = out
			best = score
		}
	}
	return leaving, excess
}

// computeRow fills in alpha, so that the basic variable at that position is -Σ alpha·x over the nonbasic ones.
func (s *Solver) computeRow(position int) {
	s.given[position] = 1
	s.solveTransposed(s.given, s.multipliers)
	for i, factor := range s.multipliers {
		if math.Abs(factor) < negligible {
			s.multipliers[i] = 0
			continue
		}
		s.alpha[len(s.widest)+i] = -factor
		for _, t := range s.rows[i].Terms {
			s.alpha[t.Variable] += product(factor, float64(t.Coefficient))
		}
		s.work += int64(2 * len(s.rows[i].Terms))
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
	s.work += int64(3*len(s.alpha) + 15*len(s.touched) + 15*len(s.rows))
}

// chooseEntering is the ratio test with bound flipping. It takes the candidates in the order in which their
// reduced costs would change sign, and moves each to its other bound until one can take up the rest of the
// excess. It returns that one, or -1 if all together cannot, and then it has moved nothing.
func (s *Solver) chooseEntering(excess float64) int {
	s.candidates = s.candidates[:0]
	reach := 0.0
	for _, j := range s.touched {
		v := &s.variables[j]
		alpha := s.alpha[j]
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

// bringLeastToFront is one step of selection sort, since usually only the first few candidates are needed.
func (s *Solver) bringLeastToFront(candidates []candidate) {
	least := 0
	for i, c := range candidates {
		if c.ratio < candidates[least].ratio {
			least = i
		}
	}
	candidates[0], candidates[least] = candidates[least], candidates[0]
	s.work += int64(len(candidates))
}

// pivot exchanges the variable at a position for one that enters. It reports false, and leaves the
// solver in need of a reset, if rounding errors have piled up.
func (s *Solver) pivot(position, enters int, excess float64) bool {
	s.settle()
	subtract(s.given, -1, s.columns[enters])
	s.solve(s.given, s.entering)
	pivot := s.entering[position]
	if math.Abs(pivot-s.alpha[enters]) > 1e-6*math.Abs(pivot) {
		return false
	}
	in := &s.variables[enters]
	out := &s.variables[s.basis[position]]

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
	s.updateWeights(position)
	s.exchange(position, s.entering)
	s.Pivots++
	return true
}

// updateWeights keeps the weights up to date through an exchange, after Forrest and Goldfarb. Each row of the inverse
// loses a multiple of the leaving row.
func (s *Solver) updateWeights(position int) {
	leaving := 0.0
	for _, y := range s.multipliers {
		leaving += product(y, y)
	}
	copy(s.given, s.multipliers)
	s.solve(s.given, s.solved) // the product of each row with the leaving one
	pivot := s.entering[position]
	for p, alpha := range s.entering {
		if alpha != 0 {
			ratio := alpha / pivot
			change := product(ratio, product(ratio, leaving)-product(2, s.solved[p]))
			s.weights[p] = max(s.weights[p]+change, 1e-2)
		}
	}
	s.weights[position] = leaving / (pivot * pivot)
}
