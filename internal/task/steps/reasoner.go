package steps

import (
	"context"
	"slices"

	"pipscp/puzzle"
)

// A mark is some values of one variable.
type mark struct {
	variable int
	values   set
}

// A move is a step without its words: a deduction, a supposition that fails, or a free choice.
type move struct {
	out  []mark // what it rules out
	ends bool   // it is a contradiction

	by    *deduction
	rests []mark // what must be ruled out for the deduction to follow; trim finds it

	about mark    // what is supposed or chosen
	inner []*move // how the supposition leads to a contradiction
	other set     // of a choice: a value that another solution has
}

func (mv *move) isChoice() bool { return mv.other != 0 }

// ended reports whether moves reach a contradiction.
func ended(moves []*move) bool { return len(moves) > 0 && moves[len(moves)-1].ends }

// length counts the moves that are told.
func length(moves []*move) (n int) {
	for _, mv := range moves {
		if !mv.silent() {
			n += 1 + length(mv.inner)
		}
	}
	return n
}

func (mv *move) silent() bool { return mv.by != nil && mv.by.obvious && !mv.ends }

func (m marks) remove(out []mark) {
	for _, o := range out {
		m[o.variable] &^= o.values
	}
}

func (m marks) add(back []mark) {
	for _, b := range back {
		m[b.variable] |= b.values
	}
}

// without returns the values that m has and narrower lacks.
func (m marks) without(narrower marks) (out []mark) {
	for v, values := range m {
		if values&^narrower[v] != 0 {
			out = append(out, mark{v, values &^ narrower[v]})
		}
	}
	return out
}

// with returns a copy in which a variable has just those values.
func (m marks) with(supposed mark) marks {
	m = slices.Clone(m)
	m[supposed.variable] = supposed.values
	return m
}

// doubt counts the values that must go before each variable has one.
func (m marks) doubt() (n int) {
	for _, values := range m {
		n += values.size() - 1
	}
	return n
}

// A reasoner applies the deductions of a game, and counts the work.
type reasoner struct {
	game
	ctx      context.Context
	start    marks // the position, and all that is obvious of it
	all      []deduction
	watchers [][]int // by variable: the deductions that read it
	levels   int
	work     int // what is left
	saved    marks
}

// newReasoner returns nil for a puzzle whose pencil marks do not fit in sets.
func newReasoner(ctx context.Context, p puzzle.Puzzle, position []puzzle.Move, work int) *reasoner {
	g := newGame(p, position)
	if g == nil {
		return nil
	}
	r := &reasoner{game: g, ctx: ctx, start: withMoves(g, position), all: g.deductions(), work: work}
	r.watchers = make([][]int, len(r.start))
	r.saved = r.nothing()
	for i, d := range r.all {
		r.levels = max(r.levels, d.level+1)
		for _, v := range d.reads {
			r.watchers[v] = append(r.watchers[v], i)
		}
	}
	r.seeObvious(r.start, upTo(len(r.start)))
	return r
}

// seeObvious narrows m by the obvious deductions that read those variables. It leaves a contradiction to a step.
func (r *reasoner) seeObvious(m marks, variables []int) {
	for _, v := range variables {
		for _, i := range r.watchers[v] {
			if r.all[i].obvious {
				out, _ := r.look(&r.all[i], m)
				m.remove(out)
			}
		}
	}
}

func (r *reasoner) spent() bool    { return r.work <= 0 || r.ctx.Err() != nil }
func (r *reasoner) nothing() marks { return make(marks, len(r.start)) }

// look returns what d rules out, or that it finds a contradiction. It leaves m as it was.
func (r *reasoner) look(d *deduction, m marks) (out []mark, ends bool) {
	const overhead = 10
	r.work -= overhead + len(d.reads) + d.effort
	for _, v := range d.reads {
		r.saved[v] = m[v]
	}
	ends = !d.apply(m)
	for _, v := range d.reads {
		if m[v] != r.saved[v] {
			ends = ends || m[v] == 0
			out = append(out, mark{v, r.saved[v] &^ m[v]})
			m[v] = r.saved[v]
		}
	}
	if ends {
		return nil, true
	}
	return out, false
}

// deduce narrows m by the simplest deduction that makes progress, until none does or one finds a contradiction. If
// changed variables are given, it starts from only the deductions that read one of them. The deductions of one level
// take turns.
func (r *reasoner) deduce(m marks, changed ...int) (moves []*move) {
	queues := make([][]int, r.levels)
	queued := make([]bool, len(r.all))
	r.work -= len(m)
	wake := func(deductions []int) {
		for _, i := range deductions {
			if !queued[i] {
				queued[i] = true
				queues[r.all[i].level] = append(queues[r.all[i].level], i)
			}
		}
	}
	for _, v := range changed {
		wake(r.watchers[v])
	}
	if changed == nil {
		wake(upTo(len(r.all)))
	}
	for !r.spent() {
		level := slices.IndexFunc(queues, func(queue []int) bool { return len(queue) > 0 })
		if level < 0 {
			break
		}
		i := queues[level][0]
		queues[level], queued[i] = queues[level][1:], false
		out, ends := r.look(&r.all[i], m)
		if ends || out != nil {
			moves = append(moves, &move{by: &r.all[i], out: out, ends: ends})
		}
		if ends {
			break
		}
		m.remove(out)
		for _, o := range out {
			wake(r.watchers[o.variable])
		}
	}
	return moves
}
