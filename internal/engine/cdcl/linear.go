package cdcl

import (
	"slices"

	"pipscp/internal/row"
)

// A linear is an inequality that says that its terms add up to its capacity or less. The terms are sorted by their
// reach, the largest first.
type linear struct {
	terms    []term
	capacity int32
	id       ID
}

// A term is a view with a weight above 0.
type term struct {
	view          view
	weight, reach int32   // it adds at most reach to the sum
	first         Literal // says that the view is 1 or more
}

// An occurrence says that a view has some weight in an inequality. furthest is the largest reach of a term there, so
// the inequality bounds no term until its slack is below that.
type occurrence struct{ linear, weight, furthest int32 }

// reserve allocates the lists for all rows in a few large pieces, since growing each list by itself would take most of
// the time.
func (s *Solver) reserve(facts []Fact) {
	inLinears := make([]int32, len(s.ladders))
	inBinaries := make([]int32, len(s.bounds))
	terms := 0
	for _, f := range facts {
		for _, t := range f.Terms {
			v, _ := viewOf(t)
			switch ladder := &s.ladders[v]; {
			case f.Equal:
				inLinears[v]++
				inLinears[v.mirror()]++
				terms += 2
			case len(f.Terms) == 2 && ladder.most == 1:
				inBinaries[ladder.atLeast(1).Not()]++
			default:
				inLinears[v]++
				terms++
			}
		}
	}
	s.occurrences = listsOf[occurrence](inLinears)
	for l, room := range listsOf[watch](inBinaries) {
		s.watchers[l].binaries = room
	}
	s.spareTerms = make([]term, 0, terms)
	s.arena = make(arena, 1, 1+(headerWords+2)*len(facts))
	s.linears = make([]linear, 1, 1+len(facts))
	s.slacks = make([]int32, 1, 1+len(facts))
}

// listsOf returns empty lists with those capacities.
func listsOf[T any](capacities []int32) [][]T {
	total := 0
	for _, n := range capacities {
		total += int(n)
	}
	lists, room := make([][]T, len(capacities)), make([]T, total)
	for i, n := range capacities {
		lists[i], room = room[:0:n], room[n:]
	}
	return lists
}

// Add adds a row, and draws what follows from it. No sum of its terms may pass 2^30.
func (s *Solver) Add(f Fact) {
	s.toRoot()
	s.addInequality(f.Row, +1, f.ID)
	if f.Equal {
		s.addInequality(f.Row, -1, -f.ID)
	}
}

// addInequality adds sign·terms >= sign·bound, without the variables that have a value already.
func (s *Solver) addInequality(r row.Row, sign int64, id ID) {
	if s.refuted {
		return
	}
	s.Work += int64(40 + 15*len(r.Terms))
	s.notePremise(id, r.Terms, sign)
	terms := slices.Grow(s.spareTerms, len(r.Terms))
	capacity := -sign * r.Bound
	var used, reach int64
	for _, t := range r.Terms {
		t.Coefficient *= sign
		v, weight := viewOf(t)
		ladder := &s.ladders[v]
		capacity += max(t.Coefficient, 0) * int64(ladder.most) // as x = most - (most - x)
		if ladder.least == s.greatest(v) || weight == 0 {
			capacity -= weight * int64(ladder.least)
			continue
		}
		used += weight * int64(ladder.least)
		reach += weight * int64(ladder.most)
		terms = append(terms, term{v, int32(weight), int32(weight) * ladder.most, ladder.atLeast(1)})
	}
	if reach <= capacity {
		return
	}
	isClause := len(terms) >= 2 && !slices.ContainsFunc(terms, func(t term) bool {
		return t.reach != t.weight || reach-int64(t.weight) > capacity
	})
	if isClause {
		s.buffer = s.buffer[:0]
		for _, t := range terms {
			s.buffer = append(s.buffer, t.first.Not())
		}
		s.attach(s.arena.add(s.buffer, 0, id))
		return
	}
	s.spareTerms = terms[len(terms):]
	s.attachLinear(linear{slices.Clip(terms), int32(max(capacity, -1)), id}, int32(max(capacity-used, -1)))
}

func (s *Solver) attachLinear(c linear, left int32) {
	byReach := func(a, b term) int { return int(b.reach - a.reach) }
	if !slices.IsSortedFunc(c.terms, byReach) {
		slices.SortStableFunc(c.terms, byReach)
	}
	i := int32(len(s.linears))
	s.linears = append(s.linears, c)
	s.slacks = append(s.slacks, left)
	if left < 0 {
		s.refute(reason{linear: i})
		return
	}
	for _, t := range c.terms {
		s.occurrences[t.view] = append(s.occurrences[t.view], occurrence{i, t.weight, c.terms[0].reach})
	}
	s.cutShort(i, noLiteral, 0)
	s.toRoot()
}

