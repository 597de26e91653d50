package cdcl

import (
	"cmp"
	"math"
	"slices"

	"pipscp/internal/engine/lp"
	"pipscp/internal/row"
)

// A relaxation is some rows over variables that may be fractions. Its columns are the variables that were open.
type relaxation struct {
	*lp.Solver           // nil until its first turn
	given, lazy          []Fact
	share                float64
	facts                []Fact    // by row of the solver
	variables            []row.Var // by column
	columnOf             []int32   // by variable; -1 for one that had a value, or is in no row
	cuts                 []cut     // those that are not rows yet
	halves, halvesInTurn int       // the zero-half cuts in all, and in this turn
	solved               bool      // the solver's values are a solution
	// These count the conflicts during its turns, and those among them that it found itself.
	conflicts, refutations int64
	lastSum                ID // in the proof
}

// A cut is a fact, and the same over the columns.
type cut struct {
	Fact
	inColumns row.Row
}

func (r *relaxation) add(c cut) {
	r.AddRow(c.inColumns)
	r.facts = append(r.facts, c.Fact)
}

// Relax has the search consult the linear relaxation of some rows, unless there are too many. Several relaxations take
// turns. The rows must follow from those that were added, and a lazy row joins only once it is violated. The share is
// the most work that the relaxation gets, as a multiple of the work of a turn without a relaxation.
func (s *Solver) Relax(facts, lazy []Fact, share float64) {
	if len(facts) <= lp.MaxRows {
		s.relaxations = append(s.relaxations, &relaxation{given: facts, lazy: lazy, share: share})
	}
}

// TryRelaxations solves each relaxation before any decision, for a caller that wants no search.
func (s *Solver) TryRelaxations(goOn func() bool) {
	s.toRoot()
	for i := 0; i < len(s.relaxations) && !s.refuted; i++ {
		s.takeUp(s.relaxations[i])
		if conflict := s.consult(goOn); conflict.exists() {
			s.refute(conflict)
		}
	}
}

// takeUp starts a relaxation's turn, at level 0.
func (s *Solver) takeUp(r *relaxation) {
	s.relaxation = r
	r.halvesInTurn, r.solved = 0, false
	if r.Solver != nil {
		return
	}
	r.columnOf = slices.Repeat([]int32{-1}, len(s.ladders)/2)
	var ranges []lp.Range
	for _, f := range slices.Concat(r.given, r.lazy) {
		for _, t := range f.Terms {
			if bounds := s.rangeOf(t.Variable); r.columnOf[t.Variable] < 0 && bounds.Lo < bounds.Hi {
				r.columnOf[t.Variable] = int32(len(ranges))
				r.variables, ranges = append(r.variables, t.Variable), append(ranges, bounds)
			}
		}
		s.Work += int64(40 * len(f.Terms))
	}
	r.Solver = lp.New(ranges, s.rng.Uint64())
	for _, f := range r.given {
		if c := s.cutOf(f); len(c.inColumns.Terms) > 0 { // propagation has seen to the others
			r.add(c)
		}
	}
	for _, f := range r.lazy {
		r.cuts = append(r.cuts, s.cutOf(f))
	}
}

func (s *Solver) rangeOf(v row.Var) lp.Range {
	return lp.Range{Lo: int64(s.ladders[2*v].least), Hi: int64(s.greatest(view(2 * v)))}
}

func (s *Solver) cutOf(f Fact) cut {
	c := cut{f, row.Row{Terms: make([]row.Term, 0, len(f.Terms)), Bound: f.Bound, Equal: f.Equal}}
	for _, t := range f.Terms {
		if j := s.relaxation.columnOf[t.Variable]; j >= 0 {
			c.inColumns.Terms = append(c.inColumns.Terms, row.Term{Coefficient: t.Coefficient, Variable: j})
		} else {
			c.inColumns.Bound -= t.Coefficient * s.rangeOf(t.Variable).Lo
		}
	}
	return c
}

