package cpsat

import "pipscp/cpsat/satpb"

// A VarIndex is a position in the model's list of variables, and so in a solution.
// The negation of Boolean variable i has the index -i-1.
type VarIndex int32

// An IntVar is an integer variable of one model. A [BoolVar] converts to it: IntVar(b) is 1 if b is true, and else 0.
type IntVar struct {
	owner *Builder
	index int32 // negative if it was converted from a negation
}

// WithName names v in the model, for people who read it, and returns v.
func (v IntVar) WithName(name string) IntVar {
	v.message().Name = name
	return v
}

// Name returns what [IntVar.WithName] set.
func (v IntVar) Name() string { return v.message().GetName() }

// Index returns the position of v in the model.
func (v IntVar) Index() VarIndex { return VarIndex(v.index) }

// Domain returns the values that v may take. It fails only if the model's message was changed by hand.
func (v IntVar) Domain() (Domain, error) { return FromFlatIntervals(v.message().GetDomain()) }

func (v IntVar) message() *satpb.IntegerVariableProto {
	if v.owner == nil {
		return &satpb.IntegerVariableProto{}
	}
	return v.owner.model.Variables[BoolVar(v).variable().index]
}

func (v IntVar) addTo(e *LinearExpr, coeff int64) {
	if literal := BoolVar(v); literal.negated() {
		e.AddConstant(coeff)
		v, coeff = literal.variable(), e.multiply(coeff, -1)
	}
	e.adopt(v.owner)
	e.vars, e.coeffs = append(e.vars, v.index), append(e.coeffs, coeff)
}

// A BoolVar is a literal: a Boolean variable or its negation. In a linear expression
// it counts as 1 when true and 0 when false.
type BoolVar struct {
	owner *Builder
	index int32 // as in the model's message: -i-1 is the negation of variable i
}

// Not returns the negation of v.
func (v BoolVar) Not() BoolVar {
	return BoolVar{v.owner, -v.index - 1}
}

// WithName names the variable under v in the model, and returns v.
func (v BoolVar) WithName(name string) BoolVar {
	v.variable().WithName(name)
	return v
}

// Name returns the name of the variable under v.
func (v BoolVar) Name() string { return v.variable().Name() }

// Index returns the position of v in the model, which is negative for a negation.
func (v BoolVar) Index() VarIndex { return VarIndex(v.index) }

// Domain returns the values that the variable under v may take.
func (v BoolVar) Domain() (Domain, error) { return v.variable().Domain() }

func (v BoolVar) negated() bool { return v.index < 0 }

func (v BoolVar) variable() IntVar {
	return IntVar{v.owner, max(v.index, -v.index-1)}
}

func (v BoolVar) addTo(e *LinearExpr, coeff int64) { IntVar(v).addTo(e, coeff) }
