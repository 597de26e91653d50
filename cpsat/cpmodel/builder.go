package cpmodel

import (
	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
)

// A Builder is a [cpsat.Builder] with Google's set of methods, and converts to one:
// (*cpsat.Builder)(b) adds to the same model.
type Builder cpsat.Builder

// NewCpModelBuilder returns a Builder of an empty model.
func NewCpModelBuilder() *Builder { return (*Builder)(cpsat.NewCpModelBuilder()) }

func (b *Builder) base() *cpsat.Builder { return (*cpsat.Builder)(b) }

// AddAllowedAssignments requires that vars take the values of one of the tuples that are added to the result.
func (b *Builder) AddAllowedAssignments(vars ...IntVar) TableConstraint {
	return TableConstraint{Constraint: b.base().AddAllowedAssignments(vars, nil)}
}

// Model is [cpsat.Builder.Model].
func (b *Builder) Model() (*satpb.CpModelProto, error) {
	return b.base().Model()
}

// NewIntVar is [cpsat.Builder.NewIntVar].
func (b *Builder) NewIntVar(lo, hi int64) IntVar {
	return b.base().NewIntVar(lo, hi)
}

// NewIntVarFromDomain is [cpsat.Builder.NewIntVarFromDomain].
func (b *Builder) NewIntVarFromDomain(d Domain) IntVar {
	return b.base().NewIntVarFromDomain(d)
}

// NewBoolVar is [cpsat.Builder.NewBoolVar].
func (b *Builder) NewBoolVar() BoolVar {
	return b.base().NewBoolVar()
}

// NewConstant is [cpsat.Builder.NewConstant].
func (b *Builder) NewConstant(value int64) IntVar {
	return b.base().NewConstant(value)
}

// TrueVar is [cpsat.Builder.TrueVar].
func (b *Builder) TrueVar() BoolVar {
	return b.base().TrueVar()
}

// FalseVar is [cpsat.Builder.FalseVar].
func (b *Builder) FalseVar() BoolVar {
	return b.base().FalseVar()
}

// Minimize is [cpsat.Builder.Minimize].
func (b *Builder) Minimize(objective LinearArgument) {
	b.base().Minimize(objective)
}

// Maximize is [cpsat.Builder.Maximize].
func (b *Builder) Maximize(objective LinearArgument) {
	b.base().Maximize(objective)
}

// AddLinearConstraintForDomain is [cpsat.Builder.AddLinearConstraintForDomain].
func (b *Builder) AddLinearConstraintForDomain(arg LinearArgument, d Domain) Constraint {
	return b.base().AddLinearConstraintForDomain(arg, d)
}

// AddLinearConstraint is [cpsat.Builder.AddLinearConstraint].
func (b *Builder) AddLinearConstraint(arg LinearArgument, lo, hi int64) Constraint {
	return b.base().AddLinearConstraint(arg, lo, hi)
}

// AddEquality is [cpsat.Builder.AddEquality].
func (b *Builder) AddEquality(x, y LinearArgument) Constraint {
	return b.base().AddEquality(x, y)
}

// AddNotEqual is [cpsat.Builder.AddNotEqual].
func (b *Builder) AddNotEqual(x, y LinearArgument) Constraint {
	return b.base().AddNotEqual(x, y)
}

// AddLessOrEqual is [cpsat.Builder.AddLessOrEqual].
func (b *Builder) AddLessOrEqual(x, y LinearArgument) Constraint {
	return b.base().AddLessOrEqual(x, y)
}

// AddLessThan is [cpsat.Builder.AddLessThan].
func (b *Builder) AddLessThan(x, y LinearArgument) Constraint {
	return b.base().AddLessThan(x, y)
}

// AddGreaterOrEqual is [cpsat.Builder.AddGreaterOrEqual].
func (b *Builder) AddGreaterOrEqual(x, y LinearArgument) Constraint {
	return b.base().AddGreaterOrEqual(x, y)
}