// consult solves the relaxation under the trail. If that has no solution, it returns a false clause,
// and has gone back to the highest level in it.
func (s *Solver) consult(goOn func() bool) reason {
	r := s.relaxation
	for j, v := range r.variables {
		r.SetRange(j, s.rangeOf(v))
	}
	s.Work += int64(4 * len(r.variables))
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

// explainRefutation returns a clause of the bounds that keep the refutation's sum from what it must reach. It leaves
// out as many bounds as the gap allows. The lightest go first, and among equally light ones the latest.
func (s *Solver) explainRefutation(refutation *lp.Refutation) reason {
	r := s.relaxation
	culprits := s.culprits[:0]
	for j, coefficient := range refutation.Sum {
		v, weight := viewOf(row.Term{Coefficient: coefficient, Variable: r.variables[j]})
		if ladder := &s.ladders[v]; weight != 0 && ladder.least > 0 && s.levelOf(ladder.atLeast(ladder.least)) > 0 {
			culprits = append(culprits, culprit{bound{v, ladder.least}, weight})
		}
	}
	position := func(c culprit) int32 { return s.positionOf(s.ladders[c.view].atLeast(c.k)) }
	slices.SortFunc(culprits, func(a, b culprit) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(position(a), position(b)))
	})
	s.Work += int64(3*len(refutation.Sum) + 100*len(culprits))
	s.culprits, s.causes = culprits, s.causes[:0]
	s.blame(culprits, refutation.Gap-1)
	level := int32(0)
	for _, l := range s.causes {
		level = max(level, s.levelOf(l))
	}
	s.backtrack(int(level))
	c := s.arena.add(s.causes, 0, s.logSum(refutation))
	s.arena[c+lifeWord] = dead // it serves this one conflict
	return reason{clause: c}
}

// logSum logs the sum of a refutation. Such a sum is a hint for only one step, so the previous one is forgotten.
func (s *Solver) logSum(refutation *lp.Refutation) ID {
	r := s.relaxation
	if s.proof == nil {
		return 0
	}
	if r.lastSum != 0 {
		s.forget(r.lastSum)
		delete(s.premises, r.lastSum)
	}
	multiples := slices.Clone(refutation.Multiples)
	for i, m := range multiples {
		multiples[i].Row = r.facts[m.Row].ID
		s.adder.Add(r.facts[m.Row].Terms, m.Factor)
	}
	r.lastSum = s.proof.Sum(multiples, nil, 1)
	s.notePremise(r.lastSum, s.adder.Take(), +1)
	return r.lastSum
}

// fractional returns a decision that cuts off the relaxation's solution. If that solution is all whole numbers, it
// returns noLiteral, and makes the solution the target of the search.
func (s *Solver) fractional() Literal {
	r := s.relaxation
	if !r.solved {
		return noLiteral
	}
	best := noLiteral
	most := 0.0
	for j, v := range r.variables {
		whole, fraction := math.Modf(r.Value(j) + 1e-6)
		if fraction < 1e-5 || int32(whole) >= s.greatest(view(2*v)) {
			continue
		}
		l := s.AtLeast(v, int(whole)+1)
		score := (s.activity[l.Rung()]/s.increment + 1) * min(fraction, 1-fraction)
		if score > most && s.isOpen(l) {
			best, most = l, score
			if fraction < 0.5 {
				best = l.Not()
			}
		}
	}
	for j := 0; best == noLiteral && j < len(r.variables); j++ {
		ladder := &s.ladders[2*r.variables[j]]
		for k := range ladder.most {
			l := ladder.atLeast(k + 1)
			if float64(k)+0.5 > r.Value(j) {
				l = l.Not()
			}
			s.phase[l.Rung()], s.target[l.Rung()] = l, l
		}
	}
	s.Work += int64(5 * len(r.variables))
	return best
}
