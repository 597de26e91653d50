// Package cpsat is a Go binding to CP-SAT, the constraint solver of Google's OR-Tools.
//
// A [Builder] describes a model, under the names of Google's own cpmodel package.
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
type Builder struct {
	model *satpb.CpModelProto
	err   error
}

// NewCpModelBuilder returns a Builder of an empty model.
func NewCpModelBuilder() *Builder {
	return &Builder{model: &satpb.CpModelProto{}}
}

// Model returns the model, or the first error made in building it.
// The Builder goes on writing to the same message.
func (b *Builder) Model() (*satpb.CpModelProto, error) {
	if b.err != nil {
		return nil, b.err
	}
	return b.model, nil
}

func (b *Builder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

func (b *Builder) checkOwner(owner *Builder) {
	if owner != b {
		b.fail(fmt.Errorf("%w (after %d constraints)", ErrMixedModels, len(b.model.Constraints)))
	}
}

// NewIntVar returns a variable that ranges from lo to hi, both included.
func (b *Builder) NewIntVar(lo, hi int64) IntVar {
	return b.NewIntVarFromDomain(NewDomain(lo, hi))
}

// NewIntVarFromDomain returns a variable that ranges over d, which must not be empty.
func (b *Builder) NewIntVarFromDomain(d Domain) IntVar {
	index := int32(len(b.model.Variables))
	if len(d.bounds) == 0 {
		b.fail(fmt.Errorf("cpsat: variable %d has an empty domain", index))
	}
	b.model.Variables = append(b.model.Variables, &satpb.IntegerVariableProto{Domain: d.bounds})
	return IntVar{b, index}
}

// NewBoolVar returns a Boolean variable.
func (b *Builder) NewBoolVar() BoolVar {
	return BoolVar{b, b.NewIntVar(0, 1).index}
}

// AddAssumptions has the solver take the literals as true. If that leaves no solution,
// [Response.Core] says which of them are to blame. Cores need num_workers to be 1.
func (b *Builder) AddAssumptions(literals ...BoolVar) {
	b.model.Assumptions = append(b.model.Assumptions, b.references(literals)...)
}

// ClearAssumptions removes all assumptions.
func (b *Builder) ClearAssumptions() {
	b.model.Assumptions = nil
}

// AddHint suggests a value for v to try first. A variable takes one hint at most.
func (b *Builder) AddHint(v IntVar, value int64) {
	b.checkOwner(v.owner)
	if b.model.SolutionHint == nil {
		b.model.SolutionHint = &satpb.PartialVariableAssignment{}
	}
	hint := b.model.SolutionHint
	hint.Vars, hint.Values = append(hint.Vars, v.index), append(hint.Values, value)
}

// AddBoolHint is [Builder.AddHint] for a literal.
func (b *Builder) AddBoolHint(literal BoolVar, value bool) {
	hint := int64(0)
	if value != literal.negated() {
		hint = 1
	}
	b.AddHint(literal.variable(), hint)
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
	b.model.Objective = &satpb.CpObjectiveProto{
		Vars: e.Vars, Coeffs: e.Coeffs, Offset: float64(e.Offset), ScalingFactor: float64(sign),
	}
}

func (b *Builder) references(literals []BoolVar) []int32 {
	refs := make([]int32, len(literals))
	for i, literal := range literals {
		b.checkOwner(literal.owner)
		refs[i] = literal.ref
	}
	return refs
}

func (b *Builder) expression(arg LinearArgument) *satpb.LinearExpressionProto {
	var e LinearExpr
	arg.addTo(&e, 1)
	b.checkExpr(&e)
	return &satpb.LinearExpressionProto{Vars: e.vars, Coeffs: e.coeffs, Offset: e.offset}
}

func (b *Builder) expressions(vars []IntVar) []*satpb.LinearExpressionProto {
	exprs := make([]*satpb.LinearExpressionProto, len(vars))
	for i, v := range vars {
		exprs[i] = b.expression(v)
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
