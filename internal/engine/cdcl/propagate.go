package cdcl

// propagate assigns all that the trail forces. It returns a constraint that is broken, or no reason.
func (s *Solver) propagate() (conflict reason) {
	for !conflict.exists() && s.propagated < len(s.trail) {
		falsified := s.trail[s.propagated].Not()
		s.propagated++
		s.Work += int64(30 + 8*len(s.occurrences[falsified]) + 12*len(s.watches[falsified]))
		conflict.linear = s.propagateLinears(falsified)
		if conflict.linear == nil {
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
func (s *Solver) propagateLinears(falsified Literal) (conflict *linear) {
	for _, o := range s.occurrences[falsified] {
		o.slack -= o.weight
		if conflict != nil {
			continue
		}
		if o.slack < 0 {
			conflict = o.linear
			continue
		}
		for _, t := range o.terms {
			if t.weight <= o.slack {
				break
			}
			if s.isOpen(t.literal) {
				// The usual case is "at most one", where the falsified literal would do alone.
				alone := t.weight > o.maxSlack-o.weight
				s.assign(t.literal, reason{linear: o.linear, trigger: falsified, triggered: alone})
			}
		}
	}
	return conflict
}

// propagateClauses keeps each clause watched by two literals that are not false, or else by a true one.
func (s *Solver) propagateClauses(falsified Literal) (conflict *clause) {
	watches := s.watches[falsified]
	kept := 0
	for _, w := range watches {
		if conflict == nil && !s.isTrue[w.blocker] {
			literals := w.literals
			if literals[0] == falsified {
				literals[0] = literals[1]
				literals[1] = falsified
			}
			w.blocker = literals[0]
			switch {
			case s.isTrue[w.blocker]:
			case s.watchAnother(w):
				continue
			case s.isFalse(w.blocker):
				conflict = w.clause
			default:
				s.assign(w.blocker, reason{clause: w.clause})
			}
		}
		watches[kept] = w
		kept++
	}
	s.watches[falsified] = watches[:kept]
	return conflict
}

// watchAnother puts a literal that is not false in the place of the second, and reports whether there is one.
func (s *Solver) watchAnother(w watch) bool {
	literals := w.literals
	for k := 2; k < len(literals); k++ {
		if l := literals[k]; !s.isFalse(l) {
			literals[1], literals[k] = l, literals[1]
			s.watches[l] = append(s.watches[l], w)
			s.Work += int64(k)
			return true
		}
	}
	return false
}
