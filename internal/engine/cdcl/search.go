package cdcl

import "slices"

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

	// A relaxation sees what learning cannot, but is dear where it sees nothing. So the search
	// takes turns with each and without any, each turn longer than the last.
	turnEnds, turnWork int64
}

const (
	restartInterval   = 50
	reductionInterval = 2000
	firstTurn         = 5_000_000
)

func newSchedule() schedule {
	return schedule{nextReduction: reductionInterval, turnWork: firstTurn}
}

// Solve looks for a solution in which the assumptions are true. It asks goOn between its steps.
func (s *Solver) Solve(assumptions []Literal, goOn func() bool) Status {
	s.backtrack(0)
	for !s.refuted {
		if !goOn() {
			return Undecided
		}
		conflict := s.propagate()
		assumed, pending := s.nextAssumption(assumptions)
		if !conflict.exists() && !pending && s.relaxation != nil {
			conflict = s.consult(goOn)
		}
		switch {
		case conflict.exists():
			s.resolve(conflict)
		case pending && s.isFalse(assumed):
			return Unsatisfiable
		case pending:
			s.decide(assumed)
		case s.restartIsDue():
			s.restart()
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
		if !s.isTrue(l) {
			return l, true
		}
	}
	return noLiteral, false
}

func (s *Solver) nextDecision() Literal {
	if s.relaxation != nil {
		if l := s.fractional(); l != noLiteral {
			return l
		}
	}
	return s.mostActive(s.isOpen)
}

// resolve learns from a conflict, or ends the search if that needs no decision.
func (s *Solver) resolve(conflict reason) {
	s.Conflicts++
	if s.relaxation != nil {
		s.relaxation.conflicts++
	}
	if s.level() == 0 {
		s.refute(conflict)
		return
	}
	glue := float64(s.learn(conflict))
	s.recentGlue += (glue - s.recentGlue) / float64(min(s.Conflicts, 32))
	s.usualGlue += (glue - s.usualGlue) / float64(min(s.Conflicts, 8192))
}

func (s *Solver) turnIsOver() bool { return s.relaxations != nil && s.Work >= s.turnEnds }

// restartIsDue is true, as in Glucose, when the latest clauses are worse than usual. It also is for
// what needs level 0.
func (s *Solver) restartIsDue() bool {
	worse := s.Conflicts >= s.nextRestart && s.recentGlue > 1.1*s.usualGlue
	return worse || s.Conflicts >= s.nextReduction || s.turnIsOver()
}

func (s *Solver) restart() {
	s.backtrack(0)
	s.nextRestart = s.Conflicts + restartInterval
	if s.Conflicts >= s.nextReduction {
		s.reduce()
		s.nextReduction = s.Conflicts + reductionInterval + s.Conflicts/50
	}
	if s.turnIsOver() {
		s.changeTurn()
	}
}

// changeTurn goes on to the next relaxation, and after the last to a turn without any. That is the shorter,
// the more of the conflicts the last one found.
func (s *Solver) changeTurn() {
	last := s.relaxation
	next := slices.Index(s.relaxations, last) + 1
	if next < len(s.relaxations) {
		s.relaxation = s.relaxations[next]
		s.turnWork += s.turnWork / 8
		s.relaxation.halvesInTurn = 0
		s.turnEnds = s.Work + s.turnWork
		return
	}
	share := plainShare
	s.relaxation = nil
	s.turnEnds = s.Work + int64(float64(s.turnWork)*share)
}

var plainShare = Knob("plain", 4)

// Probe tries a literal, and learns that it is false if propagation says so.
func (s *Solver) Probe(l Literal) {
	s.toRoot()
	if s.refuted || !s.isOpen(l) {
		return
	}
	s.decide(l)
	conflict := s.propagate()
	if conflict.exists() {
		s.learn(conflict)
	}
	s.toRoot()
}
