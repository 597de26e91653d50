package prove

import (
	"cmp"
	"errors"
	"slices"

	"pipscp/internal/encode/linear"
	"pipscp/internal/encode/zeroone"
	"pipscp/internal/engine/lp"
	"pipscp/internal/row"
)

// limit returns a variable's lower bound in the strong model, which is 0. With the sign -1, it returns the upper bound.
func (d *derivation) limit(v linear.Var, sign int64) int {
	if sign > 0 {
		return 0
	}
	return d.model.Variables[v].Most
}

// plainBound reports whether a bound holds for any values of the bare variables, and returns the axioms that show it.
func (d *derivation) plainBound(v linear.Var, sign int64) (axioms []term, plain bool) {
	c := d.reaches(v, sign, d.limit(v, sign))
	return c.terms, c.degree <= 0
}

// bounds returns the bare facts that a variable is at least 0, and at most its most.
func (d *derivation) bounds(v linear.Var) fact {
	x := &d.variables[v]
	if x.bounds != (fact{}) {
		return x.bounds
	}
	x.bounds = factOf(func(sign int64) *step {
		switch axioms, plain := d.plainBound(v, sign); {
		case plain:
			return &step{sum: &sum{axioms: axioms}}
		case x.atMostOne != 0 && d.model.Variables[v].Most == 1:
			return d.noTwo(axioms, x.atMostOne)
		}
		return d.boundByRelaxation(v, sign)
	})
	return x.bounds
}

// noTwo derives that at most one of some literals is false, from a bare rule that says so of a larger set. It takes the
// shorter of two ways. The first weakens the rule until the other literals are gone. The second shows the claim for two
// literals by unit propagation, and adds each further literal by a rounding, as in [derivation.link].
func (d *derivation) noTwo(literals []term, id zeroone.ID) *step {
	rule, sign := d.given(id), int64(+1)
	if d.rules[id].Equal {
		sign = -1
	}
	if all := d.rules[id].Row; len(literals)*len(literals) > len(all.Terms) {
		wanted := map[literal]bool{}
		for _, t := range literals {
			wanted[t.literal] = true
		}
		weakened := &sum{parts: []part{rule.times(sign)}}
		for _, t := range constraintOf(all, sign).terms {
			if !wanted[t.literal] {
				weakened.axioms = append(weakened.axioms, term{t.coefficient, t.literal.not()})
			}
		}
		return &step{sum: weakened}
	}
	last := implied(constraint{literals[:2:2], 1}, rule[:]...)
	for n := int64(2); int(n) < len(literals); n++ {
		alone := constraint{append(slices.Clone(literals[:n]), term{n, literals[n].literal}), n}
		last = divided(n, part{last, n - 1}, part{implied(alone, rule[:]...), 1})
	}
	return last
}

var errUnbounded = errors.New("a bound of the strong model does not follow from the rows beside it, which is a bug")

