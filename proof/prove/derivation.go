package prove

import (
	"pipscp/internal/encode/linear"
	"pipscp/internal/encode/zeroone"
	"pipscp/internal/engine/cdcl"
	"pipscp/internal/row"
)

// A derivation leads from the bare rules to the strong model, step by step as the proof needs them.
//
// Each strong variable stands for a sum of bare ones. With those sums in its place, a strong row is a *bare fact*,
// which follows from the bare rules by the row's origin. The core sees each variable as a ladder of rungs. Those are
// fresh variables of the proof, defined to add up to the sum, which turns a bare fact into the row *in rungs*.
type derivation struct {
	*writer
	rules     []*zeroone.Constraint // by ID
	model     *linear.Model
	variables []variable
	ladders   cdcl.Ladders
	owners    []linear.Var // by rung

	bareFacts, rungFacts []fact // by row; the zero fact until it is asked for
	ladderSteps          map[cdcl.Literal]*step
	ladderIDs            map[cdcl.Literal]cdcl.ID
	rowsOf               [][]int // by variable, once a bound needs them
	adder                row.Adder
}

func newDerivation(w *writer, bare *zeroone.Model, model *linear.Model) *derivation {
	d := &derivation{
		writer: w, rules: make([]*zeroone.Constraint, 1, bare.LastID()+1), model: model,
		variables: make([]variable, len(model.Variables)), ladders: cdcl.NewLadders(model.Bounds()),
		bareFacts: make([]fact, len(model.Rows)), rungFacts: make([]fact, len(model.Rows)),
		ladderSteps: map[cdcl.Literal]*step{}, ladderIDs: map[cdcl.Literal]cdcl.ID{},
	}
	for i := range bare.Constraints {
		d.rules = append(d.rules, &bare.Constraints[i])
		if bare.Constraints[i].Equal {
			d.rules = append(d.rules, nil)
		}
	}
	for v, variable := range model.Variables {
		d.variables[v].firstRung = len(d.owners)
		for range variable.Most {
			d.owners = append(d.owners, linear.Var(v))
		}
	}
	for i, r := range model.Rows {
		if r.Defines {
			d.variables[r.Terms[len(r.Terms)-1].Variable].definition = &model.Rows[i]
		}
	}
	return d
}

// given returns a constraint of the bare model.
func (d *derivation) given(id zeroone.ID) fact {
	if d.rules[id].Equal {
		return fact{{number: id, done: true}, {number: id + 1, done: true}}
	}
	return fact{{number: id, done: true}}
}

// fromRules says that a row's bare fact is a sum of bare rules, by their IDs.
func (d *derivation) fromRules(i int, rules func() []row.Multiple) {
	d.bareFacts[i] = factOf(func(sign int64) *step {
		var parts []part
		for _, m := range rules() {
			parts = append(parts, d.given(m.Row).times(sign*m.Factor))
		}
		return sumOf(parts...)
	})
}

func each(factor int, ids ...zeroone.ID) []row.Multiple {
	multiples := make([]row.Multiple, len(ids))
	for i, id := range ids {
		multiples[i] = row.Multiple{Row: id, Factor: int64(factor)}
	}
	return multiples
}

// bare returns the bare fact of a row. The bare fact of a plain definition is 0 = 0.
func (d *derivation) bare(i int) fact {
	if d.bareFacts[i] == (fact{}) {
		d.bareFacts[i] = factOf(func(sign int64) *step { return d.derive(d.model.Rows[i], sign) })
	}
	return d.bareFacts[i]
}

func (d *derivation) derive(r linear.Row, sign int64) *step {
	if r.Hints != nil {
		return implied(constraintOf(d.expand(r.Row), +1), d.bothHalves(r.Hints)...)
	}
	var parts []part
	for _, m := range r.Origin {
		parts = append(parts, d.bare(m.Row).times(sign*m.Factor))
	}
	if !r.Weakened {
		return sumOf(parts...)
	}
	d.adder.Add(r.Terms, r.Divisor)
	for _, m := range r.Origin {
		d.adder.Add(d.model.Rows[m.Row].Terms, -m.Factor)
	}
	return d.weakened(r.Divisor, parts, d.adder.Take())
}

// weakened adds up some parts and a multiple of one bound of each variable, and divides the sum. It takes the lower
// bound for a coefficient above 0, and otherwise the upper bound.
func (d *derivation) weakened(divisor int64, parts []part, bounds []row.Term) *step {
	s := &sum{parts: parts, divisor: divisor}
	for _, t := range bounds {
		factor, sign := sizeAndSign(t.Coefficient)
		if axioms, plain := d.plainBound(t.Variable, sign); plain {
			for _, axiom := range axioms {
				s.axioms = append(s.axioms, term{factor * axiom.coefficient, axiom.literal})
			}
		} else {
			s.parts = append(s.parts, d.bounds(t.Variable).times(t.Coefficient))
		}
	}
	return &step{sum: s}
}

func (d *derivation) bothHalves(rows []int) (halves []*step) {
	for _, i := range rows {
		halves = append(halves, d.bare(i)[0])
		if d.model.Rows[i].Equal {
			halves = append(halves, d.bare(i)[1])
		}
	}
	return halves
}

// expand returns a row in which each strong variable is replaced by its sum of bare variables.
func (d *derivation) expand(r row.Row) row.Row {
	for _, t := range r.Terms {
		d.meaning(t.Variable) // which needs the adder for itself
	}
	for _, t := range r.Terms {
		meaning := d.meaning(t.Variable)
		d.adder.Add(meaning.terms, t.Coefficient)
		r.Bound -= t.Coefficient * meaning.constant
	}
	r.Terms = d.adder.Take()
	return r
}

// inRungs returns a row as the core has it.
func (d *derivation) inRungs(i int) fact {
	if d.rungFacts[i] == (fact{}) {
		d.rungFacts[i] = factOf(func(sign int64) *step {
			parts := []part{d.bare(i).times(sign)}
			for _, t := range d.model.Rows[i].Terms {
				if !d.isBare(t.Variable) {
					parts = append(parts, d.link(t.Variable).times(-sign*t.Coefficient))
				}
			}
			return sumOf(parts...)
		})
	}
	return d.rungFacts[i]
}
