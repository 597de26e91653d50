package cdcl

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"pipscp/internal/engine/lp"
)

// A relaxation is some constraints over variables that may be fractions.
//
// Variables that have the same coefficient in every constraint share a column, which is their sum.
// That ranges from the number of those that are true to the number of those that are not false.
type relaxation struct {
	*lp.Solver
	ids     []ID         // by row of the solver
	members [][]Variable // by column
	cuts    []cut        // those that are not rows yet
	room    int          // for how many more of them
	solved  bool         // the solver's values are a solution
	lastSum ID           // in the proof
}

type cut struct {
	lp.Row
	id ID
}

// Relax has the search consult the linear relaxation of some constraints, in place of any earlier one.
// They must follow from those that were added. A cut joins them only once it is violated. Relax
// tries them at once, and reports whether they are few enough to use.
func (s *Solver) Relax(constraints, cuts []Constraint, goOn func() bool) (fits bool) {
	s.backtrack(0)
	s.relaxation = nil
	s.relaxing = false
	if len(constraints) > lp.MaxRows {
		return false
	}
	if s.refuted {
		return true
	}
	all := slices.Concat(constraints, cuts)
	r := &relaxation{room: min(len(constraints)+50, lp.MaxRows-len(constraints))}
	columnOf := s.shareColumns(r, all)
	ranges := make([]lp.Range, len(r.members))
	for j, members := range r.members {
		ranges[j].Hi = int64(len(members))
	}
	r.Solver = lp.New(ranges)
	for i, c := range all {
		row := s.rowOf(c, r, columnOf)
		if i >= len(constraints) {
			r.cuts = append(r.cuts, cut{row, c.ID})
			continue
		}
		r.AddRow(row)
		r.ids = append(r.ids, c.ID)
	}
	s.relaxation = r
	s.relaxing = true
	conflict := s.consult(goOn)
	if conflict.exists() {
		s.refute(conflict)
	}
	s.turnEnds = s.Work + s.turnWork
	return true
}

// DropRelaxation has the search go on without one.
func (s *Solver) DropRelaxation() {
	s.relaxation = nil
	s.relaxing = false
}

// shareColumns fills in the members, and returns the column of each open variable.
func (s *Solver) shareColumns(r *relaxation, constraints []Constraint) []int {
	signatures := make([][]byte, len(s.assignments))
	for i, c := range constraints {
		for _, t := range c.Terms {
			if s.isOpen(Is(t.Variable)) {
				signature := binary.AppendUvarint(signatures[t.Variable], uint64(i))
				signatures[t.Variable] = binary.AppendVarint(signature, t.Coefficient)
			}
		}
		s.Work += int64(50 * len(c.Terms))
	}
	columnOf := make([]int, len(signatures))
	bySignature := map[string]int{}
	for v, signature := range signatures {
		if signature == nil {
			continue
		}
		j, known := bySignature[string(signature)]
		if !known {
			j = len(r.members)
			bySignature[string(signature)] = j
			r.members = append(r.members, nil)
		}
		columnOf[v] = j
		r.members[j] = append(r.members[j], Variable(v))
	}
	return columnOf
}

func (s *Solver) rowOf(c Constraint, r *relaxation, columnOf []int) lp.Row {
	row := lp.Row{Bound: c.Bound, Equal: c.Equal}
	for _, t := range c.Terms {
		l := Is(t.Variable)
		j := columnOf[t.Variable]
		switch {
		case s.isTrue[l]:
			row.Bound -= t.Coefficient
		case s.isOpen(l) && r.members[j][0] == t.Variable:
			row.Terms = append(row.Terms, lp.Term{Column: j, Coefficient: t.Coefficient})
		}
	}
	return row
}

// consult solves the relaxation under the trail. If that has no solution, it returns a false clause,
// and has gone back to the highest level in it.
func (s *Solver) consult(goOn func() bool) reason {
	r := s.relaxation
	for j, members := range r.members {
		bounds := lp.Range{Hi: int64(len(members))}
		for _, v := range members {
			if s.isTrue[Is(v)] {
				bounds.Lo++
			} else if s.isFalse(Is(v)) {
				bounds.Hi--
			}
		}
		r.SetRange(j, bounds)
		s.Work += int64(5 + 2*len(members))
	}
	stepsLeft := 20 * (r.Rows() + 10) // far more than it should need
	counted := r.Pivots
	status := r.Solve(func() bool {
		stepsLeft--
		s.Work += r.TakeWork()
		return stepsLeft > 0 && goOn()
	})
	s.Work += r.TakeWork()
	s.Pivots += r.Pivots - counted
	r.solved = status == lp.Feasible
	switch {
	case status == lp.Infeasible:
		s.refutations++
		return s.explainRefutation(r.Refutation())
	case r.solved && s.addCuts():
		return s.consult(goOn)
	}
	return reason{}
}

