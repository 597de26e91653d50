package prove

import (
	"context"

	"pipscp/internal/encode/regional"
	"pipscp/internal/encode/zeroone"
	"pipscp/internal/engine/cdcl"
)

// A fact is a constraint of the model, or one that follows from those by cutting planes.
type fact = cdcl.Constraint

// A part is a fact times a factor, which is below 0 only for an equation.
type part struct {
	fact
	factor int
}

func times(factor int, facts ...fact) []part {
	parts := make([]part, len(facts))
	for i, f := range facts {
		parts[i] = part{f, factor}
	}
	return parts
}

// A derivation works facts out, for the solver and for the log. Once it is over, every new fact is 0 >= 0.
type derivation struct {
	ctx context.Context
	log *proofLog
	*cdcl.Solver
	model []fact // by ID

	// A sum in the making: a coefficient for each variable, and those that may not be 0.
	coefficients []int64
	touched      []cdcl.Variable
}

// newDerivation gives the solver the model.
func newDerivation(ctx context.Context, m *zeroone.Model, log *proofLog) *derivation {
	d := &derivation{ctx: ctx, log: log, Solver: cdcl.New(len(m.Names), log)}
	d.model = make([]fact, m.LastID()+1)
	d.coefficients = make([]int64, len(m.Names))
	id := 1
	for i := 0; i < len(m.Constraints) && !d.over(); i++ {
		c := m.Constraints[i]
		d.model[id] = d.use(fact{Terms: c.Terms, Bound: c.Bound, Equal: c.Equal, ID: id})
		id++
		if c.Equal {
			id++
		}
	}
	return d
}

func (d *derivation) goOn() bool { return d.ctx.Err() == nil }
func (d *derivation) over() bool { return d.Refuted() || !d.goOn() }

// given returns constraints of the model.
func (d *derivation) given(ids ...zeroone.ID) []fact {
	facts := make([]fact, len(ids))
	for i, id := range ids {
		facts[i] = d.model[id]
	}
	return facts
}

// use has the solver propagate a fact.
func (d *derivation) use(f fact) fact {
	d.Add(f)
	return f
}

// sum adds facts up. That is an equation if they all are.
func (d *derivation) sum(groups ...[]part) fact {
	if d.over() {
		return fact{}
	}
	sum := fact{Equal: true}
	var r recipe
	for _, parts := range groups {
		for _, p := range parts {
			if p.factor == 0 {
				continue
			}
			d.addTerms(p.Terms, int64(p.factor))
			sum.Bound += p.Bound * int64(p.factor)
			sum.Equal = sum.Equal && p.Equal
			r.parts = append(r.parts, cdcl.Multiple{ID: p.ID, Factor: int64(p.factor)})
		}
	}
	for _, v := range d.touched {
		if d.coefficients[v] != 0 {
			sum.Terms = append(sum.Terms, cdcl.Term{Coefficient: d.coefficients[v], Variable: v})
		}
		d.coefficients[v] = 0
	}
	d.touched = d.touched[:0]
	sum.ID = d.log.promise(r)
	return sum
}

func (d *derivation) addTerms(terms []cdcl.Term, factor int64) {
	for _, t := range terms {
		if d.coefficients[t.Variable] == 0 {
			d.touched = append(d.touched, t.Variable)
		}
		d.coefficients[t.Variable] += factor * t.Coefficient
	}
}

// round divides the "at least" half of a fact and rounds up, after Chvátal and Gomory. A checker
// rounds a negative coefficient the other way, so the proof first raises that to a multiple of the divisor.
func (d *derivation) round(f fact, divisor int64) fact {
	if d.over() {
		return fact{}
	}
	r := recipe{parts: []cdcl.Multiple{{ID: f.ID, Factor: 1}}, divisor: divisor}
	cut := fact{Bound: regional.DivideUp(f.Bound, divisor)}
	for _, t := range f.Terms {
		if extra := -t.Coefficient % divisor; extra > 0 {
			r.axioms = append(r.axioms, cdcl.Term{Coefficient: extra, Variable: t.Variable})
		}
		t.Coefficient = regional.DivideUp(t.Coefficient, divisor)
		if t.Coefficient != 0 {
			cut.Terms = append(cut.Terms, t)
		}
	}
	cut.ID = d.log.promise(r)
	return cut
}