// AddGreaterThan is [cpsat.Builder.AddGreaterThan].
func (b *Builder) AddGreaterThan(x, y LinearArgument) Constraint {
	return b.base().AddGreaterThan(x, y)
}

// AddElement is [cpsat.Builder.AddElement].
func (b *Builder) AddElement(index IntVar, values []int64, target IntVar) Constraint {
	return b.base().AddElement(index, values, target)
}

// AddVariableElement is [cpsat.Builder.AddVariableElement].
func (b *Builder) AddVariableElement(index IntVar, vars []IntVar, target IntVar) Constraint {
	return b.base().AddVariableElement(index, vars, target)
}

// AddAllDifferent is [cpsat.Builder.AddAllDifferentExprs].
func (b *Builder) AddAllDifferent(args ...LinearArgument) Constraint {
	return b.base().AddAllDifferentExprs(args...)
}

// AddInverseConstraint is [cpsat.Builder.AddInverseConstraint].
func (b *Builder) AddInverseConstraint(vars, inverse []IntVar) Constraint {
	return b.base().AddInverseConstraint(vars, inverse)
}

// AddBoolOr is [cpsat.Builder.AddBoolOr].
func (b *Builder) AddBoolOr(literals ...BoolVar) Constraint {
	return b.base().AddBoolOr(literals...)
}

// AddBoolAnd is [cpsat.Builder.AddBoolAnd].
func (b *Builder) AddBoolAnd(literals ...BoolVar) Constraint {
	return b.base().AddBoolAnd(literals...)
}

// AddBoolXor is [cpsat.Builder.AddBoolXor].
func (b *Builder) AddBoolXor(literals ...BoolVar) Constraint {
	return b.base().AddBoolXor(literals...)
}

// AddAtLeastOne is [cpsat.Builder.AddAtLeastOne].
func (b *Builder) AddAtLeastOne(literals ...BoolVar) Constraint {
	return b.base().AddAtLeastOne(literals...)
}

// AddAtMostOne is [cpsat.Builder.AddAtMostOne].
func (b *Builder) AddAtMostOne(literals ...BoolVar) Constraint {
	return b.base().AddAtMostOne(literals...)
}

// AddExactlyOne is [cpsat.Builder.AddExactlyOne].
func (b *Builder) AddExactlyOne(literals ...BoolVar) Constraint {
	return b.base().AddExactlyOne(literals...)
}

// AddImplication is [cpsat.Builder.AddImplication].
func (b *Builder) AddImplication(x, y BoolVar) Constraint {
	return b.base().AddImplication(x, y)
}

// AddMaxEquality is [cpsat.Builder.AddMaxEquality].
func (b *Builder) AddMaxEquality(target LinearArgument, args ...LinearArgument) Constraint {
	return b.base().AddMaxEquality(target, args...)
}

// AddMinEquality is [cpsat.Builder.AddMinEquality].
func (b *Builder) AddMinEquality(target LinearArgument, args ...LinearArgument) Constraint {
	return b.base().AddMinEquality(target, args...)
}

// AddAbsEquality is [cpsat.Builder.AddAbsEquality].
func (b *Builder) AddAbsEquality(target, arg LinearArgument) Constraint {
	return b.base().AddAbsEquality(target, arg)
}

// AddMultiplicationEquality is [cpsat.Builder.AddMultiplicationEquality].
func (b *Builder) AddMultiplicationEquality(target LinearArgument, args ...LinearArgument) Constraint {
	return b.base().AddMultiplicationEquality(target, args...)
}

// AddDivisionEquality is [cpsat.Builder.AddDivisionEquality].
func (b *Builder) AddDivisionEquality(target, x, y LinearArgument) Constraint {
	return b.base().AddDivisionEquality(target, x, y)
}

