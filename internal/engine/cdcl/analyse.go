package cdcl

import (
	"slices"

	"pipscp/internal/row"
)

// analysis is the scratch space of conflict analysis. Between conflicts, nothing is marked.
type analysis struct {
	marks   []mark // by rung
	marked  []rung
	buffer  []Literal
	causes  []Literal // a stack of the explanations in use
	inLevel []bool    // by level: the clause has a literal of it

	culprits   []culprit
	spareTerms []term
	adder      row.Adder
}

type mark uint8

const (
	unseen   mark = iota
	implied       // it is in the clause, or follows from those that are
	needed        // it does not follow from them
	subsumed      // the clause has a stronger bound of its ladder
)

func (a *analysis) mark(v rung, m mark) {
	a.marks[v] = m
	a.marked = append(a.marked, v)
}

// explain returns the false literals that made l true. For noLiteral, it returns the false literals of a conflict. They
// stay valid until s.causes is cut back.
func (s *Solver) explain(why reason, l Literal) []Literal {
	start := len(s.causes)
	switch {
	case why.triggered:
		s.causes = append(s.causes, why.trigger)
		return s.causes[start:]
	case why.clause != 0 && l == noLiteral:
		return s.arena.literals(why.clause)
	case why.clause != 0:
		return s.arena.literals(why.clause)[1:]
	}
	s.explainLinear(&s.linears[why.linear], l)
	return s.causes[start:]
}

// learn derives a clause from a conflict that has a literal of the present level. It jumps back
// to the lowest level at which that clause forces a literal, and assigns that.
func (s *Solver) learn(conflict reason) {
	literals := s.keepStrongest(s.minimise(s.firstUIP(conflict)))
	glue := 1
	back := int32(0)
	for i := 1; i < len(literals); i++ {
		level := s.levelOf(literals[i])
		if level > back {
			back = level
			literals[1], literals[i] = literals[i], literals[1] // it will be watched
		}
		if s.inLevel[level] {
			glue++
		}
		s.inLevel[level] = false
	}
	for _, v := range s.marked {
		s.marks[v] = unseen
		s.inLevel[s.assignments[v].level] = false
	}
	s.Work += int64(60 * len(s.marked))
	s.marked = s.marked[:0]
	s.decay()

	why := reason{clause: s.arena.add(literals, glue, s.logClause(literals, conflict))}
	s.backtrack(int(back))
	if len(literals) > 1 {
		s.attach(why.clause)
	}
	if len(literals) == 2 {
		why.triggered, why.trigger = true, literals[1]
	}
	s.assign(literals[0], why)
}

// firstUIP resolves the conflict with the reasons of its latest literals, until one literal of the
// present level is left. That comes first in the clause.
func (s *Solver) firstUIP(why reason) []Literal {
	s.buffer = append(s.buffer[:0], noLiteral)
	level := int32(s.level())
	resolved := noLiteral
	next := len(s.trail) - 1
	left := 0 // the marked literals of this level that are still to be resolved
	for {
		s.causes = s.causes[:0]
		if why.clause != 0 {
			s.arena.use(why.clause)
		}
		if why.linear != 0 && resolved != noLiteral && s.bounds[resolved.Not()].k > 1 {
			s.Jumps++
		}
		for _, cause := range s.explain(why, resolved) {
			// A trigger may have ruled out hundreds of literals, so the clause is shorter with the trigger in their place.
			if a := &s.assignments[cause.Rung()]; a.triggered && a.level < level && a.linear != 0 {
				cause = a.trigger
			}
			v := cause.Rung()
			if s.marks[v] != unseen || s.levelOf(cause) == 0 {
				continue
			}
			s.mark(v, implied)
			s.bump(v)
			if s.levelOf(cause) == level {
				left++
				continue
			}
			s.buffer = append(s.buffer, cause)
			s.inLevel[s.levelOf(cause)] = true
		}
		for s.marks[s.trail[next].Rung()] == unseen {
			next--
		}
		resolved = s.trail[next]
		next--
		left--
		if left == 0 {
			s.buffer[0] = resolved.Not()
			return s.buffer
		}
		why = s.assignments[resolved.Rung()].reason
	}
}

// minimise drops the literals that follow from the others. The earliest literal of each level stays.
func (s *Solver) minimise(literals []Literal) []Literal {
	rest := slices.DeleteFunc(literals[1:], func(l Literal) bool { return s.follows(l, 0) })
	return literals[:1+len(rest)]
}

// keepStrongest drops each literal whose bound follows from another of its ladder in the clause.
func (s *Solver) keepStrongest(literals []Literal) []Literal {
	for _, l := range literals {
		for weaker, exists := s.Weaker(l.Not()); exists; weaker, exists = s.Weaker(weaker) {
			if s.marks[weaker.Rung()] == implied {
				s.marks[weaker.Rung()] = subsumed
			}
		}
	}
	return slices.DeleteFunc(literals, func(l Literal) bool { return s.marks[l.Rung()] == subsumed })
}

// follows reports whether the literals that are marked as implied make l false.
func (s *Solver) follows(l Literal, depth int) bool {
	a := s.assignments[l.Rung()]
	if !a.exists() || !s.inLevel[a.level] || depth > 30 {
		return false
	}
	start := len(s.causes)
	follows := true
	for _, cause := range s.explain(a.reason, l.Not()) {
		v := cause.Rung()
		if s.marks[v] == unseen && s.levelOf(cause) > 0 {
			if s.follows(cause, depth+1) {
				s.mark(v, implied)
			} else {
				s.mark(v, needed)
			}
		}
		if s.marks[v] == needed {
			follows = false
			break
		}
	}
	s.causes = s.causes[:start]
	return follows
}
