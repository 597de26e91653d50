package cdcl

// A logger lists, for each step of reverse unit propagation, the constraints that it needs, in the
// order in which they propagate. A checker then does a small part of the work of the search.
type logger struct {
	proof   Proof // nil for none
	hints   []ID
	step    int   // counts the clauses that were logged
	visited []int // by variable: the last step that came to it

	// Checkers start each step with nothing assigned, so one lemma holds the literals of level 0.
	rootLemma   ID
	rootLength  int  // how many it holds
	rootReasons []ID // of the others
}

// A hintMark says for which step, and which trigger, an inequality was last given as a hint.
type hintMark struct {
	step    int
	trigger Literal
}

func newLogger(variables int, proof Proof) logger {
	if proof == nil {
		return logger{}
	}
	return logger{proof: proof, visited: make([]int, variables)}
}

func (l *logger) noteRootReason(id ID) {
	n := len(l.rootReasons)
	if l.proof != nil && (n == 0 || l.rootReasons[n-1] != id) {
		l.rootReasons = append(l.rootReasons, id)
	}
}

func (l *logger) forget(ids ...ID) {
	if l.proof != nil && len(ids) > 0 {
		l.proof.Forget(ids)
	}
}

func (l *logger) startHints() []ID {
	if l.rootLength == 0 {
		return l.hints[:0]
	}
	return append(l.hints[:0], l.rootLemma)
}

// logRoot brings the lemma for level 0 up to date.
func (l *logger) logRoot(root []Literal) {
	fresh := root[l.rootLength:]
	if l.proof == nil || len(fresh) == 0 {
		return
	}
	lemma := l.proof.Implied(fresh, len(fresh), append(l.startHints(), l.rootReasons...))
	if l.rootLength > 0 {
		both := l.proof.Sum([]Multiple{{l.rootLemma, 1}, {lemma, 1}})
		l.forget(l.rootLemma, lemma)
		lemma = both
	}
	l.rootLemma = lemma
	l.rootLength = len(root)
	l.rootReasons = l.rootReasons[:0]
}

// logClause logs the clause that was learnt from a conflict, and returns its ID.
func (s *Solver) logClause(literals []Literal, conflict reason) ID {
	if s.proof == nil {
		return 0
	}
	s.logRoot(s.trail[:s.levelStarts[0]])
	s.step++
	s.hints = s.startHints()
	for _, l := range literals {
		s.visited[l.Variable()] = s.step
	}
	s.hint(conflict, noLiteral)
	return s.proof.Implied(literals, 1, s.hints)
}

// hint adds the reason of l to the hints, after those of its causes.
func (s *Solver) hint(why reason, l Literal) {
	start := len(s.causes)
	for _, cause := range s.explain(why, l) {
		if v := cause.Variable(); s.visited[v] != s.step && s.levelOf(cause) > 0 {
			s.visited[v] = s.step
			s.hint(s.assignments[v].reason, cause.Not())
		}
	}
	s.causes = s.causes[:start]
	if why.triggered && why.linear != 0 { // one hint serves all the literals that the trigger made true
		now := hintMark{s.step, why.trigger}
		if s.linears[why.linear].hinted == now {
			return
		}
		s.linears[why.linear].hinted = now
	}
	s.hints = append(s.hints, s.idOf(why))
}

// refute ends the search and the proof, with a constraint that is broken at level 0.
func (s *Solver) refute(conflict reason) {
	s.refuted = true
	if s.proof != nil {
		hints := append(s.startHints(), s.rootReasons...)
		s.proof.Implied(nil, 1, append(hints, s.idOf(conflict)))
	}
}
