package cdcl

import (
	"slices"

	"pipscp/internal/engine/lp"
)

// leastViolation keeps out the cuts that would cost more than they tighten.
const leastViolation = 0.05

// addCuts makes rows of the given cuts that the solution violates, and reports whether there were any.
func (s *Solver) addCuts() (added bool) {
	r := s.relaxation
	r.cuts = slices.DeleteFunc(r.cuts, func(c cut) bool {
		s.Work += int64(5 + 2*len(c.row.Terms))
		if r.Rows() >= lp.MaxRows || r.Activity(c.row.Terms) > float64(c.row.Bound)-leastViolation {
			return false
		}
		r.add(c)
		added = true
		return true
	})
	return added
}

// Zero-half cuts are dense and slow every later pivot, so they come a few at a time.
const (
	halvesPerRound = 5
	halvesPerTurn  = 30
	mostHalves     = 300
)

// addHalves adds zero-half cuts against a solution at level 0, and reports whether there were any. Where the
// rules leave a relaxation very little room, a few arguments of parity often close it.
func (s *Solver) addHalves() (added bool) {
	r := s.relaxation
	if s.level() > 0 || r.halvesInTurn >= halvesPerTurn || r.halves >= mostHalves {
		return false
	}
	sums := r.OddSums()
	for _, rows := range sums[:min(len(sums), halvesPerRound)] {
		c := s.halve(rows)
		r.halves++
		r.halvesInTurn++
		if !slices.ContainsFunc(c.Terms, isHeavy) {
			r.add(cut{c, s.rowOf(c)})
			added = true
		}
	}
	return added
}

// isHeavy keeps cuts of cuts from growing until their sums could overflow.
func isHeavy(t Term) bool { return max(t.Coefficient, -t.Coefficient) > 1<<20 }

// halve adds rows up, makes each coefficient even by the nearer bound of its variable, halves and rounds up.
// That is sound for any rows.
func (s *Solver) halve(rows []int) Constraint {
	r := s.relaxation
	coefficients := make([]int64, len(s.assignments))
	var multiples []Multiple
	var bound int64
	for _, i := range rows {
		c := r.constraints[i]
		for _, t := range c.Terms {
			coefficients[t.Variable] += t.Coefficient
		}
		bound += c.Bound
		multiples = append(multiples, Multiple{c.ID, 1})
		s.Work += int64(2 * len(c.Terms))
	}
	var half Constraint
	var axioms []Literal
	for v, coefficient := range coefficients {
		l := Is(Variable(v))
		if coefficient%2 != 0 && s.isHigh(l) {
			axioms = append(axioms, l.Not()) // as 1 - x >= 0
			coefficient--
			bound--
		} else if coefficient%2 != 0 {
			axioms = append(axioms, l)
			coefficient++
		}
		if coefficient != 0 {
			half.Terms = append(half.Terms, Term{Coefficient: coefficient / 2, Variable: l.Variable()})
		}
	}
	half.Bound = (bound + 1) >> 1
	if s.proof != nil {
		half.ID = s.proof.Half(multiples, axioms)
	}
	return half
}

// isHigh reports whether a variable is nearer to 1 than to 0. All those of one column give the same answer.
func (s *Solver) isHigh(l Literal) bool {
	r := s.relaxation
	j := r.columnOf[l.Variable()]
	if j < 0 {
		return s.isTrue(l)
	}
	return 2*r.Value(j) > float64(len(r.members[j]))
}
