package steps

import "slices"

// shorten drops each move without which the other moves are still done. It tries them from the last to the first.
func (r *reasoner) shorten(from marks, moves []*move, done func([]*move, marks) bool) []*move {
	if m := slices.Clone(from); !r.spent() { // moves that were trimmed may yield more
		if whole := r.replay(m, moves); done(whole, m) {
			moves = whole
		}
	}
	for i := len(moves) - 1; i >= 0 && !r.spent(); i = min(i, len(moves)) - 1 {
		if moves[i].isChoice() || moves[i].silent() {
			continue
		}
		m := slices.Clone(from)
		for _, mv := range moves[:i] {
			m.remove(mv.out)
		}
		rest := r.replay(m, moves[i+1:])
		if done(rest, m) {
			moves = slices.Concat(moves[:i], rest)
		}
	}
	return moves
}

// replay narrows m by whatever each move yields now, and returns the moves that yield something.
func (r *reasoner) replay(m marks, moves []*move) (replayed []*move) {
	for _, old := range moves {
		mv := &move{by: old.by, about: old.about, other: old.other}
		v := mv.about.variable
		switch {
		case mv.by != nil:
			mv.out, mv.ends = r.look(mv.by, m)
		case mv.isChoice():
			mv.out = []mark{{v, m[v] &^ mv.about.values}}
		case m[v]&^mv.about.values == 0: // the supposition is a fact
			if inner := r.replay(slices.Clone(m), old.inner); ended(inner) {
				return append(replayed, inner...)
			}
		case m[v]&mv.about.values != 0:
			mv.about.values &= m[v]
			if mv.inner = r.replay(m.with(mv.about), old.inner); ended(mv.inner) {
				mv.out = []mark{mv.about}
			}
		}
		if mv.ends {
			return append(replayed, mv)
		}
		if mv.out != nil {
			m.remove(mv.out)
			replayed = append(replayed, mv)
		}
	}
	return replayed
}

// trim keeps of each move only what is needed, and finds what that rests on. It goes backwards, and need holds the
// values that the later moves want ruled out. On entry those are the values that the conclusion wants ruled out, and on
// return they are the values that from must lack.
func (r *reasoner) trim(from marks, moves []*move, need marks) []*move {
	return r.trimAfter(nil, from, moves, need)
}

// trimAfter is trim within a case, which comes after the outer moves.
func (r *reasoner) trimAfter(outer []*move, from marks, moves []*move, need marks) (kept []*move) {
	m := slices.Clone(from)
	for _, mv := range moves {
		m.remove(mv.out)
	}
	trail := slices.Concat(outer, moves)
	for i, old := range slices.Backward(moves) {
		m.add(old.out)
		mv := *old
		mv.out = among(old.out, need)
		if mv.out == nil && !mv.ends {
			continue
		}
		need.remove(mv.out)
		earlier := trail[:len(outer)+i]
		switch {
		case mv.by != nil:
			mv.rests = r.premises(&mv, m, earlier, need)
			need.add(mv.rests)
		case !mv.isChoice():
			mv.about = mv.out[0]
			v := mv.about.variable
			outside := need[v] // within the case, the supposition says all there is to say of v
			need[v] = 0
			mv.inner = r.trimAfter(earlier, m.with(mv.about), mv.inner, need)
			need[v] = outside
		}
		kept = append(kept, &mv)
	}
	slices.Reverse(kept)
	return kept
}

// among returns the part of some marks that is in m.
func among(some []mark, m marks) (part []mark) {
	for _, s := range some {
		if values := s.values & m[s.variable]; values != 0 {
			part = append(part, mark{s.variable, values})
		}
	}
	return part
}

// premises puts back into the marks every value that does not stop a deduction, and returns the values that must stay
// out. It first tries to put back all that one earlier move ruled out, and starts with the moves that nothing else
// needs, so that those can be dropped.
func (r *reasoner) premises(mv *move, at marks, earlier []*move, need marks) (rests []mark) {
	m := slices.Clone(at)
	gone := r.nothing()
	r.work -= len(m) + len(earlier)
	for _, v := range mv.by.reads {
		gone[v] = r.start[v] &^ m[v]
	}
	putBack := func(back ...mark) {
		if back = among(back, gone); back == nil {
			return
		}
		m.add(back)
		if r.follows(mv, m) {
			gone.remove(back)
		} else {
			m.remove(back)
		}
	}
	for _, needed := range []bool{false, true} {
		for _, e := range slices.Backward(earlier) {
			if (among(e.out, need) != nil) == needed {
				putBack(e.out...)
			}
		}
	}
	for v := range gone {
		putBack(mark{v, gone[v]})
	}
	for v := range gone {
		if gone[v].size() > 1 {
			for value := range gone[v].all() {
				putBack(mark{v, only(value)})
			}
		}
		if gone[v] != 0 {
			rests = append(rests, mark{v, gone[v]})
		}
	}
	return rests
}

// follows reports whether the deduction of a move still comes to its conclusion from m.
func (r *reasoner) follows(mv *move, m marks) bool {
	out, ends := r.look(mv.by, m)
	if ends || mv.ends {
		return ends == mv.ends
	}
	m.remove(out)
	left := among(mv.out, m)
	m.add(out)
	return left == nil
}
