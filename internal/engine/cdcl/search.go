package cdcl

import (
	"cmp"
	"slices"
)

// A Status is how a call of Solve ended.
type Status int

// The statuses. Unsatisfiable is under the assumptions; [Solver.Refuted] says whether it is so without.
const (
	Undecided Status = iota
	Satisfiable
	Unsatisfiable
)

// A schedule says when to restart, to forget clauses and to use the relaxation.
type schedule struct {
	recentGlue, usualGlue      float64
	nextRestart, nextReduction int64 // in conflicts

	// The relaxation sees what learning cannot, but is dear where it sees nothing. So the search
	// takes turns with and without it, each longer than the last.
	relaxing           bool
	turnEnds, turnWork int64
	// PlainShare is the work without it for each unit with it, where it finds half of the conflicts.
	PlainShare float64
	// The conflicts of the turns with it, and how many of those it found.
	relaxedConflicts, refutations int64
}

const (
	restartInterval   = 50
	reductionInterval = 2000
	firstTurn         = 20_000_000
)

func newSchedule() schedule {
	return schedule{nextReduction: reductionInterval, turnWork: firstTurn, PlainShare: 1}
}

// Solve looks for a solution in which the assumptions are true. It asks goOn between its steps.
func (s *Solver) Solve(assumptions []Literal, goOn func() bool) Status {
	s.backtrack(0)
	for !s.refuted {
		if !goOn() {
			return Undecided
		}
		conflict := s.propagate()
		assumed, open := s.nextAssumption(assumptions)
		if !conflict.exists() && !open && s.relaxing {
			conflict = s.consult(goOn)
		}
		switch {
		case conflict.exists():
			s.resolve(conflict)
		case open && s.isFalse(assumed):
			return Unsatisfiable
		case open:
			s.decide(assumed)
		case s.keepSchedule():
		case len(s.trail) == len(s.assignments):
			return Satisfiable
		default:
			s.decide(s.nextDecision())
		}
	}
	return Unsatisfiable
}

// nextAssumption returns the first that is not true. No other decision is made while there is one.
func (s *Solver) nextAssumption(assumptions []Literal) (_ Literal, found bool) {
	for _, l := range assumptions {
		if !s.isTrue[l] {
			return l, true
		}
	}
	return noLiteral, false
}

func (s *Solver) nextDecision() Literal {
	if s.relaxing {
		if l := s.fractional(); l != noLiteral {
			return l
		}
	}
	return s.mostActive(s.isOpen)
}

// resolve learns from a conflict, or ends the search if that needs no decision.
func (s *Solver) resolve(conflict reason) {
	s.Conflicts++
	if s.relaxing {
		s.relaxedConflicts++
	}
	if s.level() == 0 {
		s.refute(conflict)
		return
	}
	glue := float64(s.learn(conflict))
	s.recentGlue += (glue - s.recentGlue) / float64(min(s.Conflicts, 32))
	s.usualGlue += (glue - s.usualGlue) / float64(min(s.Conflicts, 8192))
}

// keepSchedule reports whether it has restarted the search.
func (s *Solver) keepSchedule() (restarted bool) {
	if s.Conflicts >= s.nextReduction {
		s.reduce()
		s.nextReduction = s.Conflicts + reductionInterval + s.Conflicts/50
	}
	switch {
	case s.relaxation != nil && s.Work >= s.turnEnds:
		s.changeTurn()
	case s.Conflicts >= s.nextRestart && s.recentGlue > 1.1*s.usualGlue:
		// As in Glucose: the latest clauses are worse than usual.
	default:
		return false
	}
	s.nextRestart = s.Conflicts + restartInterval
	s.backtrack(0)
	return true
}

// changeTurn gives the search less time without the relaxation, the more of the conflicts that found.
func (s *Solver) changeTurn() {
	s.relaxing = !s.relaxing
	if s.relaxing {
		s.turnWork += s.turnWork / 8
		s.turnEnds = s.Work + s.turnWork
		return
	}
	others := float64(s.relaxedConflicts-s.refutations+1) / float64(s.refutations+1)
	share := min(s.PlainShare*max(others*others, 0.25), 4)
	s.turnEnds = s.Work + int64(float64(s.turnWork)*share)
}

// Probe tries a literal, and learns that it is false if propagation says so.
func (s *Solver) Probe(l Literal) {
	s.backtrack(0)
	if s.refuted || !s.isOpen(l) {
		return
	}
	s.decide(l)
	conflict := s.propagate()
	if conflict.exists() {
		s.learn(conflict)
		s.propagateRoot()
	}
	s.backtrack(0)
}

// reduce forgets the worst of the learnt clauses that were not used of late. It keeps those
// that are reasons.
func (s *Solver) reduce() {
	var idle []*clause
	for _, c := range s.learnt {
		isReason := s.assignments[c.literals[0].Variable()].clause == c
		if !c.used && c.glue > 2 && !isReason {
			idle = append(idle, c)
		}
		c.used = false
	}
	slices.SortStableFunc(idle, func(a, b *clause) int {
		return cmp.Or(b.glue-a.glue, len(b.literals)-len(a.literals))
	})
	var ids []ID
	for _, c := range idle[:len(idle)*3/4] {
		c.deleted = true
		ids = append(ids, c.id)
	}
	s.forget(ids...)
	s.learnt = slices.DeleteFunc(s.learnt, func(c *clause) bool { return c.deleted })
	for l := range s.watches {
		s.watches[l] = slices.DeleteFunc(s.watches[l], func(w watch) bool { return w.deleted })
	}
}
