package cdcl

// A Status is how a call of Solve ended.
type Status int

// These are the statuses. Unsatisfiable means that no solution meets the assumptions, and [Solver.Refuted] says whether
// there is none at all.
const (
	Undecided Status = iota
	Satisfiable
	Unsatisfiable
)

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
			conflict = s.consult(func() bool { return goOn() && !s.turnIsOver() })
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

// nextAssumption returns the first assumption that is not true. No other decision is made while there is one.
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
	s.aim(s.trail[:s.levelStarts[s.level()-1]])
	s.learn(conflict)
}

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
