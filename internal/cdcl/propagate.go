package prove

// propagate returns a constraint that is broken, or no reason if there is none.
func (s *solver) propagate() (conflict reason) {
	for conflict == (reason{}) && s.propagated < len(s.trail) {
		falsified := s.trail[s.propagated].not()
		s.propagated++
		if conflict.linear = s.propagateLinears(falsified); conflict.linear == nil {
			conflict.clause = s.propagateClauses(falsified)
		}
	}
	return conflict
}

// propagateLinears lowers every slack even after a conflict, since backtracking raises them all.
func (s *solver) propagateLinears(falsified literal) (conflict *linear) {
	for _, o := range s.occurrences[falsified] {
		if o.slack -= o.coefficient; o.slack < 0 && conflict == nil {
			conflict = o.linear
		}
		if conflict != nil {
			continue
		}
		for _, t := range o.terms {
			if t.coefficient <= o.slack {
				break
			}
			switch {
			case !s.isOpen(t.literal):
			case t.coefficient > o.maxSlack-o.coefficient: // the usual case, of "at most one"
				s.assign(t.literal, reason{linear: o.linear, trigger: falsified + 1})
			default:
				s.assign(t.literal, reason{linear: o.linear})
			}
		}
	}
	return conflict
}

func (s *solver) propagateClauses(falsified literal) (conflict *clause) {
	watches, kept := s.watches[falsified], 0
visit:
	for _, w := range watches {
		if conflict == nil && !s.isTrue[w.blocker] {
			literals := w.literals
			if literals[0] == falsified {
				literals[0], literals[1] = literals[1], falsified
			}
			if w.blocker = literals[0]; !s.isTrue[w.blocker] {
				for k, l := range literals[2:] {
					if !s.isFalse(l) {
						literals[1], literals[k+2] = l, falsified
						s.watches[l] = append(s.watches[l], w)
						continue visit
					}
				}
				if s.isFalse(w.blocker) {
					conflict = w.clause
				} else {
					s.assign(w.blocker, reason{clause: w.clause})
				}
			}
		}
		watches[kept] = w
		kept++
	}
	s.watches[falsified] = watches[:kept]
	return conflict
}
