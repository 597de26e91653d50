package explain

import (
	"context"
	"slices"

	"pipscp/solver"
)

// coreEffort is the number of conflicts after which shrinking from all rules is the quicker way.
const coreEffort = 500

func (e *explainer) allRules() []int {
	all := make([]int, len(e.Rules()))
	for i := range all {
		all[i] = i
	}
	return all
}

func without(rules []int, left ...int) []int {
	return slices.DeleteFunc(slices.Clone(rules), func(r int) bool { return slices.Contains(left, r) })
}

// core returns the rules that CP-SAT blames, when it takes them all as assumptions.
func (e *explainer) core(ctx context.Context) ([]int, error) {
	all := e.allRules()
	if e.relaxation == nil {
		return all, nil
	}
	e.relaxation.AssumeAll()
	response, err := e.solveRelaxation(ctx, coreEffort)
	if err != nil || !response.Infeasible() {
		return all, err
	}
	// Cores have had bugs (google/or-tools#3102, #5141), so this one is put to the test.
	core := slices.Sorted(slices.Values(e.relaxation.Core(response)))
	if result, err := solver.Solve(ctx, e.Keep(core), e.options); result.Status != solver.Infeasible {
		return all, err
	}
	return core, nil
}

func (e *explainer) conflict(ctx context.Context) (rules []int, minimal bool, err error) {
	rules, err = e.core(ctx)
	if err != nil {
		return nil, false, err
	}
	return e.shrink(ctx, rules)
}

// shrink takes rules that cannot hold together, and keeps one only if the others have a solution without it.
// Each of those puzzles is solved anew, so no redundant constraint outlives its premises.
func (e *explainer) shrink(ctx context.Context, rules []int) (_ []int, minimal bool, err error) {
	// A conflict that plain counting shows is the one that a person can follow, and quick to shrink.
	for _, rule := range slices.Clone(rules) {
		if ctx.Err() == nil && e.Keep(without(rules, rule)).Obstacle() != "" {
			rules = without(rules, rule)
		}
	}
	open, err := inRounds(ctx, rules, func(ctx context.Context, rule int) (bool, error) {
		result, err := solver.Solve(ctx, e.Keep(without(rules, rule)), e.options)
		if result.Status == solver.Infeasible {
			rules = without(rules, rule)
		}
		return result.Status != solver.Unknown, err
	})
	return rules, len(open) == 0, err
}
