package cdcl

import (
	"cmp"
	"slices"
)

// A clause is an offset into an arena. None is at 0.
type clause int32

// An arena holds all clauses side by side, so that propagation follows no pointer. Each has a header,
// and then its literals, of which the first two are watched.
type arena []Literal

// The words of a header.
const (
	sizeWord = iota
	glueWord // the number of levels in a learnt clause; 0 for one that is never forgotten
	lifeWord // the reductions that it will outlive without being used; dead once it is garbage
	idWord
	headerWords
)

const dead = -1

func (a *arena) add(literals []Literal, glue int, id ID) clause {
	c := clause(len(*a))
	*a = append(*a, Literal(len(literals)), Literal(glue), 0, Literal(id))
	*a = append(*a, literals...)
	a.use(c)
	return c
}

func (a arena) literals(c clause) []Literal {
	first := c + headerWords
	return a[first : first+clause(a[c+sizeWord])]
}

func (a arena) next(c clause) clause { return c + headerWords + clause(a[c+sizeWord]) }
func (a arena) glue(c clause) int    { return int(a[c+glueWord]) }
func (a arena) id(c clause) ID       { return ID(a[c+idWord]) }

// A clause whose glue is at most keptGlue is never forgotten. One with at most goodGlue outlives an extra reduction.
const (
	keptGlue = 2
	goodGlue = 6
)

// use gives a clause a new life.
func (a arena) use(c clause) {
	if a[c+lifeWord] == dead {
		return
	}
	a[c+lifeWord] = 1
	if a.glue(c) <= goodGlue {
		a[c+lifeWord] = 2
	}
}

// A watch is a clause to visit when some literal turns false.
type watch struct {
	clause  clause
	blocker Literal // another literal of the clause; if that is true, the clause needs no visit
}

// watchers are the clauses to visit when one literal turns false.
type watchers struct{ binaries, long []watch }

// attach has a clause of two literals or more propagate.
func (s *Solver) attach(c clause) {
	literals := s.arena.literals(c)
	for i, l := range literals[:2] {
		list := &s.watchers[l].long
		if len(literals) == 2 {
			list = &s.watchers[l].binaries
		}
		*list = append(*list, watch{c, literals[1-i]})
	}
}

// reduce forgets the worst of the learnt clauses that were not used of late. It must be called at level 0, where the
// search never looks at a reason again. A proof may still need those reasons, so reduce first logs the lemmas of that
// level.
func (s *Solver) reduce() {
	s.logRoot()
	a := s.arena
	var idle []clause
	for c := clause(1); int(c) < len(a); c = a.next(c) {
		switch {
		case a.glue(c) <= keptGlue || a[c+lifeWord] == dead:
		case a[c+lifeWord] > 0:
			a[c+lifeWord]--
		default:
			idle = append(idle, c)
		}
	}
	slices.SortStableFunc(idle, func(x, y clause) int {
		return cmp.Or(a.glue(y)-a.glue(x), len(a.literals(y))-len(a.literals(x)))
	})
	var ids []ID
	for _, c := range idle[:len(idle)*3/4] {
		a[c+lifeWord] = dead
		ids = append(ids, a.id(c))
	}
	s.forget(ids...)
	s.collect()
}

// collect moves the clauses together, without the dead ones and those that are true at level 0.
func (s *Solver) collect() {
	for l, w := range s.watchers {
		s.watchers[l] = watchers{w.binaries[:0], w.long[:0]}
	}
	a := s.arena
	end := clause(1)
	for c, next := clause(1), clause(0); int(c) < len(a); c = next {
		next = a.next(c)
		if a[c+lifeWord] == dead || slices.ContainsFunc(a.literals(c), s.isTrue) {
			continue
		}
		copy(a[end:], a[c:next])
		s.attach(end)
		end = a.next(end)
	}
	s.arena = a[:end]
	s.Work += int64(3*len(a) + 5*len(s.watchers))
}
