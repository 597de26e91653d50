// Package cpsat is a Go binding to CP-SAT, the constraint solver of Google's OR-Tools.
//
// A [Builder] describes a model, with any of CP-SAT's constraints. It keeps the names of
// Google's Go wrapper; [pipscp/cpsat/cpmodel] keeps that wrapper's signatures too.
// [Library.Solve] hands it to OR-Tools' shared library, which is loaded at run time
// without cgo. Only protocol buffer bytes cross that boundary. The package never
// downloads anything; "pipscp ortools install" puts the library where [Find] looks.
package cpsat

import (
	"errors"
	"fmt"

	"pipscp/cpsat/satpb"
)

// ErrMixedModels means that a variable was used with a Builder that did not make it.
var ErrMixedModels = errors.New("cpsat: the variable belongs to another model")

// A Builder collects variables and constraints. Its methods return no error: it keeps
// the first one, and [Builder.Model] reports that. It is not safe for concurrent use.
// The zero Builder is ready to use.
type Builder struct {
	model *satpb.CpModelProto
	fixed map[int64]IntVar // the one variable for each constant value
	err   error
}

// NewCpModelBuilder returns a Builder of an empty model.
func NewCpModelBuilder() *Builder {
	return &Builder{model: &satpb.CpModelProto{}}
}

// Model returns the model, or the first error made in building it.
// The Builder goes on writing to the same message.
func (b *Builder) Model() (*satpb.CpModelProto, error) {
	if b == nil {
		return nil, errors.New("cpsat: the Builder is nil; make one with NewCpModelBuilder")
	}
	if b.err != nil {
		return nil, b.err
	}
	return b.message(), nil
}

// message returns the model to write to. A nil Builder gets a new message each time, so what is written there is lost.
func (b *Builder) message() *satpb.CpModelProto {
	if b == nil {
		return &satpb.CpModelProto{}
	}
	if b.model == nil {
		b.model = &satpb.CpModelProto{}
	}
	return b.model
}

func (b *Builder) fail(err error) {
	if b != nil && b.err == nil {
		b.err = err
	}
}

func (b *Builder) checkOwner(owner *Builder) {
	if owner != b {
		b.fail(fmt.Errorf("%w (after %d constraints)", ErrMixedModels, len(b.message().Constraints)))
	}
}

// NewIntVar returns a variable that ranges from lo to hi, both included.
func (b *Builder) NewIntVar(lo, hi int64) IntVar {
	return b.NewIntVarFromDomain(NewDomain(lo, hi))
}

// NewIntVarFromDomain returns a variable that ranges over d, which must not be empty.
func (b *Builder) NewIntVarFromDomain(d Domain) IntVar {
	model := b.message()
	index := int32(len(model.Variables))
	if len(d.bounds) == 0 {
		b.fail(fmt.Errorf("cpsat: variable %d has an empty domain", index))
	}
	model.Variables = append(model.Variables, &satpb.IntegerVariableProto{Domain: d.bounds})
	return IntVar{b, index}
}

// NewBoolVar returns a Boolean variable.
func (b *Builder) NewBoolVar() BoolVar {
	return BoolVar{b, b.NewIntVar(0, 1).index}
}

// NewConstant returns a variable that is fixed to value, the same one at every call.
func (b *Builder) NewConstant(value int64) IntVar {
	if b == nil {
		return IntVar{}
	}
	if b.fixed == nil {
		b.fixed = map[int64]IntVar{}
	}
	v, known := b.fixed[value]
	if !known {
		v = b.NewIntVar(value, value)
		b.fixed[value] = v
	}
	return v
}

// TrueVar returns a literal that is always true.
func (b *Builder) TrueVar() BoolVar {
	return BoolVar{b, b.NewConstant(1).index}
}

// FalseVar returns a literal that is always false.
func (b *Builder) FalseVar() BoolVar {
	return BoolVar{b, b.NewConstant(0).index}
}

// Minimize sets the objective, in place of any earlier one.
func (b *Builder) Minimize(objective LinearArgument) {
	b.setObjective(objective, 1)
}

// Maximize sets the objective, in place of any earlier one.
func (b *Builder) Maximize(objective LinearArgument) {
	b.setObjective(objective, -1)
}

// CP-SAT only minimises, and multiplies what it reports by the scaling factor.
func (b *Builder) setObjective(objective LinearArgument, sign int64) {
	e := b.expression(NewLinearExpr().AddTerm(objective, sign))
	b.message().Objective = &satpb.CpObjectiveProto{
		Vars: e.Vars, Coeffs: e.Coeffs, Offset: float64(e.Offset), ScalingFactor: float64(sign),
	}
}

func (b *Builder) references(literals []BoolVar) []int32 {
	refs := make([]int32, len(literals))
	for i, literal := range literals {
		refs[i] = b.reference(literal)
	}
	return refs
}

func (b *Builder) expression(arg LinearArgument) *satpb.LinearExpressionProto {
	var e LinearExpr
	e.Add(arg)
	b.checkExpr(&e)
	return &satpb.LinearExpressionProto{Vars: e.vars, Coeffs: e.coeffs, Offset: e.offset}
}

func expressions[T LinearArgument](b *Builder, args []T) []*satpb.LinearExpressionProto {
	exprs := make([]*satpb.LinearExpressionProto, len(args))
	for i, arg := range args {
		exprs[i] = b.expression(arg)
	}
	return exprs
}

func (b *Builder) checkExpr(e *LinearExpr) {
	if e.err != nil {
		b.fail(e.err)
	}
	if len(e.vars) > 0 {
		b.checkOwner(e.owner)
	}
}
