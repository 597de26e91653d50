package cdcl

// propagate assigns all that the trail forces. It returns a constraint that is broken, or no reason.
func (s *Solver) propagate() (conflict reason) {
	for !conflict.exists() && s.propagated < len(s.trail) {
		falsified := s.trail[s.propagated].Not()
		s.propagated++
		s.Propagations++
		s.Work += int64(20 + 4*len(s.occurrences[falsified]) + 3*len(s.binaries[falsified]) + 6*len(s.watches[falsified]))
		conflict = s.propagateLinears(falsified)
		if !conflict.exists() {
			conflict.clause = s.propagateBinaries(falsified)
		}
		if !conflict.exists() {
			conflict.clause = s.propagateClauses(falsified)
		}
	}
	return conflict
}

func (s *Solver) propagateRoot() {
	conflict := s.propagate()
	if conflict.exists() {
		s.refute(conflict)
	}
}

// propagateLinears lowers every slack even after a conflict, since backtracking raises them all.
func (s *Solver) propagateLinears(falsified Literal) (conflict reason) {
	for _, o := range s.occurrences[falsified] {
		c := &s.linears[o.linear]
		c.slack -= o.weight
		if c.slack >= c.heaviest || conflict.exists() {
			continue
		}
		if c.slack < 0 {
			conflict.linear = o.linear
			continue
		}
		for _, t := range c.terms {
			if t.weight <= c.slack {
				break
			}
			if s.isOpen(t.literal) {
				// The usual case is "at most one", where the falsified literal would do alone.
				why := reason{linear: o.linear}
				if t.weight > c.maxSlack-o.weight {
					why.triggered, why.trigger = true, falsified
				}
				s.assign(t.literal, why)
			}
		}
	}
	return conflict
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
