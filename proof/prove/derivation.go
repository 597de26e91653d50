package prove

import (
	"context"

	"pipscp/proof/internal/zeroone"
)

// A literal is twice its variable, plus 1 if negated.
type literal int32

func (l literal) not() literal    { return l ^ 1 }
func (l literal) negated() bool   { return l&1 == 1 }
func (l literal) variable() int32 { return int32(l >> 1) }

type term struct {
	coefficient int64
	literal     literal
}

// An inequality says that its terms, all positive, add up to degree or more.
type inequality struct {
	terms  []term
	degree int64
}

// A multiple is a constraint times a factor. Only an equation may have a factor below 0.
type multiple struct {
	id     zeroone.ID
	factor int
}

// A derivation is the cutting-planes part of a proof. Each fact goes to the log and to the solver.
// Once the solver has a conflict or the time is up, facts are no longer worked out, and have the ID 0.
type derivation struct {
	ctx    context.Context
	log    *proofLog
	solver *solver
	known  []inequality // by ID

	// A sum in the making: a coefficient for each variable, and those that may not be 0.
	coefficients []int64
	touched      []int32
	bound        int64
}

func newDerivation(ctx context.Context, m *zeroone.Model, log *proofLog) *derivation {
	d := &derivation{ctx: ctx, log: log, solver: newSolver(len(m.Names), log), coefficients: make([]int64, len(m.Names))}
	d.known = make([]inequality, 1, 3*len(m.Constraints))
	add := func(c zeroone.Constraint, sign int64) {
		for _, t := range c.Terms {
			d.addTerm(term{sign * t.Coefficient, literal(2 * t.Var)})
		}
		d.bound += sign * c.Bound
		d.keep(d.takeSum())
	}
	log.last = m.LastID()
	for _, c := range m.Constraints {
		if d.over() {
			break
		}
		if add(c, +1); c.Equal {
			add(c, -1)
		}
	}
	return d
}

func (d *derivation) over() bool { return d.solver.refuted || d.ctx.Err() != nil }

func (d *derivation) comment(text string) {
	if !d.over() {
		d.log.text("% " + text)
	}
}

func (d *derivation) keep(c inequality) zeroone.ID {
	d.known = append(d.known, c)
	d.solver.add(c, len(d.known)-1)
	return len(d.known) - 1
}

func (d *derivation) addTerm(t term) {
	v := t.literal.variable()
	if d.coefficients[v] == 0 {
		d.touched = append(d.touched, v)
	}
	if t.literal.negated() {
		d.coefficients[v], d.bound = d.coefficients[v]-t.coefficient, d.bound-t.coefficient
	} else {
		d.coefficients[v] += t.coefficient
	}
}

func (d *derivation) takeSum() inequality {
	c := inequality{degree: d.bound}
	for _, v := range d.touched {
		if a := d.coefficients[v]; a > 0 {
			c.terms = append(c.terms, term{a, literal(2 * v)})
		} else if a < 0 {
			c.terms, c.degree = append(c.terms, term{-a, literal(2*v + 1)}), c.degree-a
		}
		d.coefficients[v] = 0
	}
	d.touched, d.bound = d.touched[:0], 0
	return c
}

// atLeast derives the sum of the parts as an inequality.
func (d *derivation) atLeast(parts ...multiple) zeroone.ID {
	if d.over() {
		return 0
	}
	positive := make([]multiple, 0, len(parts))
	for _, part := range parts {
		if part.factor < 0 {
			part = multiple{part.id + 1, -part.factor}
		}
		for _, t := range d.known[part.id].terms {
			d.addTerm(term{t.coefficient * int64(part.factor), t.literal})
		}
		if d.bound += d.known[part.id].degree * int64(part.factor); part.factor != 0 {
			positive = append(positive, part)
		}
	}
	d.log.sum(positive, nil, 1)
	return d.keep(d.takeSum())
}

// equation derives the sum of equations.
func (d *derivation) equation(parts ...multiple) zeroone.ID {
	id := d.atLeast(parts...)
	d.atLeast(scaled(-1, parts)...)
	return id
}

func scaled(factor int, parts []multiple) []multiple {
	product := make([]multiple, len(parts))
	for i, part := range parts {
		product[i] = multiple{part.id, factor * part.factor}
	}
	return product
}

// cut divides an inequality and rounds, after Chvátal and Gomory. It first rounds down the
// coefficients of negated literals, by adding that their variables are at least 0.
func (d *derivation) cut(id zeroone.ID, divisor int64) zeroone.ID {
	if d.over() {
		return 0
	}
	var axioms []term
	c := inequality{degree: d.known[id].degree}
	for _, t := range d.known[id].terms {
		if extra := t.coefficient % divisor; t.literal.negated() && extra > 0 {
			axioms, t.coefficient, c.degree = append(axioms, term{extra, t.literal.not()}), t.coefficient-extra, c.degree-extra
		}
		if t.coefficient > 0 {
			c.terms = append(c.terms, term{divideUp(t.coefficient, divisor), t.literal})
		}
	}
	c.degree = divideUp(c.degree, divisor)
	d.log.sum([]multiple{{id, 1}}, axioms, divisor)
	return d.keep(c)
}

func divideUp(a, divisor int64) int64 {
	if a > 0 {
		a += divisor - 1
	}
	return a / divisor
}
