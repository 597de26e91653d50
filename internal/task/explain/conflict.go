package explain

import (
	"context"
	"fmt"
	"slices"

	"pipscp/internal/encode/shortage"
	"pipscp/solver"
)

// coreEffort bounds CP-SAT's conflicts in the search for a core. Beyond it, shrinking the set of all rules is quicker.
const coreEffort = 500

func (e *explainer) allRules() []int {
	all := make([]int, len(e.Rules()))
	for i := range all {
		all[i] = i
	}
	return all
}

func without[T comparable](items []T, left ...T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return slices.Contains(left, item) })
}

// core returns the rules that CP-SAT blames, when it takes them all as assumptions, or nil.
func (e *explainer) core(ctx context.Context) ([]int, error) {
	if e.relaxation == nil {
		return nil, nil
	}
	e.relaxation.AssumeAll()
	response, err := e.solveRelaxation(ctx, coreEffort)
	if err != nil || !response.Infeasible() {
		return nil, err
	}
	return slices.Sorted(slices.Values(e.relaxation.Core(response))), nil
}

// conflict shrinks the rules of a shortage or, if there is none, the rules of a core. It first solves the puzzle of
// those rules alone. If that is undecided, a shortage still stands, since it is a proof. A core does not, since
// CP-SAT's cores have had bugs (google/or-tools#3102, #5141).
func (e *explainer) conflict(ctx context.Context, lack shortage.Reason) (_ []int, minimal bool, err error) {
	some, cancel := e.share(ctx, 4)
	defer cancel()
	suspects, proved := lack.Rules, lack.Rules != nil
	if !proved {
		suspects, err = e.core(some)
	}
	var test solver.Result
	if err == nil && suspects != nil {
		test, err = solver.Solve(some, e.Keep(suspects), e.options)
	}
	switch {
	case err != nil:
		return nil, false, err
	case proved && test.Status == solver.Solved:
		return nil, false, fmt.Errorf("this is a fault in pipscp: a solution disproves its reason that %s", lack.Text)
	case proved || test.Status == solver.Infeasible:
		return e.shrink(ctx, suspects)
	}
	return e.shrink(ctx, e.allRules())
}

// shrink takes rules that cannot hold together, and keeps a rule only if the others have a solution without it. Each of
// those smaller puzzles is solved anew, so no implied constraint of a dropped rule is left in its model.
func (e *explainer) shrink(ctx context.Context, rules []int) (_ []int, minimal bool, err error) {
	// A conflict that plain counting shows is the one that a person can follow, and quick to shrink.
	// Of several such conflicts, the first pass keeps the one that the reason speaks of.
	stated := e.Obstacle()
	for _, anyWillDo := range []bool{false, true} {
		for _, rule := range slices.Clone(rules) {
			if ctx.Err() != nil {
				break
			}
			if reason := e.Keep(without(rules, rule)).Obstacle(); reason != "" && (anyWillDo || reason == stated) {
				rules = without(rules, rule)
			}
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
