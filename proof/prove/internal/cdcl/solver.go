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

	arena       arena
	linears     []linear       // none is at 0
	watches     [][]watch      // by literal: the clauses to visit when it turns false
	binaries    [][]watch      // the same for those of two literals
	occurrences [][]occurrence // and for the inequalities

	values      []value // by literal
	assignments []assignment
	trail       []Literal
	levelStarts []int // by level, from 1: where it starts on the trail
	propagated  int

	relaxations []*relaxation
	relaxation  *relaxation // the one whose turn it is; nil for none
	order
	analysis
	schedule
	logger
	Statistics
}

// Statistics count what a solver has done. Work is in rough nanoseconds, and the same on every machine.
type Statistics struct {
	Decisions, Propagations, Conflicts, Pivots, Work int64
}

type value int8

const (
	no value = iota - 1
	open
	yes
)

// A weighted literal has a weight above 0.
type weighted struct {
	weight  int64
	literal Literal
}

// A linear is an inequality, with its heaviest literals first. Its slack is by how much it would
// hold if all open literals were true, so a literal that weighs more than the slack is forced.
type linear struct {
	slack, heaviest int64
	terms           []weighted
	maxSlack        int64
	id              ID
	hinted          hintMark
}

type occurrence struct {
	linear int32
	weight int64
}

// A reason is a clause or an inequality, or for a decision nothing.
type reason struct {
	clause clause
	linear int32
	// If triggered, one false literal of the constraint, the trigger, is reason enough.
	trigger   Literal
	triggered bool
}

func (r reason) exists() bool { return r.clause != 0 || r.linear != 0 }

func (s *Solver) idOf(r reason) ID {
	if r.clause != 0 {
		return s.arena.id(r.clause)
	}
	return s.linears[r.linear].id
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
		binaries:    make([][]watch, 2*variables),
		arena:       make(arena, 1),
		linears:     make([]linear, 1),
		values:      make([]value, 2*variables),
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
func (s *Solver) Value(v Variable) bool { return s.isTrue(Is(v)) }

func (s *Solver) isTrue(l Literal) bool   { return s.values[l] == yes }
func (s *Solver) isFalse(l Literal) bool  { return s.values[l] == no }
func (s *Solver) isOpen(l Literal) bool   { return s.values[l] == open }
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
	c := linear{terms: make([]weighted, 0, len(terms)), id: id}
	degree := sign * bound
	for _, t := range terms {
		w := weighted{sign * t.Coefficient, Is(t.Variable)}
		if w.weight < 0 {
			w = weighted{-w.weight, w.literal.Not()} // as x = 1 - not x
			degree += w.weight
		}
		switch {
		case s.isTrue(w.literal):
			degree -= w.weight
		case s.isOpen(w.literal) && w.weight > 0:
			c.terms = append(c.terms, w)
			c.slack += w.weight
		}
	}
	if degree <= 0 {
		return
	}
	c.slack -= degree
	c.maxSlack = c.slack
	slices.SortStableFunc(c.terms, func(a, b weighted) int { return cmp.Compare(b.weight, a.weight) })
	if n := len(c.terms); n >= 2 && c.terms[n-1].weight >= degree {
		s.buffer = s.buffer[:0]
		for _, t := range c.terms {
			s.buffer = append(s.buffer, t.literal)
		}
		s.attach(s.arena.add(s.buffer, 0, id))
		return
	}
	why := reason{linear: int32(len(s.linears))}
	s.linears = append(s.linears, c)
	if c.slack < 0 {
		s.refute(why)
		return
	}
	s.linears[why.linear].heaviest = c.terms[0].weight
	for _, t := range c.terms {
		s.occurrences[t.literal] = append(s.occurrences[t.literal], occurrence{why.linear, t.weight})
		if t.weight > c.slack {
			s.assign(t.literal, why)
		}
	}
	s.propagateRoot()
}

func (s *Solver) assign(l Literal, why reason) {
	s.values[l], s.values[l.Not()] = yes, no
	s.assignments[l.Variable()] = assignment{why, int32(s.level()), int32(len(s.trail))}
	s.trail = append(s.trail, l)
	if s.level() == 0 {
		s.noteRootReason(s.idOf(why))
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
			s.linears[o.linear].slack += o.weight
		}
	}
	for _, l := range s.trail[start:] {
		s.values[l], s.values[l.Not()] = open, open
		s.release(l)
	}
	s.Work += int64(20 * (len(s.trail) - start))
	s.trail = s.trail[:start]
	s.levelStarts = s.levelStarts[:level]
	s.propagated = start
}