// AddModuloEquality is [cpsat.Builder.AddModuloEquality].
func (b *Builder) AddModuloEquality(target, x, y LinearArgument) Constraint {
	return b.base().AddModuloEquality(target, x, y)
}

// AddAutomaton is [cpsat.Builder.AddAutomaton].
func (b *Builder) AddAutomaton(vars []IntVar, start int64, final []int64) AutomatonConstraint {
	return b.base().AddAutomaton(vars, start, final)
}

// AddCircuitConstraint is [cpsat.Builder.AddCircuitConstraint].
func (b *Builder) AddCircuitConstraint() CircuitConstraint {
	return b.base().AddCircuitConstraint()
}

// AddMultipleCircuitConstraint is [cpsat.Builder.AddMultipleCircuitConstraint].
func (b *Builder) AddMultipleCircuitConstraint() MultipleCircuitConstraint {
	return b.base().AddMultipleCircuitConstraint()
}

// NewIntervalVar is [cpsat.Builder.NewIntervalVar].
func (b *Builder) NewIntervalVar(start, size, end LinearArgument) IntervalVar {
	return b.base().NewIntervalVar(start, size, end)
}

// NewFixedSizeIntervalVar is [cpsat.Builder.NewFixedSizeIntervalVar].
func (b *Builder) NewFixedSizeIntervalVar(start LinearArgument, size int64) IntervalVar {
	return b.base().NewFixedSizeIntervalVar(start, size)
}

// NewOptionalIntervalVar is [cpsat.Builder.NewOptionalIntervalVar].
func (b *Builder) NewOptionalIntervalVar(start, size, end LinearArgument, present BoolVar) IntervalVar {
	return b.base().NewOptionalIntervalVar(start, size, end, present)
}

// NewOptionalFixedSizeIntervalVar is [cpsat.Builder.NewOptionalFixedSizeIntervalVar].
func (b *Builder) NewOptionalFixedSizeIntervalVar(start LinearArgument, size int64, present BoolVar) IntervalVar {
	return b.base().NewOptionalFixedSizeIntervalVar(start, size, present)
}

// AddNoOverlap is [cpsat.Builder.AddNoOverlap].
func (b *Builder) AddNoOverlap(intervals ...IntervalVar) Constraint {
	return b.base().AddNoOverlap(intervals...)
}

// AddNoOverlap2D is [cpsat.Builder.AddNoOverlap2D].
func (b *Builder) AddNoOverlap2D() NoOverlap2DConstraint {
	return b.base().AddNoOverlap2D()
}

// AddCumulative is [cpsat.Builder.AddCumulative].
func (b *Builder) AddCumulative(capacity LinearArgument) CumulativeConstraint {
	return b.base().AddCumulative(capacity)
}

// AddReservoirConstraint is [cpsat.Builder.AddReservoirConstraint].
func (b *Builder) AddReservoirConstraint(lo, hi int64) ReservoirConstraint {
	return b.base().AddReservoirConstraint(lo, hi)
}

// AddDecisionStrategy is [cpsat.Builder.AddDecisionStrategy].
func (b *Builder) AddDecisionStrategy(
	vars []IntVar,
	variable satpb.DecisionStrategyProto_VariableSelectionStrategy,
	value satpb.DecisionStrategyProto_DomainReductionStrategy,
) {
	b.base().AddDecisionStrategy(vars, variable, value)
}

// AddAssumption is [cpsat.Builder.AddAssumptions].
func (b *Builder) AddAssumption(literals ...BoolVar) {
	b.base().AddAssumptions(literals...)
}

// ClearAssumption is [cpsat.Builder.ClearAssumptions].
func (b *Builder) ClearAssumption() {
	b.base().ClearAssumptions()
}

// SetHint is [cpsat.Builder.SetHint].
func (b *Builder) SetHint(hint *Hint) {
	b.base().SetHint(hint)
}

// ClearHint is [cpsat.Builder.ClearHint].
func (b *Builder) ClearHint() {
	b.base().ClearHint()
}
