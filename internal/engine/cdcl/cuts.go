package cdcl

import (
	"slices"

	"pipscp/internal/engine/lp"
	"pipscp/internal/row"
)

// leastViolation keeps out the cuts that would cost more than they tighten.
const leastViolation = 0.05

// addCuts adds the lazy rows that the relaxation's solution violates, and reports whether there were any.
func (s *Solver) addCuts() (added bool) {
	r := s.relaxation
	r.cuts = slices.DeleteFunc(r.cuts, func(c cut) bool {
		s.Work += int64(5 + 2*len(c.inColumns.Terms))
		if r.Rows() >= lp.MaxRows || r.Activity(c.inColumns.Terms) > float64(c.inColumns.Bound)-leastViolation {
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
			r.add(s.cutOf(c))
			added = true
		}
	}
	return added
}

// isHeavy keeps cuts of cuts from growing until their sums could overflow.
func isHeavy(t row.Term) bool { return max(t.Coefficient, -t.Coefficient) > 1<<20 }

// halve adds rows up, and makes each coefficient even by adding the bound that its variable is nearer to. It then
// halves the sum and rounds up. That is sound for any rows.
func (s *Solver) halve(rows []int) Fact {
	r := s.relaxation
	var sum row.Row
	var multiples []row.Multiple
	for _, i := range rows {
		f := r.facts[i]
		s.adder.Add(f.Terms, 1)
		sum.Bound += f.Bound
		multiples = append(multiples, row.Multiple{Row: f.ID, Factor: 1})
		s.Work += int64(4 * len(f.Terms))
	}
	sum.Terms = s.adder.Take()
	var reached, axioms []Literal // together they say that each such view is at least its bound
	for i, t := range sum.Terms {
		if t.Coefficient%2 == 0 {
			continue
		}
		bounds, v := s.rangeOf(t.Variable), view(2*t.Variable)
		if j := r.columnOf[t.Variable]; j >= 0 && 2*r.Value(int(j)) > float64(bounds.Lo+bounds.Hi) {
			v = v.mirror()
			sum.Terms[i].Coefficient--
			sum.Bound -= bounds.Hi
		} else {
			sum.Terms[i].Coefficient++
			sum.Bound += bounds.Lo
		}
		ladder := &s.ladders[v]
		for k := int32(1); k <= ladder.most && s.proof != nil; k++ {
			if k <= ladder.least {
				reached = append(reached, ladder.atLeast(k))
			} else {
				axioms = append(axioms, ladder.atLeast(k))
			}
		}
	}
	half := Fact{Row: sum.Rounded(2)}
	if reached != nil {
		var hints []ID
		for _, l := range reached {
			hints = append(hints, s.lemmaOf(l).id)
		}
		bounds := s.proof.Implied(reached, len(reached), slices.Compact(hints))
		multiples = append(multiples, row.Multiple{Row: bounds, Factor: 1})
	}
	if s.proof != nil {
		half.ID = s.proof.Sum(multiples, axioms, 2)
	}
	return half
}
