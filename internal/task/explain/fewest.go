package explain

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"pipscp/cpsat/satpb"
	"pipscp/puzzle"
	"pipscp/solver"
)

// A correction is some rules to drop, with a solution of the other rules. A nil solution means that none was found.
type correction struct {
	dropped  []int
	solution puzzle.Solution
}

// fewestSteps drops as few rules as it can, given that fewer than atLeast will not do. It then replaces each drop by
// the nearest change of that rule that also gives a solution.
func (e *explainer) fewestSteps(ctx context.Context, atLeast int) (_ []Repair, smallest bool, err error) {
	most, cancel := e.share(ctx, 2)
	defer cancel()
	c, smallest, err := e.correct(most, atLeast)
	if err != nil || c.solution == nil {
		return nil, false, err
	}
	repair, err := e.soften(ctx, c)
	if err != nil {
		return nil, false, err
	}
	return []Repair{*repair}, smallest, nil
}

// correct looks for the smallest correction. It first has CP-SAT minimise the dropped rules, which works well on a
// puzzle with many slips. It then works from conflicts, which uses the engine's full model, and so is better on a tight
// puzzle.
func (e *explainer) correct(ctx context.Context, atLeast int) (_ correction, smallest bool, err error) {
	some, cancel := e.share(ctx, 4)
	defer cancel()
	first, smallest, err := e.correctByOptimising(some, atLeast)
	if smallest || err != nil {
		return first, smallest, err
	}
	second, smallest, err := e.correctByConflicts(ctx, atLeast)
	if first.solution != nil && (second.solution == nil || len(first.dropped) < len(second.dropped)) {
		return first, false, err
	}
	return second, smallest, err
}

func (e *explainer) correctByOptimising(ctx context.Context, atLeast int) (_ correction, smallest bool, err error) {
	if e.relaxation == nil {
		return correction{}, false, nil
	}
	e.relaxation.DropFewest(atLeast)
	response, err := e.solveRelaxation(ctx, math.MaxInt64)
	if err != nil || !response.Feasible() {
		return correction{}, false, err
	}
	c := correction{e.relaxation.Dropped(response), e.relaxation.Solution(response)}
	return c, response.GetStatus() == satpb.CpSolverStatus_OPTIMAL, nil
}

// correctByConflicts finds some correction, and then looks for a smaller one, from the size atLeast up.
func (e *explainer) correctByConflicts(ctx context.Context, atLeast int) (_ correction, smallest bool, err error) {
	best, err := e.correctGreedily(ctx)
	for size := atLeast; err == nil && size < len(best.dropped); size++ {
		var smaller correction
		smaller, err = e.correctWithin(ctx, nil, size)
		if smaller.solution != nil {
			return smaller, true, nil
		}
	}
	if errors.Is(err, errUndecided) {
		return best, false, nil
	}
	return best, true, err
}

var errUndecided = errors.New("a question was left undecided")

// correctGreedily starts from the bare board, and takes back each rule that still leaves a solution.
func (e *explainer) correctGreedily(ctx context.Context) (correction, error) {
	all := e.allRules()
	bare, err := solver.Solve(ctx, e.Keep(nil), e.options)
	if bare.Solution == nil {
		return correction{}, cmp.Or(err, errUndecided)
	}
	c := correction{all, bare.Solution}
	_, err = inRounds(ctx, all, func(ctx context.Context, rule int) (bool, error) {
		dropped := without(c.dropped, rule)
		stricter := e.Keep(without(all, dropped...))
		if stricter.Verify(c.solution) == nil {
			c.dropped = dropped
			return true, nil
		}
		result, err := solver.Solve(ctx, stricter, e.options)
		if result.Solution != nil {
			c = correction{dropped, result.Solution}
		}
		return result.Status != solver.Unknown, err
	})
	return c, err
}

// correctWithin looks for a correction that drops those rules, and at most size rules in all. Every correction drops a
// rule of every conflict, so it is enough to try each rule of one conflict.
func (e *explainer) correctWithin(ctx context.Context, dropped []int, size int) (correction, error) {
	kept := without(e.allRules(), dropped...)
	result, err := solver.Solve(ctx, e.Keep(kept), e.options)
	switch {
	case err != nil:
		return correction{}, err
	case result.Status == solver.Unknown:
		return correction{}, errUndecided
	case result.Status == solver.Solved || len(dropped) == size:
		return correction{dropped, result.Solution}, nil
	}
	conflict, _, err := e.shrink(ctx, kept)
	if err != nil {
		return correction{}, err
	}
	for _, rule := range conflict {
		c, err := e.correctWithin(ctx, append(slices.Clip(dropped), rule), size)
		if err != nil || c.solution != nil {
			return c, err
		}
	}
	return correction{}, nil
}

// soften returns the repair that a correction makes. It changes a rule in place of dropping it where that also gives a
// solution.
func (e *explainer) soften(ctx context.Context, c correction) (*Repair, error) {
	var steps []puzzle.Edit
	for _, rule := range slices.Sorted(slices.Values(c.dropped)) {
		steps = append(steps, puzzle.Edit{Rule: rule, Drop: true})
	}
	best := &Repair{Solution: c.solution}
	best.Puzzle, best.Steps = e.Edit(steps...)
	if err := best.Puzzle.Verify(best.Solution); err != nil {
		return nil, errors.Join(solver.ErrWrongSolution, err)
	}
	edits := e.Edits()
	slices.SortStableFunc(edits, byCost)
	for _, edit := range edits {
		i := slices.IndexFunc(steps, func(step puzzle.Edit) bool { return step.Rule == edit.Rule && step.Drop })
		if i < 0 || edit.Drop || ctx.Err() != nil {
			continue
		}
		changed := slices.Replace(slices.Clone(steps), i, i+1, edit)
		repair, _, err := e.try(ctx, changed...)
		if err != nil {
			return nil, err
		}
		if repair != nil {
			best, steps = repair, changed
		}
	}
	return best, nil
}
