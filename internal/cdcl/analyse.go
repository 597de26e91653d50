package prove

import "slices"

// analysis is the scratch space of conflict analysis.
type analysis struct {
	marks   []mark // by variable
	marked  []int32
	buffer  []literal
	causes  []literal // a stack of the explanations in use
	inLevel []bool
}

type mark uint8

const (
	unseen  mark = iota
	implied      // it is in the clause, or follows from those that are
	needed       // it does not follow from them
)

func newAnalysis(variables int) analysis {
	return analysis{marks: make([]mark, variables), inLevel: make([]bool, variables+1)}
}

func (a *analysis) mark(v int32, m mark) { a.marks[v], a.marked = m, append(a.marked, v) }

const noLiteral literal = -1

// explain returns the false literals that made l true, or with noLiteral those of a conflict.
// They stay valid until s.causes is cut back.
func (s *solver) explain(why reason, l literal) []literal {
	start := len(s.causes)
	switch {
	case why.clause != nil && l == noLiteral:
		return why.clause.literals
	case why.clause != nil:
		return why.clause.literals[1:]
	case why.trigger != 0:
		s.causes = append(s.causes, why.trigger-1)
		return s.causes[start:]
	}
	before, slack := int32(s.propagated), why.linear.maxSlack
	if l != noLiteral {
		before = s.assignments[l.variable()].position
		slack -= why.linear.terms[slices.IndexFunc(why.linear.terms, func(t term) bool { return t.literal == l })].coefficient
	}
	for _, t := range why.linear.terms {
		if slack >= 0 && s.isFalse(t.literal) && s.assignments[t.literal.variable()].position < before {
			s.causes, slack = append(s.causes, t.literal), slack-t.coefficient
		}
	}
	return s.causes[start:]
}

// learn derives a clause from the conflict, jumps back to where it propagates, and returns its glue.
func (s *solver) learn(conflict reason) (glue int) {
	literals := s.minimise(s.firstUIP(conflict))
	back := 0
	for i := 1; i < len(literals); i++ {
		level := int(s.assignments[literals[i].variable()].level)
		if level > back {
			back, literals[1], literals[i] = level, literals[i], literals[1]
		}
		if s.inLevel[level] {
			glue++
		}
		s.inLevel[level] = false
	}
	for _, v := range s.marked {
		s.marks[v] = unseen
	}
	s.marked = s.marked[:0]
	s.decay()

	c := &clause{literals: slices.Clone(literals), id: s.logClause(literals, conflict), glue: glue + 1, used: true}
	s.backtrack(back)
	if len(literals) > 1 {
		s.attach(c)
		s.learnt = append(s.learnt, c)
	}
	s.assign(literals[0], reason{clause: c})
	return c.glue
}

// firstUIP resolves the conflict until one literal of the present level is left, and puts that first.
func (s *solver) firstUIP(why reason) []literal {
	s.buffer = append(s.buffer[:0], noLiteral)
	literals, level := s.buffer, int32(len(s.levelStarts))
	for l, i, open := noLiteral, len(s.trail), 0; ; why = s.assignments[l.variable()].reason {
		if s.causes = s.causes[:0]; why.clause != nil {
			why.clause.used = true
		}
		for _, cause := range s.explain(why, l) {
			// One domino that is laid stands for the hundreds of placements that it rules out.
			if a := &s.assignments[cause.variable()]; a.trigger != 0 && a.level < level {
				cause = a.trigger - 1
			}
			v := cause.variable()
			if s.marks[v] != unseen || s.assignments[v].level == 0 {
				continue
			}
			s.mark(v, implied)
			if s.bump(v); s.assignments[v].level == level {
				open++
			} else {
				literals, s.inLevel[s.assignments[v].level] = append(literals, cause), true
			}
		}
		for i--; s.marks[s.trail[i].variable()] == unseen; {
			i--
		}
		if l, open = s.trail[i], open-1; open == 0 {
			literals[0], s.buffer = l.not(), literals
			return literals
		}
	}
}

// minimise drops the literals that follow from the others. The first of each level stays.
func (s *solver) minimise(literals []literal) []literal {
	rest := slices.DeleteFunc(literals[1:], func(l literal) bool { return s.follows(l, 0) })
	return literals[:1+len(rest)]
}

func (s *solver) follows(l literal, depth int) bool {
	a := s.assignments[l.variable()]
	if a.reason == (reason{}) || !s.inLevel[a.level] || depth > 30 {
		return false
	}
	start := len(s.causes)
	defer func() { s.causes = s.causes[:start] }()
	for _, cause := range s.explain(a.reason, l.not()) {
		v := cause.variable()
		if s.marks[v] == unseen && s.assignments[v].level > 0 {
			if s.follows(cause, depth+1) {
				s.mark(v, implied)
			} else {
				s.mark(v, needed)
			}
		}
		if s.marks[v] == needed {
			return false
		}
	}
	return true
}
