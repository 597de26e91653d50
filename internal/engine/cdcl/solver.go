// Package cdcl solves linear constraints on 0/1 variables by conflict-driven clause learning, after
// MiniSat. It can consult a linear relaxation, and log what it derives to a [Proof]. It knows no puzzle.
//
// These hold between the steps of the search:
//   - The trail lists the true literals in the order in which they were assigned. Each decision starts
//     a new decision level ("level" for short), and level 0 holds what is true in every solution.
//   - Every other literal on the trail has a reason: a constraint that forces it, given earlier literals.
//   - The slack of each inequality takes in the literals of trail[:propagated], and no others.
//   - Every learnt clause follows from the constraints that were added, whatever was assumed.
package cdcl

import (
	"cmp"
	"slices"
)

// A Solver keeps what it has learnt from one call of Solve to the next.
type Solver struct {
	refuted bool

	watches     [][]watch      // by literal: the clauses to visit when it turns false
	occurrences [][]occurrence // the same for the inequalities
	learnt      []*clause

	isTrue      []bool // by literal
	assignments []assignment
	trail       []Literal
	levelStarts []int // by level, from 1: where it starts on the trail
	propagated  int

	relaxation *relaxation // nil for none
	order
	analysis
	schedule
	logger
	Statistics
}

// Statistics count what a solver has done. Work is in rough nanoseconds, and the same on every machine.
type Statistics struct {
	Decisions, Conflicts, Pivots, Work int64
}

type clause struct {
	literals []Literal // the first two are watched
	id       ID
	glue     int  // the number of levels in it, when it was learnt
	used     bool // since the last reduction
	deleted  bool
}

type watch struct {
	*clause
	blocker Literal // another literal of the clause; if that is true, the clause needs no visit
}

// A weighted literal has a weight above 0.
type weighted struct {
	weight  int64
	literal Literal
}

// A linear is an inequality, with its heaviest literals first. Its slack is by how much it would
// hold if all open literals were true, so a literal that weighs more than the slack is forced.
type linear struct {
	terms           []weighted
	slack, maxSlack int64
	id              ID
	hinted          hintMark
}

type occurrence struct {
	*linear
	weight int64
}

// A reason is a clause or an inequality, or for a decision nothing.
type reason struct {
	clause *clause
	linear *linear
	// If triggered, one false literal of the inequality, the trigger, is reason enough.
	trigger   Literal
	triggered bool
}

func (r reason) exists() bool { return r.clause != nil || r.linear != nil }

func (r reason) id() ID {
	if r.clause != nil {
		return r.clause.id
	}
	return r.linear.id
}

type assignment struct {
	reason
	level, position int32
}

// New returns a solver without constraints. The proof may be nil.
func New(variables int, proof Proof) *Solver {
	return &Solver{
		watches:     make([][]watch, 2*variables),
		occurrences: make([][]occurrence, 2*variables),
		isTrue:      make([]bool, 2*variables),
		assignments: make([]assignment, variables),
		order:       newOrder(variables),
		analysis:    newAnalysis(variables),
		schedule:    newSchedule(),
		logger:      newLogger(variables, proof),
		Statistics:  Statistics{Work: int64(100 * variables)},
	}
}

// Refuted reports whether the constraints are known to have no solution.
func (s *Solver) Refuted() bool { return s.refuted }

// Value returns the value of a variable, after Solve has found a solution.
func (s *Solver) Value(v Variable) bool { return s.isTrue[Is(v)] }

func (s *Solver) isFalse(l Literal) bool  { return s.isTrue[l.Not()] }
func (s *Solver) isOpen(l Literal) bool   { return !s.isTrue[l] && !s.isTrue[l.Not()] }
func (s *Solver) level() int              { return len(s.levelStarts) }
func (s *Solver) levelOf(l Literal) int32 { return s.assignments[l.Variable()].level }

// Add adds a constraint, and draws what follows from it.
func (s *Solver) Add(c Constraint) {
	s.backtrack(0)
	s.addInequality(c.Terms, +1, c.Bound, c.ID)
	if c.Equal {
		s.addInequality(c.Terms, -1, c.Bound, -c.ID)
	}
}

// addInequality adds sign·terms >= sign·bound, without the literals that have a value already.
func (s *Solver) addInequality(terms []Term, sign, bound int64, id ID) {
	if s.refuted {
		return
	}
	s.Work += int64(60 * len(terms))
	open := &linear{terms: make([]weighted, 0, len(terms)), id: id}
	degree := sign * bound
	for _, t := range terms {
		w := weighted{sign * t.Coefficient, Is(t.Variable)}
		if w.weight < 0 {
			w = weighted{-w.weight, w.literal.Not()} // as x = 1 - not x
			degree += w.weight
		}
		switch {
		case s.isTrue[w.literal]:
			degree -= w.weight
		case s.isOpen(w.literal) && w.weight > 0:
			open.terms = append(open.terms, w)
			open.slack += w.weight
		}
	}
	if degree <= 0 {
		return
	}
	open.slack -= degree
	open.maxSlack = open.slack
	if open.slack < 0 {
		s.refute(reason{linear: open})
		return
	}
	slices.SortStableFunc(open.terms, func(a, b weighted) int { return cmp.Compare(b.weight, a.weight) })
	if n := len(open.terms); n >= 2 && open.terms[n-1].weight >= degree {
		s.attach(open.asClause())
		return
	}
	for _, t := range open.terms {
		s.occurrences[t.literal] = append(s.occurrences[t.literal], occurrence{open, t.weight})
		if t.weight > open.slack {
			s.assign(t.literal, reason{linear: open})
		}
	}
	s.propagateRoot()
}

func (c *linear) asClause() *clause {
	literals := make([]Literal, len(c.terms))
	for i, t := range c.terms {
		literals[i] = t.literal
	}
	return &clause{literals: literals, id: c.id}
}

func (s *Solver) attach(c *clause) {
	for i, l := range c.literals[:2] {
		s.watches[l] = append(s.watches[l], watch{c, c.literals[1-i]})
	}
}

func (s *Solver) assign(l Literal, why reason) {
	s.isTrue[l] = true
	s.assignments[l.Variable()] = assignment{why, int32(s.level()), int32(len(s.trail))}
	s.trail = append(s.trail, l)
	if s.level() == 0 {
		s.noteRootReason(why.id())
	}
}

func (s *Solver) decide(l Literal) {
	s.Decisions++
	s.levelStarts = append(s.levelStarts, len(s.trail))
	s.assign(l, reason{})
}

// backtrack takes back all above a level.
func (s *Solver) backtrack(level int) {
	if level >= s.level() {
		return
	}
	start := s.levelStarts[level]
	for _, l := range s.trail[start:s.propagated] {
		for _, o := range s.occurrences[l.Not()] {
			o.slack += o.weight
		}
	}
	for _, l := range s.trail[start:] {
		s.isTrue[l] = false
		s.release(l)
	}
	s.Work += int64(20 * (len(s.trail) - start))
	s.trail = s.trail[:start]
	s.levelStarts = s.levelStarts[:level]
	s.propagated = start
}
