package cdcl

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"pipscp/internal/engine/lp"
	"pipscp/internal/row"
)

// A relaxation is some constraints over variables that may be fractions.
//
// Variables that have the same coefficient in every constraint share a column, which is their sum.
// That ranges from the number of those that are true to the number of those that are not false.
type relaxation struct {
	*lp.Solver
	constraints          []Constraint // by row of the solver
	columnOf             []int        // by variable; -1 for one that had a value, or is in no constraint
	members              [][]Variable // by column
	cuts                 []cut        // those that are not rows yet
	halves, halvesInTurn int          // the zero-half cuts in all, and of late
	solved               bool         // the solver's values are a solution
	// The conflicts of its turns, and how many of those it found.
	conflicts, refutations int64
	lastSum                ID // in the proof
}

type cut struct {
	Constraint
	row row.Row
}

func (r *relaxation) add(c cut) {
	r.AddRow(c.row)
	r.constraints = append(r.constraints, c.Constraint)
}

// Relax has the search consult the linear relaxation of some constraints, in turn with any others.
// They must follow from those that were added. A cut joins them only once it is violated. Relax
// tries them at once, and reports whether they are few enough to use.
func (s *Solver) Relax(constraints, cuts []Constraint, goOn func() bool) (fits bool) {
	s.backtrack(0)
	if len(constraints) > lp.MaxRows {
		return false
	}
	if s.refuted {
		return true
	}
	all := slices.Concat(constraints, cuts)
	r := &relaxation{}
	s.relaxation = r
	s.shareColumns(all)
	ranges := make([]lp.Range, len(r.members))
	for j, members := range r.members {
		ranges[j].Hi = int64(len(members))
	}
	r.Solver = lp.New(ranges, 0)
	for i, c := range all {
		if i < len(constraints) {
			r.add(cut{c, s.rowOf(c)})
		} else {
			r.cuts = append(r.cuts, cut{c, s.rowOf(c)})
		}
	}
	s.relaxations = append(s.relaxations, r)
	conflict := s.consult(goOn)
	if conflict.exists() {
		s.refute(conflict)
	}
	s.relaxation = nil
	s.turnEnds = 0
	return true
}

// shareColumns gives each open variable of the constraints its column.
func (s *Solver) shareColumns(constraints []Constraint) {
	r := s.relaxation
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
	r.columnOf = slices.Repeat([]int{-1}, len(signatures))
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
		r.columnOf[v] = j
		r.members[j] = append(r.members[j], Variable(v))
	}
}

// rowOf needs the variables that share a column to have one coefficient.
func (s *Solver) rowOf(c Constraint) row.Row {
	r := s.relaxation
	out := row.Row{Bound: c.Bound, Equal: c.Equal}
	for _, t := range c.Terms {
		switch j := r.columnOf[t.Variable]; {
		case j < 0 && s.isTrue(Is(t.Variable)):
			out.Bound -= t.Coefficient
		case j >= 0 && r.members[j][0] == t.Variable:
			out.Terms = append(out.Terms, row.Term{Variable: int32(j), Coefficient: t.Coefficient})
		}
	}
	return out
}

// consult solves the relaxation under the trail. If that has no solution, it returns a false clause,
// and has gone back to the highest level in it.
func (s *Solver) consult(goOn func() bool) reason {
	r := s.relaxation
	for j, members := range r.members {
		bounds := lp.Range{Hi: int64(len(members))}
		for _, v := range members {
			if s.isTrue(Is(v)) {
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
		r.refutations++
		return s.explainRefutation(r.Refutation())
	case r.solved && (s.addCuts() || s.addHalves()):
		return s.consult(goOn)
	}
	return reason{}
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
	var literals []Literal
	gap := refutation.Gap
	level := int32(0)
	for _, w := range culprits {
		if w.weight < gap {
			gap -= w.weight
			continue
		}
		literals = append(literals, w.literal)
		level = max(level, s.levelOf(w.literal))
	}
	s.backtrack(int(level))
	c := s.arena.add(literals, 0, s.logSum(refutation))
	s.arena[c+lifeWord] = dead // it serves this one conflict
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
		multiples[i] = Multiple{r.constraints[m.Row].ID, m.Factor}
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
		if s.isTrue(Is(v)) {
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
