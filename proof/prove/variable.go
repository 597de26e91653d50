package prove

import (
	"pipscp/internal/encode/linear"
	"pipscp/internal/engine/cdcl"
	"pipscp/internal/row"
)

// A variable is what the proof knows of a strong variable.
type variable struct {
	firstRung int
	// Either the bridge of its kind of puzzle gives the variable a meaning, or a row of the model defines it.
	meaning    *expression
	definition *linear.Row
	// atMostOne, if it is not 0, is a bare rule by which no two variables of its sum are both true.
	atMostOne int

	bounds, link fact
	rungs        []fact // the two halves of each rung's definition, once they are asked for
}

// An expression is a sum of multiples of bare variables, and a constant.
type expression struct {
	terms    []row.Term
	constant int64
}

// means gives a strong variable its meaning, as a sum of bare ones.
func (d *derivation) means(v linear.Var, bare ...row.Var) {
	e := &expression{terms: make([]row.Term, len(bare))}
	for i, x := range bare {
		e.terms[i] = row.Term{Coefficient: 1, Variable: x}
	}
	d.variables[v].meaning = e
}

// meaning returns a strong variable as a sum of bare ones. If none was given, it solves the variable's definition.
func (d *derivation) meaning(v linear.Var) *expression {
	x := &d.variables[v]
	if x.meaning != nil {
		return x.meaning
	}
	// The definition reads "others - divisor·v = bound". Up to multiples of a modulus, its origin says the same.
	r, last := *x.definition, len(x.definition.Terms)-1
	others, divisor := row.Row{Terms: r.Terms[:last], Bound: r.Bound}, -r.Terms[last].Coefficient
	if r.Modulus != 0 {
		d.adder.Add(others.Terms, 1)
		for _, m := range r.Origin {
			d.adder.Add(d.model.Rows[m.Row].Terms, -m.Factor)
			others.Bound -= m.Factor * d.model.Rows[m.Row].Bound
		}
		others.Terms = d.adder.Take()
	}
	others = d.expand(others)
	for i := range others.Terms {
		others.Terms[i].Coefficient /= divisor
	}
	x.meaning = &expression{others.Terms, -others.Bound / divisor}
	return x.meaning
}

// isBare reports whether a strong variable is just one of the bare ones.
func (d *derivation) isBare(v linear.Var) bool {
	x := &d.variables[v]
	return x.definition == nil && len(x.meaning.terms) == 1 && d.model.Variables[v].Most == 1
}

// reaches returns the constraint that a variable is k or more, or with the sign -1, k or less.
func (d *derivation) reaches(v linear.Var, sign int64, k int) constraint {
	e := d.meaning(v)
	return constraintOf(row.Row{Terms: e.terms, Bound: int64(k) - e.constant}, sign)
}

// literalOf returns the proof's literal for one of the core's.
func (d *derivation) literalOf(l cdcl.Literal) literal {
	v := d.owners[l.Rung()]
	if d.isBare(v) {
		return literal(2*d.variables[v].meaning.terms[0].Variable) | literal(l&1)
	}
	d.rungsOf(v)
	return literal(2*len(d.names)) + literal(l)
}

// rungsOf returns the definition of each rung k of v, from 1. Its halves say that v is k or more if the rung is true,
// and less than k if it is false.
func (d *derivation) rungsOf(v linear.Var) []fact {
	x := &d.variables[v]
	for k := len(x.rungs) + 1; k <= d.model.Variables[v].Most; k++ {
		rung := literal(2*len(d.names)) + literal(d.ladders.AtLeast(v, k))
		var halves [2]step
		write := func() {
			delete(d.definitions, rung)
			halves[0] = step{number: d.red(d.reaches(v, +1, k), rung.not()), done: true}
			halves[1] = step{number: d.red(d.reaches(v, -1, k-1), rung), done: true}
		}
		d.definitions[rung] = write
		x.rungs = append(x.rungs, factOf(func(sign int64) *step {
			d.define([]term{{1, rung}})
			return &halves[(1-sign)/2]
		}))
	}
	return x.rungs
}

// link returns the fact that a variable's sum of bare variables equals the sum of its rungs.
//
// For "at least", let T be the sum less the first j-1 rungs, and T >= 0. The definition of rung j says that
// T + M·(not rung j) >= 1, for some M. Adding M-1 times T >= 0 and dividing by M gives T >= rung j.
// "At most" goes down the ladder in the same way.
func (d *derivation) link(v linear.Var) fact {
	x := &d.variables[v]
	if x.link != (fact{}) {
		return x.link
	}
	x.link = factOf(func(sign int64) *step {
		rungs := d.rungsOf(v)
		last := d.bounds(v).times(sign).step
		for j := 1; j <= len(rungs); j++ {
			rung, reached := rungs[j-1], j
			if sign < 0 {
				rung, reached = rungs[len(rungs)-j], len(rungs)-j
			}
			m := max(d.reaches(v, sign, reached).degree, min(int64(j), 2))
			last = divided(m, part{last, m - 1}, rung.times(sign))
		}
		return last
	})
	return x.link
}

// ladder derives that a literal implies the n weaker literals of its ladder, in the form that they add up to at least n
// times that literal.
func (d *derivation) ladder(l cdcl.Literal) *step {
	next, exists := d.ladders.Weaker(l)
	if !exists || d.ladderSteps[l] != nil {
		return d.ladderSteps[l]
	}
	var c constraint
	for weaker, exists := next, true; exists; weaker, exists = d.ladders.Weaker(weaker) {
		c.terms = append(c.terms, term{1, d.literalOf(weaker)})
		c.degree++
	}
	c.terms = append(c.terms, term{c.degree, d.literalOf(l.Not())})
	v := d.owners[l.Rung()]
	upper := int(max(l.Rung(), next.Rung())) - d.variables[v].firstRung
	rungs := d.rungsOf(v)
	inOrder := sumOf(rungs[upper].times(+1), rungs[upper-1].times(-1))
	d.ladderSteps[l] = implied(c, inOrder, d.ladder(next))
	return d.ladderSteps[l]
}
