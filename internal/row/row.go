// Package row is the linear constraint on whole numbers that the models, the engines and the checker share.
package row

// A Var is the number of a variable, from 0.
type Var = int32

// A Term is a multiple of a variable.
type Term struct {
	Coefficient int64
	Variable    Var
}

// A Row says that its terms add up to at least Bound, or to exactly Bound if it is Equal. No variable comes twice.
type Row struct {
	Terms []Term
	Bound int64
	Equal bool
}

// A Multiple is a row, by its number in some list, times a factor. The factor is below 0 only for an equation.
type Multiple struct {
	Row    int
	Factor int64
}

// Reversed returns the inequality that r's terms add up to its bound or less.
func (r Row) Reversed() Row {
	reversed := Row{Terms: make([]Term, len(r.Terms)), Bound: -r.Bound}
	for i, t := range r.Terms {
		reversed.Terms[i] = Term{-t.Coefficient, t.Variable}
	}
	return reversed
}

// Rounded divides the "at least" half of r and rounds up, after Chvátal and Gomory. No variable may be below 0.
func (r Row) Rounded(divisor int64) Row {
	rounded := Row{Bound: divideUp(r.Bound, divisor), Terms: make([]Term, 0, len(r.Terms))}
	for _, t := range r.Terms {
		t.Coefficient = divideUp(t.Coefficient, divisor)
		if t.Coefficient != 0 {
			rounded.Terms = append(rounded.Terms, t)
		}
	}
	return rounded
}

// divideUp divides by a number above 0, and rounds up.
func divideUp(a, divisor int64) int64 {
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
		if short := int(t.Variable) + 1 - len(a.coefficients); short > 0 {
			a.coefficients = append(a.coefficients, make([]int64, short)...)
		}
		if a.coefficients[t.Variable] == 0 {
			a.touched = append(a.touched, t.Variable)
		}
		a.coefficients[t.Variable] += factor * t.Coefficient
	}
}

// Take returns the sum, with one term for each variable that has not cancelled, and starts anew.
func (a *Adder) Take() []Term {
	size := 0
	for _, v := range a.touched {
		if a.coefficients[v] != 0 {
			size++
		}
	}
	terms := make([]Term, 0, size)
	for _, v := range a.touched {
		if a.coefficients[v] != 0 {
			terms = append(terms, Term{a.coefficients[v], v})
		}
		a.coefficients[v] = 0
	}
	a.touched = a.touched[:0]
	return terms
}
