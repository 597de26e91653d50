package cdcl

// propagate assigns all that the trail forces. It returns a clause or inequality that is broken, or no reason.
func (s *Solver) propagate() (conflict reason) {
	for s.propagated < len(s.trail) {
		l := s.trail[s.propagated]
		s.propagated++
		s.Propagations++
		s.Work += int64(12 + 3*len(s.binaries[l.Not()]) + 4*len(s.watches[l.Not()]))
		if b := s.bounds[l]; b.k > s.ladders[b.view].least {
			if conflict = s.raise(b); conflict.linear != 0 {
				return conflict
			}
		}
		conflict.clause = s.propagateBinaries(l.Not())
		if conflict.clause == 0 && len(s.watches[l.Not()]) > 0 {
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
	for _, w := range s.binaries[falsified] {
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
	watches, values, a := s.watches[falsified], s.values, s.arena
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
				s.watches[literals[1]] = append(s.watches[literals[1]], w)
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
	s.watches[falsified] = watches[:kept]
	s.Work += int64(looked)
	return conflict
}
