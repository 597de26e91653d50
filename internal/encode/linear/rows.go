package linear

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
		multiples[i] = Multiple{row, factor}
	}
	return multiples
}

func (m *Model) add(row Row) int {
	m.Rows = append(m.Rows, row)
	return len(m.Rows) - 1
}

func (m *Model) exactly(bound int, terms []Term) int {
	return m.add(Row{Terms: terms, Bound: int64(bound), Equal: true})
}

func (m *Model) atLeast(bound int, terms []Term) int {
	return m.add(Row{Terms: terms, Bound: int64(bound)})
}

// define makes a variable the sum of others.
func (m *Model) define(v Var, parts ...Var) int {
	return m.add(Row{Terms: append(weigh(1, parts...), weigh(-1, v)...), Equal: true, Defines: true})
}

// sum adds rows up. That is an equation if they all are.
func (m *Model) sum(groups ...[]Multiple) Row {
	sum := Row{Equal: true, Role: Implied, Origin: []Multiple{}}
	for _, group := range groups {
		sum.Origin = append(sum.Origin, group...)
	}
	for _, part := range sum.Origin {
		row := m.Rows[part.Row]
		m.adder.Add(row.Terms, int64(part.Factor))
		sum.Bound += row.Bound * int64(part.Factor)
		sum.Equal = sum.Equal && row.Equal
	}
	sum.Terms = m.adder.Take()
	return sum
}

// rounded divides the "at least" half of a sum and rounds up, after Chvátal and Gomory.
func (r Row) rounded(divisor int, role Role) Row {
	r.Divisor = int64(divisor)
	r.Terms = DivideTerms(r.Terms, r.Divisor)
	r.Bound = DivideUp(r.Bound, r.Divisor)
	r.Equal = false
	r.Role = role
	return r
}

// DivideTerms divides each coefficient and rounds up. It leaves out the terms that come to 0.
func DivideTerms(terms []Term, divisor int64) (divided []Term) {
	for _, t := range terms {
		t.Coefficient = DivideUp(t.Coefficient, divisor)
		if t.Coefficient != 0 {
			divided = append(divided, t)
		}
	}
	return divided
}

// DivideUp divides by a number above 0, and rounds up.
func DivideUp(a, divisor int64) int64 {
	if a > 0 {
		a += divisor - 1
	}
	return a / divisor
}

// An Adder is a sum of terms in the making. The zero value is the empty sum.
type Adder struct {
	coefficients []int64 // by variable
	touched      []Var   // those that may not be 0
}

// Add adds a multiple of some terms.
func (a *Adder) Add(terms []Term, factor int64) {
	for _, t := range terms {
		for len(a.coefficients) <= int(t.Variable) {
			a.coefficients = append(a.coefficients, 0)
		}
		if a.coefficients[t.Variable] == 0 {
			a.touched = append(a.touched, t.Variable)
		}
		a.coefficients[t.Variable] += factor * t.Coefficient
	}
}

// Take returns the sum, with one term for each variable that has not cancelled, and starts anew.
func (a *Adder) Take() (terms []Term) {
	for _, v := range a.touched {
		if a.coefficients[v] != 0 {
			terms = append(terms, Term{Coefficient: a.coefficients[v], Variable: v})
		}
		a.coefficients[v] = 0
	}
	a.touched = a.touched[:0]
	return terms
}