// leastViolation keeps out the cuts that would cost more than they tighten.
const leastViolation = 0.05

// addCuts makes rows of the cuts that the solution violates, and reports whether there were any.
func (s *Solver) addCuts() (added bool) {
	r := s.relaxation
	if r.room == 0 {
		return false
	}
	r.cuts = slices.DeleteFunc(r.cuts, func(c cut) bool {
		s.Work += int64(5 + 2*len(c.Terms))
		if r.room == 0 || r.Activity(c.Terms) > float64(c.Bound)-leastViolation {
			return false
		}
		r.AddRow(c.Row)
		r.ids = append(r.ids, c.id)
		r.room--
		added = true
		return true
	})
	return added
}

// explainRefutation returns the literals that keep the refutation's sum from its bound. It leaves
// out as many as the gap allows, the lightest first, and of those the latest.
func (s *Solver) explainRefutation(refutation *lp.Refutation) reason {
	var culprits []weighted
	for j, coefficient := range refutation.Sum {
		for i := 0; coefficient != 0 && i < len(s.relaxation.members[j]); i++ {
			w := weighted{coefficient, Is(s.relaxation.members[j][i])}
			if coefficient < 0 {
				w = weighted{-coefficient, w.literal.Not()}
			}
			if s.isFalse(w.literal) && s.levelOf(w.literal) > 0 {
				culprits = append(culprits, w)
			}
		}
	}
	slices.SortFunc(culprits, func(a, b weighted) int {
		later := s.assignments[b.literal.Variable()].position - s.assignments[a.literal.Variable()].position
		return cmp.Or(cmp.Compare(a.weight, b.weight), int(later))
	})
	s.Work += int64(150 * len(culprits))
	c := &clause{id: s.logSum(refutation)}
	gap := refutation.Gap
	level := int32(0)
	for _, w := range culprits {
		if w.weight < gap {
			gap -= w.weight
			continue
		}
		c.literals = append(c.literals, w.literal)
		level = max(level, s.levelOf(w.literal))
	}
	s.backtrack(int(level))
	return reason{clause: c}
}

// logSum logs the sum of a refutation. It is a hint for one step only, so the last one can go.
func (s *Solver) logSum(refutation *lp.Refutation) ID {
	r := s.relaxation
	if s.proof == nil {
		return 0
	}
	if r.lastSum != 0 {
		s.forget(r.lastSum)
	}
	multiples := make([]Multiple, len(refutation.Multiples))
	for i, m := range refutation.Multiples {
		multiples[i] = Multiple{r.ids[m.Row], m.Factor}
	}
	r.lastSum = s.proof.Sum(multiples)
	return r.lastSum
}

// fractional returns a decision that cuts off the relaxation's solution. If that is all whole numbers,
// it returns none, and sets the phases to them.
func (s *Solver) fractional() Literal {
	r := s.relaxation
	if !r.solved {
		return noLiteral
	}
	best := noLiteral
	most := 0.0
	for j, members := range r.members {
		whole, fraction := math.Modf(r.Value(j) + 1e-6)
		if fraction < 1e-5 {
			continue
		}
		v := s.memberAfter(members, int(whole))
		score := (s.activity[v]/s.increment + s.importance[v]) * min(fraction, 1-fraction)
		if score > most && s.isOpen(Is(v)) {
			best = Is(v)
			most = score
			if fraction < 0.5 && s.importance[v] >= 1 {
				best = best.Not()
			}
		}
	}
	for j := 0; best == noLiteral && j < len(r.members); j++ {
		for i, v := range r.members[j] {
			s.phase[v] = Is(v)
			if float64(i)+0.5 > r.Value(j) {
				s.phase[v] = Is(v).Not()
			}
		}
	}
	s.Work += int64(10 * len(r.members))
	return best
}

// memberAfter returns the open member that would be next if the column's first so many ones went to
// its true members and then to the open ones in order. The column must range beyond that number.
func (s *Solver) memberAfter(members []Variable, ones int) Variable {
	for _, v := range members {
		if s.isTrue[Is(v)] {
			ones--
		}
	}
	last := members[0]
	for _, v := range members {
		if s.isOpen(Is(v)) {
			last = v
			if ones <= 0 {
				break
			}
			ones--
		}
	}
	return last
}
