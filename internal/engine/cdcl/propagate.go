package cdcl

// propagate assigns all that the trail forces. It returns a clause or inequality that is broken, or no reason.
func (s *Solver) propagate() (conflict reason) {
	for s.propagated < len(s.trail) {
		l := s.trail[s.propagated]
		s.propagated++
		s.Work += 18
		if b := s.bounds[l]; b.k > s.ladders[b.view].least {
			if broken := s.raise(b); broken != 0 {
				return reason{linear: broken}
			}
		}
		w := &s.watchers[l.Not()]
		if len(w.binaries) > 0 {
			conflict.clause = s.propagateBinaries(l.Not())
		}
		if conflict.clause == 0 && len(w.long) > 0 {
			conflict.clause = s.propagateClauses(l.Not())
		}
		if conflict.clause != 0 {
			return conflict
		}
	}
	return reason{}
}

// toRoot goes back to level 0, and draws all that follows there.
func (s *Solver) toRoot() {
	s.backtrack(0)
	if s.refuted {
		return
	}
	conflict := s.propagate()
	if conflict.exists() {
		s.refute(conflict)
	}
}

func (s *Solver) propagateBinaries(falsified Literal) (conflict clause) {
	s.Work += int64(5 * len(s.watchers[falsified].binaries))
	for _, w := range s.watchers[falsified].binaries {
		switch s.values[w.blocker] {
		case no:
			return w.clause
		case open:
			s.assign(w.blocker, reason{clause: w.clause, triggered: true, trigger: falsified})
		default:
		}
	}
	return 0
}

// propagateClauses keeps each clause watched by two literals that are not false, or else by a true one.
// A clause that is a reason has the literal that it forced in front.
func (s *Solver) propagateClauses(falsified Literal) (conflict clause) {
	watches, values, a := s.watchers[falsified].long, s.values, s.arena
	kept, looked := 0, 0
	for i, w := range watches {
		if values[w.blocker] == yes {
			watches[kept] = w
			kept++
			continue
		}
		literals := a.literals(w.clause)
		w.blocker = literals[0] ^ literals[1] ^ falsified // the other watched literal
		if values[w.blocker] != yes {
			k := 2
			for k < len(literals) && values[literals[k]] == no {
				k++
			}
			looked += k + 8
			literals[0], literals[1] = w.blocker, falsified
			if k < len(literals) {
				literals[1], literals[k] = literals[k], falsified
				next := &s.watchers[literals[1]]
				next.long = append(next.long, w)
				continue
			}
			if values[w.blocker] == no {
				conflict = w.clause
				kept += copy(watches[kept:], watches[i:])
				break
			}
			s.assign(w.blocker, reason{clause: w.clause})
		}
		watches[kept] = w
		kept++
	}
	s.watchers[falsified].long = watches[:kept]
	s.Work += int64(5*len(watches) + 2*looked)
	return conflict
}
