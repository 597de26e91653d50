// Package lp decides whether linear constraints on bounded variables have a real solution, by the
// dual simplex method. It knows no puzzle.
//
// Floating point only proposes. The answer is Infeasible only when some of the rows, added up in
// exact integers, contradict the bounds; [Solver.Refutation] returns that sum.
package lp

import (
	"math/rand/v2"

	"pipscp/internal/row"
)

// A Range is the least and the most that a column may be.
type Range struct{ Lo, Hi int64 }

// A Status is how solving ended.
type Status int

// The statuses. Feasible is true only up to rounding errors.
const (
	Undecided Status = iota
	Feasible
	Infeasible
)

// MaxRows is the most rows that a solver should be given: beyond that, one solve takes many seconds.
const MaxRows = 5000

// A Solver keeps its basis when ranges change or rows are added, and so goes on from where it was.
//
// Row i has a variable of its own, its sum, so that all rows read A·x - s = 0 and only bounds are left.
// Those variables come after the columns.
type Solver struct {
	rows    []row.Row
	columns [][]entry // of [A -I]
	widest  []Range   // by column
	ranges  []Range   // by column

	variables []variable
	basis     []int     // by position: the basic variable
	weights   []float64 // by position: about the squared length of its row of the basis's inverse
	factorisation
	stale bool // the factorisation is not that of the basis

	refutation Refutation
	rng        rand.PCG
	scratch

	// Pivots counts the steps of the method.
	Pivots int64
}

// An entry is a part of a sparse vector.
type entry struct {
	index int
	value float64
}

type variable struct {
	lo, hi, value float64
	cost          float64 // reduced: above 0 keeps it at lo, and below at hi
	basic         bool
}

// New returns a solver without rows. The ranges of its columns can only narrow from those given.
func New(widest []Range, seed uint64) *Solver {
	s := &Solver{widest: widest, ranges: make([]Range, len(widest))}
	s.rng.Seed(seed, 0)
	s.columns = make([][]entry, len(widest))
	s.variables = make([]variable, len(widest))
	s.alpha = make([]float64, len(widest))
	for j, r := range widest {
		s.SetRange(j, r)
		s.variables[j].value = float64(r.Lo)
	}
	return s
}

// SetRange changes the bounds of a column.
func (s *Solver) SetRange(column int, r Range) {
	s.ranges[column] = r
	s.variables[column].lo = float64(r.Lo)
	s.variables[column].hi = float64(r.Hi)
}

// Value returns a column's value in the solution, after Solve has said Feasible.
func (s *Solver) Value(column int) float64 { return s.variables[column].value }

// TakeWork returns the work since it was last called, in rough nanoseconds.
func (s *Solver) TakeWork() int64 {
	work := s.work
	s.work = 0
	return work
}

// Rows returns the number of rows.
func (s *Solver) Rows() int { return len(s.rows) }

// Activity returns what the terms add up to in the solution.
func (s *Solver) Activity(terms []row.Term) (sum float64) {
	for _, t := range terms {
		sum += product(float64(t.Coefficient), s.variables[t.Variable].value)
	}
	return sum
}

// AddRow adds a row, whose sum becomes basic.
func (s *Solver) AddRow(r row.Row) {
	i := len(s.rows)
	most := 0.0
	for _, t := range r.Terms {
		s.columns[t.Variable] = append(s.columns[t.Variable], entry{i, float64(t.Coefficient)})
		widest := s.widest[t.Variable]
		most += float64(max(t.Coefficient*widest.Lo, t.Coefficient*widest.Hi))
	}
	sum := variable{lo: float64(r.Bound), hi: float64(r.Bound), value: s.Activity(r.Terms), basic: true}
	if !r.Equal {
		sum.hi = max(sum.lo, most)
	}
	s.rows = append(s.rows, r)
	s.basis = append(s.basis, len(s.variables))
	s.variables = append(s.variables, sum)
	s.columns = append(s.columns, []entry{{i, -1}})
	s.alpha = append(s.alpha, 0)
	s.weights = append(s.weights, 1)
	s.grow()
	s.stale = true
}

// product keeps the compiler from fusing a multiplication with an addition, which would round differently on some
// processors. So the steps are the same on every machine.
func product(a, b float64) float64 { return float64(a * b) }