// boundByRelaxation derives a bound of v from the rows that a small linear program picks. That program refutes that the
// variable, or the terms that define it, could go beyond the bound. It uses only the bounds of earlier variables, so
// that no bound rests on itself.
func (d *derivation) boundByRelaxation(v linear.Var, sign int64) *step {
	subject, divisor := row.Row{Terms: []row.Term{{Coefficient: 1, Variable: v}}}, int64(1)
	var origin []part
	if r := d.variables[v].definition; r != nil {
		last := len(r.Terms) - 1
		subject, divisor = row.Row{Terms: r.Terms[:last], Bound: r.Bound}, -r.Terms[last].Coefficient
	}
	beyond := row.Row{Terms: subject.Terms, Bound: subject.Bound + divisor*(int64(d.limit(v, sign))-sign)}
	if sign > 0 {
		beyond = beyond.Reversed()
	}
	beside := d.rowsBeside(v, subject.Terms)
	reachesOut := func(i int) bool { return !within(d.model.Rows[i].Terms, subject.Terms) }
	rows := slices.DeleteFunc(slices.Clone(beside), reachesOut)
	refutation, columns := d.refute(v, beyond, rows)
	if refutation == nil { // the rows on the subject alone are far fewer, and mostly enough
		rows = beside
		refutation, columns = d.refute(v, beyond, rows)
	}
	if refutation == nil {
		d.err = cmp.Or(d.ctx.Err(), errUnbounded)
		return nil
	}
	var weight int64 // of the row that goes beyond the bound
	for _, m := range refutation.Multiples {
		if m.Row == len(rows) {
			weight = m.Factor
		} else {
			origin = append(origin, d.bare(rows[m.Row]).times(m.Factor))
		}
	}
	if r := d.variables[v].definition; r != nil { // it says nothing, unless it has a modulus
		origin = append(origin, part{d.derive(*r, -sign), weight})
	}
	s := d.weakened(weight*divisor, origin, nil)
	for j, coefficient := range refutation.Sum {
		if u := columns[j]; coefficient != 0 && u < v {
			s.sum.parts = append(s.sum.parts, d.bounds(u).times(-coefficient))
		} else if coefficient != 0 {
			factor, direction := sizeAndSign(-coefficient)
			for _, axiom := range d.reaches(u, direction, 0).terms {
				s.sum.axioms = append(s.sum.axioms, term{factor, axiom.literal})
			}
		}
	}
	if weight == 0 { // those rows contradict each other, which is all that was to be shown
		d.number(implied(constraint{degree: 1}, s))
		d.refuted = true
	}
	return s
}

// within reports whether every variable of terms also occurs in others.
func within(terms, others []row.Term) bool {
	return !slices.ContainsFunc(terms, func(t row.Term) bool {
		return !slices.ContainsFunc(others, func(other row.Term) bool { return other.Variable == t.Variable })
	})
}

// rowsBeside returns the rows that share a variable with some terms, and need no bound of v or of a later variable.
func (d *derivation) rowsBeside(v linear.Var, terms []row.Term) (rows []int) {
	if d.rowsOf == nil {
		d.rowsOf = make([][]int, len(d.variables))
		for i, r := range d.model.Rows {
			for j := 0; j < len(r.Terms) && !r.Weakened && r.Hints == nil && r.Modulus == 0; j++ {
				d.rowsOf[r.Terms[j].Variable] = append(d.rowsOf[r.Terms[j].Variable], i)
			}
		}
	}
	for _, t := range terms {
		rows = append(rows, d.rowsOf[t.Variable]...)
	}
	slices.Sort(rows)
	isLater := func(t row.Term) bool { return t.Variable >= v && d.variables[t.Variable].definition != nil }
	return slices.DeleteFunc(slices.Compact(rows), func(i int) bool {
		r := d.model.Rows[i]
		return slices.ContainsFunc(r.Terms, isLater) || d.model.HasDetail(r) && !d.model.Variables[v].Detail
	})
}

// refute returns the multiples by which some rows and a last one contradict each other, or nil if they do not. It also
// returns the variable of each column. The bounds of v and of later variables are not proved yet, so those get the
// whole range of their bare sums.
func (d *derivation) refute(v linear.Var, last row.Row, rows []int) (_ *lp.Refutation, columns []linear.Var) {
	columnOf := map[linear.Var]row.Var{}
	var ranges []lp.Range
	var all []row.Row
	for i := range len(rows) + 1 {
		r := last
		if i < len(rows) {
			r = d.model.Rows[rows[i]].Row
		}
		r.Terms = slices.Clone(r.Terms)
		for j, t := range r.Terms {
			if _, known := columnOf[t.Variable]; !known {
				most := d.model.Variables[t.Variable].Most
				if t.Variable >= v {
					most = len(d.meaning(t.Variable).terms)
				}
				columnOf[t.Variable] = row.Var(len(columns))
				columns, ranges = append(columns, t.Variable), append(ranges, lp.Range{Hi: int64(most)})
			}
			r.Terms[j].Variable = columnOf[t.Variable]
		}
		all = append(all, r)
	}
	relaxation := lp.New(ranges, 0)
	for _, r := range all {
		relaxation.AddRow(r)
	}
	if relaxation.Solve(func() bool { return d.ctx.Err() == nil }) != lp.Infeasible {
		return nil, nil
	}
	return relaxation.Refutation(), columns
}
