package prove

// hints lists, for each step of reverse unit propagation, the constraints that it needs, in the
// order in which they propagate. A checker then does a small part of the work of the search.
type hints struct {
	ids     []int
	visited []int // by variable: the ID of the last step that came to it

	// Checkers start each step with nothing assigned, so one lemma holds all literals of level 0.
	rootLemma, rootLength int
	rootReasons           []int // of the literals that are not in the lemma yet
}

// logRoot brings the lemma for level 0 up to date.
func (s *solver) logRoot(root []literal) {
	if len(root) == s.rootLength {
		return
	}
	old := s.rootLemma
	s.rootLemma = s.log.rup(root, len(root), append(s.startHints(), s.rootReasons...))
	if s.rootLength, s.rootReasons = len(root), s.rootReasons[:0]; old != 0 {
		s.log.delete([]int{old})
	}
}

func (s *solver) startHints() []int {
	if s.rootLemma == 0 {
		return s.ids[:0]
	}
	return append(s.ids[:0], s.rootLemma)
}

// logClause logs the clause that was learnt from a conflict, and returns its ID.
func (s *solver) logClause(literals []literal, conflict reason) int {
	s.logRoot(s.trail[:s.levelStarts[0]])
	s.ids = s.startHints()
	for _, l := range literals {
		s.visited[l.variable()] = s.log.last
	}
	s.hint(conflict, noLiteral)
	return s.log.rup(literals, 1, s.ids)
}

func (s *solver) hint(why reason, l literal) {
	start := len(s.causes)
	for _, cause := range s.explain(why, l) {
		if v := cause.variable(); s.visited[v] != s.log.last && s.assignments[v].level > 0 {
			s.visited[v] = s.log.last
			s.hint(s.assignments[v].reason, cause.not())
		}
	}
	s.causes = s.causes[:start]
	if why.trigger != 0 { // one hint serves all the literals that the trigger made true
		now := [2]int{s.log.last, int(why.trigger)}
		if why.linear.hinted == now {
			return
		}
		why.linear.hinted = now
	}
	s.ids = append(s.ids, why.id())
}

// refute ends the proof, with a constraint that is broken at level 0.
func (s *solver) refute(conflict reason) {
	s.refuted = true
	s.log.rup(nil, 1, append(append(s.startHints(), s.rootReasons...), conflict.id()))
}
