package prove

import "pipscp/internal/row"

// A step is an inequality of the proof, and how to derive it. It is written only if the refutation rests on it.
// A nil step says 0 >= 0.
type step struct {
	number int  // by which the proof knows it, once it is written
	done   bool // it is written, or turned out to say nothing
	own    bool // the number is of a line of its own

	// A step has one of these.
	later func() *step // works it out
	sum   *sum
	rup   *rup
}

// A sum adds up steps and axioms, and divides by the divisor, rounding up.
type sum struct {
	parts   []part
	axioms  []term // each says that it is at least 0
	divisor int64
}

type part struct {
	*step
	factor int64
}

// A rup is a constraint whose opposite leads to a conflict by unit propagation on the hints.
type rup struct {
	constraint
	hints []*step
}

// A constraint says that its terms, whose coefficients are above 0, add up to the degree or more.
type constraint struct {
	terms  []term
	degree int64
}

type term struct {
	coefficient int64
	literal     literal
}

// A literal is twice the number of a variable of the proof, plus 1 if negated. The bare variables come first.
type literal int32

func (l literal) not() literal { return l ^ 1 }

// constraintOf turns sign·terms >= sign·bound, over variables of the proof, into a constraint.
func constraintOf(r row.Row, sign int64) constraint {
	c := constraint{terms: make([]term, len(r.Terms), len(r.Terms)+1), degree: sign * r.Bound}
	for i, t := range r.Terms {
		c.terms[i] = term{sign * t.Coefficient, literal(2 * t.Variable)}
		if weight := -c.terms[i].coefficient; weight > 0 { // as x = 1 - not x
			c.terms[i] = term{weight, c.terms[i].literal.not()}
			c.degree += weight
		}
	}
	return c
}

func sizeAndSign(coefficient int64) (size, sign int64) {
	if coefficient < 0 {
		return -coefficient, -1
	}
	return coefficient, +1
}

func later(work func() *step) *step { return &step{later: work} }

func sumOf(parts ...part) *step { return &step{sum: &sum{parts: parts}} }

func divided(divisor int64, parts ...part) *step {
	return &step{sum: &sum{parts: parts, divisor: divisor}}
}

func implied(c constraint, hints ...*step) *step { return &step{rup: &rup{c, hints}} }

// A fact is a row as its two halves: at least, and at most. An inequality has only the first.
type fact [2]*step

// times returns the half that a factor of that sign needs.
func (f fact) times(factor int64) part {
	if factor < 0 {
		return part{f[1], -factor}
	}
	return part{f[0], factor}
}

// factOf works out each half when it is needed. The sign is -1 for "at most".
func factOf(half func(sign int64) *step) fact {
	return fact{later(func() *step { return half(+1) }), later(func() *step { return half(-1) })}
}
