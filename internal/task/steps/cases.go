package steps

import (
	"cmp"
	"math"
	"slices"
)

// noValue stands for the right value of a variable where there is no solution.
const noValue = -1

// refute returns moves that lead from some marks to a contradiction. It passes the changed variables on to deduce.
func (r *reasoner) refute(from marks, changed ...int) (moves []*move, found bool) {
	m := slices.Clone(from)
	for {
		moves = append(moves, r.deduce(m, changed...)...)
		if ended(moves) {
			return r.shorten(from, moves, func(moves []*move, _ marks) bool { return ended(moves) }), true
		}
		s, found := r.bestSplit(m, nil)
		if !found {
			return nil, false
		}
		failures, found := r.settle(m, s)
		if !found {
			return nil, false
		}
		moves = append(moves, failures...)
		changed = []int{s.variable}
	}
}

// solve returns trimmed moves that leave each variable its value in the goal.
func (r *reasoner) solve(goal []int) (moves []*move, found bool) {
	m := slices.Clone(r.start)
	moves = r.deduce(m)
	for m.doubt() > 0 {
		next, found := r.advance(m, goal)
		if !found {
			return nil, false
		}
		moves = append(moves, next...)
	}
	moves = r.shorten(r.start, moves, func(_ []*move, m marks) bool { return m.doubt() == 0 })
	need := slices.Clone(r.start)
	for v, value := range goal {
		need[v] &^= only(value)
	}
	return r.trim(r.start, moves, need), true
}

// advance narrows m where no deduction does. It makes a free choice or tries cases, and then deduces all that follows.
func (r *reasoner) advance(m marks, goal []int) (moves []*move, found bool) {
	s, found := r.bestSplit(m, goal)
	if !found {
		return nil, false
	}
	moves = r.choice(m, s, goal[s.variable])
	if moves == nil {
		moves, found = r.settle(m, s)
	}
	if !found {
		return nil, false
	}
	return append(moves, r.deduce(m, s.variable)...), true
}

// A split is what deductions alone make of each wrong value of a variable.
type split struct {
	variable int
	failures []*move
	open     []int // the values that lead to no contradiction yet
	cost     int   // a guess at the steps still to come
}

// bestSplit returns the cheapest split among the variables in doubt. It finds none if the marks are a solution already,
// or if the work is spent.
func (r *reasoner) bestSplit(m marks, goal []int) (best split, found bool) {
	best.cost = math.MaxInt
	for v, values := range m {
		if values.size() == 1 {
			continue
		}
		right := noValue
		if goal != nil {
			right = goal[v]
		}
		s := r.trySplit(m, v, right, best.cost)
		if r.spent() {
			return split{}, false
		}
		if s.cost < best.cost {
			best, found = s, true
		}
	}
	return best, found
}

// trySplit supposes each value of a variable in turn, and stops when the cost reaches the limit.
func (r *reasoner) trySplit(m marks, variable, right, limit int) split {
	// An open case is guessed to take some steps, and more the more doubt it leaves.
	const fewest, most = 10, 50
	s := split{variable: variable}
	for rest := m[variable]; rest != 0 && s.cost < limit; {
		value := rest.first()
		rest &^= only(value)
		supposed := mark{variable, only(value)}
		after := m.with(supposed)
		moves := r.deduce(after, variable)
		if ended(moves) {
			failure := r.failure(m, supposed, moves)
			rest &^= failure.about.values
			s.failures = append(s.failures, failure)
			s.cost += length(failure.inner)
			continue
		}
		s.cost += fewest + (most-fewest)*after.doubt()/m.doubt()
		if value != right {
			s.open = append(s.open, value)
		}
	}
	return s
}

// failure returns the move that rules out a supposition, and with it all values that fail for the same reason.
func (r *reasoner) failure(m marks, supposed mark, moves []*move) *move {
	need := r.nothing()
	inner := r.trim(m.with(supposed), moves, need)
	supposed.values = m[supposed.variable] &^ need[supposed.variable]
	return &move{about: supposed, inner: inner}
}

// settle rules out at least one value of a split's variable. It always leaves the value that is hardest to refute,
// since the steps after the split can deal with that one without nesting.
func (r *reasoner) settle(m marks, s split) (moves []*move, found bool) {
	if s.failures == nil {
		supposed := mark{s.variable, only(s.open[0])}
		inner, found := r.refute(m.with(supposed), s.variable)
		if !found {
			return nil, false
		}
		s.failures = []*move{r.failure(m, supposed, inner)}
	}
	slices.SortStableFunc(s.failures, func(a, b *move) int { return cmp.Compare(length(a.inner), length(b.inner)) })
	for _, failure := range s.failures {
		failure.about.values &= m[s.variable]
		if failure.about.values == m[s.variable] && moves == nil {
			failure.about.values &^= only(m[s.variable].last())
		}
		if failure.about.values == 0 || failure.about.values == m[s.variable] {
			continue
		}
		failure.inner = r.shorten(m.with(failure.about), failure.inner, func(moves []*move, _ marks) bool {
			return ended(moves)
		})
		failure.out = []mark{failure.about}
		m.remove(failure.out)
		moves = append(moves, failure)
	}
	return moves, true
}

// choice gives the variable its right value, if another value is in some solution too. Otherwise it returns nil.
func (r *reasoner) choice(m marks, s split, right int) []*move {
	for _, value := range s.open {
		if r.solvable(m, mark{s.variable, only(value)}) {
			chosen := mark{s.variable, only(right)}
			out := []mark{{s.variable, m[s.variable] &^ chosen.values}}
			m.remove(out)
			return []*move{{about: chosen, other: only(value), out: out}}
		}
	}
	return nil
}

// solvable reports whether plain backtracking finds a solution under a supposition.
func (r *reasoner) solvable(m marks, supposed mark) bool {
	m = m.with(supposed)
	if ended(r.deduce(m, supposed.variable)) || r.spent() {
		return false
	}
	next := -1
	for v, values := range m {
		if values.size() > 1 && (next < 0 || values.size() < m[next].size()) {
			next = v
		}
	}
	if next < 0 {
		return true
	}
	for value := range m[next].all() {
		if r.solvable(m, mark{next, only(value)}) {
			return true
		}
	}
	return false
}
