package prove

import (
	"context"

	"pipscp/internal/encode/linear"
	"pipscp/internal/encode/zeroone"
	"pipscp/internal/row"
	"pipscp/proof/prove/internal/cdcl"
)

// A fact is a constraint of the model, or one that follows from those by cutting planes.
// With the ID 0 it says nothing.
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

	adder row.Adder
}

// newDerivation gives the solver the model.
func newDerivation(ctx context.Context, m *zeroone.Model, log *proofLog) *derivation {
	d := &derivation{ctx: ctx, log: log, Solver: cdcl.New(len(m.Names), log)}
	d.model = make([]fact, m.LastID()+1)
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
			if p.factor == 0 || p.ID == 0 {
				continue
			}
			d.adder.Add(p.Terms, int64(p.factor))
			sum.Bound += p.Bound * int64(p.factor)
			sum.Equal = sum.Equal && p.Equal
			r.parts = append(r.parts, cdcl.Multiple{ID: p.ID, Factor: int64(p.factor)})
		}
	}
	sum.Terms = d.adder.Take()
	if r.parts != nil {
		sum.ID = d.log.promise(r)
	}
	return sum
}

// round divides the "at least" half of a fact and rounds up, after Chvátal and Gomory. A checker
// rounds a negative coefficient the other way, so the proof first raises that to a multiple of the divisor.
func (d *derivation) round(f fact, divisor int64) fact {
	if d.over() || f.ID == 0 {
		return fact{}
	}
	r := recipe{parts: []cdcl.Multiple{{ID: f.ID, Factor: 1}}, divisor: divisor}
	rounded := row.Row{Terms: f.Terms, Bound: f.Bound}.Rounded(divisor)
	cut := fact{Terms: rounded.Terms, Bound: rounded.Bound}
	for _, t := range f.Terms {
		if extra := -t.Coefficient % divisor; extra > 0 {
			r.axioms = append(r.axioms, axiom{cdcl.Is(t.Variable), extra})
		}
	}
	cut.ID = d.log.promise(r)
	return cut
}

// follow takes the facts for the rules of the strong model, by row, and works out those for the rows that
// come from them. It has the solver propagate the implied ones.
func (d *derivation) follow(strong *linear.Model, facts []fact) {
	for i, row := range strong.Rows {
		if row.Origin == nil || row.Modulus != 0 {
			continue
		}
		var parts []part
		for _, m := range row.Origin {
			parts = append(parts, part{facts[m.Row], int(m.Factor)})
		}
		facts[i] = d.sum(parts)
		facts[i].Equal = row.Equal
		if row.Divisor > 1 {
			facts[i] = d.round(facts[i], row.Divisor)
		}
		if row.Role == linear.Implied {
			d.use(facts[i])
		}
	}
}

// pick returns the facts of those rows, as far as there are any.
func pick(facts []fact, rows []int) (picked []fact) {
	for _, row := range rows {
		if facts[row].ID != 0 {
			picked = append(picked, facts[row])
		}
	}
	return picked
}
