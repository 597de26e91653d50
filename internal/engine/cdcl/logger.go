package cdcl

import "pipscp/internal/row"

// An ID names a row in a proof. Its negative names the "at most" half of an equation.
type ID = int

// A Proof is told of each derived row, and gives it an ID. It sees each integer as the sum of its rungs.
// It must copy the slices that it keeps.
type Proof interface {
	// Sum derives a sum of rows and of literals, each at least 0, divided and rounded up.
	// Every coefficient of the sum is a multiple of the divisor.
	Sum(rows []row.Multiple, axioms []Literal, divisor int64) ID
	// Implied derives that at least so many of the literals are true. If fewer were, unit propagation
	// on the hints, in their order, would end in a conflict.
	Implied(literals []Literal, atLeast int, hints []ID) ID
	// Ladder returns the row that says that the n weaker literals of l's ladder add up to n times l or more.
	Ladder(l Literal) ID
	// Forget says that those will not be named again.
	Forget(ids ...ID)
	// Refute ends the proof. Unit propagation on the hints ends in a conflict.
	Refute(hints []ID)
}

// A logger lists, for each step of reverse unit propagation, the rows that it needs, in the
// order in which they propagate. A checker then does a small part of the work of the search.
type logger struct {
	proof   Proof // nil for none
	hints   []ID
	step    int32   // counts the clauses that were logged
	visited []int32 // by rung: the last step that came to it
	lifted  map[lifting]ID
	rootLog
}

// A lifting is an inequality in which one literal stands for all the weaker ones of its ladder.
type lifting struct {
	linear  int32
	literal Literal
}

func newLogger(rungs int, proof Proof) logger {
	if proof == nil {
		return logger{}
	}
	return logger{
		proof: proof, visited: make([]int32, rungs), lifted: map[lifting]ID{},
		rootLog: rootLog{premises: map[ID]*premise{}, lemmas: make([]*lemma, rungs)},
	}
}

func (l *logger) forget(ids ...ID) {
	if l.proof != nil {
		l.proof.Forget(ids...)
	}
}

// addHint adds a hint, unless it repeats the last one. One row often forces many literals in turn.
func (l *logger) addHint(id ID) {
	if n := len(l.hints); n == 0 || l.hints[n-1] != id {
		l.hints = append(l.hints, id)
	}
}

// hintFor returns the row that forces l by unit propagation, or that is broken if l is noLiteral.
//
// An inequality alone forces a rung false only if that rung alone would overfill it. A bound of several
// steps needs a lifting, in which the rung weighs as much as all those up to it.
func (s *Solver) hintFor(why reason, l Literal) ID {
	switch {
	case why.clause != 0:
		return s.arena.id(why.clause)
	case why.linear == 0:
		return s.proof.Ladder(why.trigger.Not())
	case l == noLiteral || s.bounds[l.Not()].k == 1:
		return s.linears[why.linear].id
	}
	key, c := lifting{why.linear, l.Not()}, &s.linears[why.linear]
	if s.lifted[key] == 0 {
		i := 0
		for c.terms[i].view != s.bounds[key.literal].view {
			i++
		}
		ladder := row.Multiple{Row: s.proof.Ladder(key.literal), Factor: int64(c.terms[i].weight)}
		s.lifted[key] = s.proof.Sum([]row.Multiple{{Row: c.id, Factor: 1}, ladder}, nil, 1)
	}
	return s.lifted[key]
}

// logClause logs the clause that was learnt from a conflict, and returns its ID.
func (s *Solver) logClause(literals []Literal, conflict reason) ID {
	if s.proof == nil {
		return 0
	}
	s.step++
	s.hints = s.hints[:0]
	for _, l := range literals {
		s.visited[l.Rung()] = s.step
		s.hintLadder(l.Not())
		for weaker, exists := s.Weaker(l.Not()); exists; weaker, exists = s.Weaker(weaker) {
			s.visited[weaker.Rung()] = s.step
		}
	}
	s.hint(conflict, noLiteral)
	return s.proof.Implied(literals, 1, s.hints)
}

// hint adds the reason of l to the hints, after those of its causes.
func (s *Solver) hint(why reason, l Literal) {
	start := len(s.causes)
	for _, cause := range s.explain(why, l) {
		if r := cause.Rung(); s.visited[r] != s.step && s.levelOf(cause) > 0 {
			s.visited[r] = s.step
			s.hint(s.assignments[r].reason, cause.Not())
			s.hintLadder(cause.Not())
		}
	}
	s.causes = s.causes[:start]
	for _, lemma := range s.lemmasFor(why) {
		if lemma.hinted != s.step {
			lemma.hinted = s.step
			s.hints = append(s.hints, lemma.id)
		}
	}
	s.addHint(s.hintFor(why, l))
}

// hintLadder has a true literal make the weaker ones true, so that an inequality counts them all.
func (s *Solver) hintLadder(l Literal) {
	if s.bounds[l].k > 1 {
		s.addHint(s.proof.Ladder(l))
	}
}

// refute ends the search and the proof, with a clause or inequality that is broken at level 0.
func (s *Solver) refute(conflict reason) {
	s.refuted = true
	if s.proof != nil {
		s.proof.Refute(append(idsOf(s.lemmasFor(conflict)), s.hintFor(conflict, noLiteral)))
	}
}
