package cdcl

import "pipscp/internal/row"

// Each integer from 0 to n is a ladder of n rungs, and rung k says that it is k or more. The rungs of all integers
// are numbered in order. They are the Boolean variables of the search.
type rung = int32

// A Literal is twice the number of its rung, plus 1 if negated.
type Literal int32

const noLiteral Literal = -1

// Not returns the opposite of l.
func (l Literal) Not() Literal { return l ^ 1 }

// Rung returns the number of l's rung.
func (l Literal) Rung() int32 { return rung(l >> 1) }

// A view is either an integer x, or its mirror image most - x. Its number is twice that of the variable, plus 1 for the
// mirror image. So every bound is a lower bound of some view, and every coefficient can be positive.
type view int32

func (v view) mirror() view { return v ^ 1 }

// A ladder has the literals of a view.
type ladder struct {
	base, step Literal
	most       int32
	least      int32 // by the literals that were propagated
}

// atLeast needs a k from 1 to most.
func (l *ladder) atLeast(k int32) Literal { return l.base + l.step*Literal(k) }

// A bound is what a literal says: that a view is k or more.
type bound struct {
	view view
	k    int32
}

// Ladders gives the integers their literals.
type Ladders struct {
	ladders []ladder // by view
	bounds  []bound  // by literal
}

// NewLadders numbers the rungs of integers that range from 0 to most.
func NewLadders(most []int) Ladders {
	rungs := 0
	for _, n := range most {
		rungs += n
	}
	all := Ladders{ladders: make([]ladder, 0, 2*len(most)), bounds: make([]bound, 0, 2*rungs)}
	for v, n := range most {
		first, n := Literal(len(all.bounds)), int32(n)
		all.ladders = append(all.ladders,
			ladder{base: first - 2, step: 2, most: n},
			ladder{base: first + 2*Literal(n) + 1, step: -2, most: n})
		for k := range n {
			all.bounds = append(all.bounds, bound{view(2 * v), k + 1}, bound{view(2*v + 1), n - k})
		}
	}
	return all
}

// AtLeast returns the literal that says that v is k or more, for a k from 1 to its most.
func (all *Ladders) AtLeast(v row.Var, k int) Literal { return all.ladders[2*v].atLeast(int32(k)) }

// Weaker returns the literal one step down l's ladder, which l implies, if there is one.
func (all *Ladders) Weaker(l Literal) (_ Literal, exists bool) {
	b := all.bounds[l]
	return l - all.ladders[b.view].step, b.k > 1
}

// viewOf takes a term of a row that says "at least". It returns the view whose growth makes the row harder to meet, and
// that view's weight.
func viewOf(t row.Term) (_ view, weight int64) {
	if t.Coefficient > 0 {
		return view(2*t.Variable + 1), t.Coefficient
	}
	return view(2 * t.Variable), -t.Coefficient
}

// greatest returns the upper bound of a view.
func (all *Ladders) greatest(v view) int32 {
	mirror := &all.ladders[v.mirror()]
	return mirror.most - mirror.least
}
