package explain

import (
	"context"
	"slices"

	"pipscp/solver"
)

// coreEffort is the number of conflicts after which shrinking from all rules is the quicker way.
const coreEffort = 500

// core returns the rules that CP-SAT blames, when it takes them all as assumptions.
func (e *explainer) core(ctx context.Context) ([]int, error) {
	all := make([]int, len(e.Rules()))
	for i := range all {
		all[i] = i
	}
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

// conflict shrinks the core by deletion: a rule stays only if the others have a solution without it.
// Each of those puzzles is solved anew, so no redundant constraint outlives its premises.
func (e *explainer) conflict(ctx context.Context) (rules []int, minimal bool, err error) {
	if rules, err = e.core(ctx); err != nil {
		return nil, false, err
	}
	without := func(rule int) []int {
		return slices.DeleteFunc(slices.Clone(rules), func(r int) bool { return r == rule })
	}
	// A conflict that plain counting shows is the one that a person can follow, and quick to shrink.
	for _, rule := range slices.Clone(rules) {
		if ctx.Err() == nil && e.Keep(without(rule)).Obstacle() != "" {
			rules = without(rule)
		}
	}
	open, err := inRounds(ctx, rules, func(ctx context.Context, rule int) (bool, error) {
		result, err := solver.Solve(ctx, e.Keep(without(rule)), e.options)
		if result.Status == solver.Infeasible {
			rules = without(rule)
		}
		return result.Status != solver.Unknown, err
	})
	return rules, len(open) == 0, err
}