// raise takes in a view's new bound. It returns an inequality that this breaks, or 0.
func (s *Solver) raise(b bound) (broken int32) {
	ladder := &s.ladders[b.view]
	for b.k < ladder.most && s.isTrue(ladder.atLeast(b.k+1)) {
		b.k++
	}
	steps := b.k - ladder.least
	ladder.least = b.k
	slacks, occurrences := s.slacks, s.occurrences[b.view]
	s.Work += int64(4 * len(occurrences))
	for _, o := range occurrences {
		slack := slacks[o.linear] - o.weight*steps
		slacks[o.linear] = slack
		if slack < 0 {
			return o.linear
		} else if slack < o.furthest {
			s.cutShort(o.linear, ladder.atLeast(b.k), o.weight*b.k)
		}
	}
	return 0
}

// cutShort bounds each term of an inequality by the slack. latest is the literal that was just propagated, and adds is
// what it adds to the sum. If that literal alone would force a bound, it becomes the bound's trigger. That is the usual
// case in an "at most one".
func (s *Solver) cutShort(i int32, latest Literal, adds int32) {
	c, left := &s.linears[i], s.slacks[i]
	beside := c.capacity - adds
	why := reason{linear: i, trigger: latest.Not()}
	looked := 0
	for _, t := range c.terms {
		if t.reach <= left {
			break
		}
		looked++
		if t.reach == t.weight {
			if s.isOpen(t.first) {
				why.triggered = t.weight > beside && adds > 0
				s.push(t.first.Not(), why)
			}
			continue
		}
		// Each rung gets the inequality for its reason, since a weaker bound needs fewer causes.
		ladder := &s.ladders[t.view]
		for k := s.greatest(t.view); (k-ladder.least)*t.weight > left; k-- {
			if l := ladder.atLeast(k); s.isOpen(l) {
				why.triggered = t.weight*k > beside && adds > 0
				s.push(l.Not(), why)
			}
		}
	}
	s.Work += int64(12 + 3*looked)
}

// A culprit is a bound that helps to overfill an inequality.
type culprit struct {
	bound
	weight int64
}

// explainLinear pushes the causes for which an inequality forces l. For noLiteral, it pushes the causes for which the
// inequality is broken.
func (s *Solver) explainLinear(c *linear, l Literal) {
	before, forced := int32(len(s.trail)), bound{view: -1}
	if l != noLiteral {
		before, forced = s.positionOf(l), s.bounds[l.Not()]
	}
	surplus := -int64(c.capacity) - 1
	culprits := s.culprits[:0]
	for _, t := range c.terms {
		var k int32
		switch {
		case t.view == forced.view:
			surplus += int64(t.weight * forced.k)
		case s.isTrue(t.first):
			k = s.leastBefore(t.view, before)
		}
		if k > 0 {
			surplus += int64(t.weight * k)
			culprits = append(culprits, culprit{bound{t.view, k}, int64(t.weight)})
		}
	}
	s.Work += int64(2*len(c.terms) + 6*len(culprits))
	s.culprits = culprits
	s.blame(culprits, surplus)
}

// leastBefore returns the bound that a view had before a position of the trail.
func (s *Solver) leastBefore(v view, position int32) int32 {
	ladder := &s.ladders[v]
	k := ladder.least
	for k > 0 && s.positionOf(ladder.atLeast(k)) >= position {
		k--
	}
	return k
}

// blame pushes the culprits as causes. The surplus is by how much they do more than is needed, and blame spends it on
// weakening or dropping them, the last ones first. A bound of level 0 never enters a clause, so nothing is spent on it.
func (s *Solver) blame(culprits []culprit, surplus int64) {
	for _, c := range slices.Backward(culprits) {
		ladder := &s.ladders[c.view]
		for c.k > 0 && c.weight <= surplus && s.levelOf(ladder.atLeast(c.k)) > 0 {
			surplus -= c.weight
			c.k--
		}
		if c.k > 0 && s.levelOf(ladder.atLeast(c.k)) > 0 {
			s.causes = append(s.causes, ladder.atLeast(c.k).Not())
		}
	}
}

// AddClause adds a clause that needs no proof.
func (s *Solver) AddClause(literals []Literal) {
	s.toRoot()
	if s.refuted || slices.ContainsFunc(literals, s.isTrue) {
		return
	}
	literals = slices.DeleteFunc(literals, s.isFalse)
	why := reason{clause: s.arena.add(literals, 0, 0)}
	switch len(literals) {
	case 0:
		s.refute(why)
	case 1:
		s.assign(literals[0], why)
	default:
		s.attach(why.clause)
	}
}
