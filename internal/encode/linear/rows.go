package linear

import "pipscp/internal/row"

func (m *Model) newVar(most int, format string, numbers ...int) Var {
	m.Variables = append(m.Variables, Variable{Most: most, format: format, numbers: numbers})
	return Var(len(m.Variables) - 1)
}

// weigh returns each variable with that coefficient.
func weigh(coefficient int, vars ...Var) []Term {
	terms := make([]Term, len(vars))
	for i, v := range vars {
		terms[i] = Term{Coefficient: int64(coefficient), Variable: v}
	}
	return terms
}

// times returns each row with that factor.
func times(factor int, rows ...int) []Multiple {
	if factor == 0 {
		return nil
	}
	multiples := make([]Multiple, len(rows))
	for i, row := range rows {
		multiples[i] = Multiple{Row: row, Factor: int64(factor)}
	}
	return multiples
}

// add adds a row, and returns its index.
func (m *Model) add(row Row) int {
	m.Rows = append(m.Rows, row)
	return len(m.Rows) - 1
}

func (m *Model) exactly(bound int, terms []Term) int {
	return m.add(Row{Row: row.Row{Terms: terms, Bound: int64(bound), Equal: true}})
}

// inequality says that the terms add up to the bound or more.
func inequality(role Role, bound int, terms []Term) Row {
	return Row{Row: row.Row{Terms: terms, Bound: int64(bound)}, Role: role}
}

// from says that r follows from a sum of rows, once that is weakened to a multiple of r's terms and divided.
func (r Row) from(origin []Multiple, divisor int) Row {
	r.Origin, r.Divisor, r.Weakened = origin, int64(divisor), true
	return r
}

func (m *Model) atLeast(bound int, terms []Term) int {
	return m.add(inequality(Rule, bound, terms))
}

// define makes a variable the sum of others, and returns the index of that row.
func (m *Model) define(v Var, parts ...Var) int {
	i := m.exactly(0, append(weigh(1, parts...), weigh(-1, v)...))
	m.Rows[i].Defines = true
	return i
}

// sum adds rows up. That is an equation if they all are.
func (m *Model) sum(groups ...[]Multiple) Row {
	sum := Row{Row: row.Row{Equal: true}, Role: Implied, Origin: []Multiple{}}
	for _, group := range groups {
		sum.Origin = append(sum.Origin, group...)
	}
	for _, part := range sum.Origin {
		row := m.Rows[part.Row]
		m.adder.Add(row.Terms, part.Factor)
		sum.Bound += row.Bound * part.Factor
		sum.Equal = sum.Equal && row.Equal
	}
	sum.Terms = m.adder.Take()
	return sum
}

// rounded divides the "at least" half of a sum and rounds up, after Chvátal and Gomory.
func (r Row) rounded(divisor int) Row {
	r.Divisor, r.Weakened = int64(divisor), true
	r.Row = r.Rounded(r.Divisor)
	return r
}
