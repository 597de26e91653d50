package cpsat

import (
	"cmp"
	"maps"
	"slices"

	"pipscp/cpsat/satpb"
)

// AddDecisionStrategy tells the search which of vars to branch on next, and which values to try first.
// Strategies apply in the order of the calls. CP-SAT keeps to them when search_branching is FIXED_SEARCH.
func (b *Builder) AddDecisionStrategy(
	vars []IntVar,
	variable satpb.DecisionStrategyProto_VariableSelectionStrategy,
	value satpb.DecisionStrategyProto_DomainReductionStrategy,
) {
	model := b.message()
	model.SearchStrategy = append(model.SearchStrategy, &satpb.DecisionStrategyProto{
		Exprs: expressions(b, vars), VariableSelectionStrategy: variable, DomainReductionStrategy: value,
	})
}

// AddAssumptions has the solver take the literals as true. If that leaves no solution,
// [Response.Core] says which of them are to blame. Cores need num_workers to be 1.
func (b *Builder) AddAssumptions(literals ...BoolVar) {
	model := b.message()
	model.Assumptions = append(model.Assumptions, b.references(literals)...)
}

// ClearAssumptions removes all assumptions.
func (b *Builder) ClearAssumptions() {
	b.message().Assumptions = nil
}

// AddHint suggests a value for v to try first. A variable takes one hint at most.
func (b *Builder) AddHint(v IntVar, value int64) {
	b.checkOwner(v.owner)
	if literal := BoolVar(v); literal.negated() {
		v, value = literal.variable(), 1-value
	}
	model := b.message()
	if model.SolutionHint == nil {
		model.SolutionHint = &satpb.PartialVariableAssignment{}
	}
	hint := model.SolutionHint
	hint.Vars, hint.Values = append(hint.Vars, v.index), append(hint.Values, value)
}

// AddBoolHint is [Builder.AddHint] for a literal.
func (b *Builder) AddBoolHint(literal BoolVar, value bool) {
	b.AddHint(literal.variable(), literal.valueUnder(value))
}

// valueUnder returns the value of the variable under v when v has the given truth.
func (v BoolVar) valueUnder(truth bool) int64 {
	if truth == v.negated() {
		return 0
	}
	return 1
}

// A Hint holds values to try first.
type Hint struct {
	Ints  map[IntVar]int64
	Bools map[BoolVar]bool
}

// SetHint puts hint, which may be nil, in place of all earlier hints.
func (b *Builder) SetHint(hint *Hint) {
	b.ClearHint()
	if hint == nil {
		return
	}
	values := map[IntVar]int64{}
	maps.Copy(values, hint.Ints)
	// The search follows the order of the hints, so that must not be a map's.
	byRef := func(x, y BoolVar) int { return cmp.Compare(x.index, y.index) }
	for _, literal := range slices.SortedFunc(maps.Keys(hint.Bools), byRef) {
		values[literal.variable()] = literal.valueUnder(hint.Bools[literal])
	}
	byIndex := func(x, y IntVar) int { return cmp.Compare(x.index, y.index) }
	for _, v := range slices.SortedFunc(maps.Keys(values), byIndex) {
		b.AddHint(v, values[v])
	}
}

// ClearHint removes all hints.
func (b *Builder) ClearHint() {
	b.message().SolutionHint = nil
}
