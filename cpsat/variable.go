package cpsat

// An IntVar is an integer variable of one model.
type IntVar struct {
	owner *Builder
	index int32
}

// WithName names v in the model, for people who read it, and returns v.
func (v IntVar) WithName(name string) IntVar {
	if v.owner != nil {
		v.owner.model.Variables[v.index].Name = name
	}
	return v
}

func (v IntVar) addTo(e *LinearExpr, coeff int64) {
	e.adopt(v.owner)
	e.vars, e.coeffs = append(e.vars, v.index), append(e.coeffs, coeff)
}

// A BoolVar is a literal: a Boolean variable or its negation. In a linear expression
// it counts as 1 when true and 0 when false.
type BoolVar struct {
	owner *Builder
	ref   int32 // as in the model's message: -i-1 is the negation of variable i
}

// Not returns the negation of v.
func (v BoolVar) Not() BoolVar {
	return BoolVar{v.owner, -v.ref - 1}
}

// WithName names the variable under v in the model, and returns v.
func (v BoolVar) WithName(name string) BoolVar {
	v.variable().WithName(name)
	return v
}

func (v BoolVar) negated() bool { return v.ref < 0 }

func (v BoolVar) variable() IntVar {
	return IntVar{v.owner, max(v.ref, -v.ref-1)}
}

func (v BoolVar) addTo(e *LinearExpr, coeff int64) {
	if v.negated() {
		e.AddConstant(coeff)
		coeff = e.multiply(coeff, -1)
	}
	v.variable().addTo(e, coeff)
}
