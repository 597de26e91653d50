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

// A correction is rules to drop, with a solution of the others. Without a solution it is none.
type correction struct {
	dropped  []int
	solution puzzle.Solution
}

// fewestSteps drops as few rules as it can, given that fewer than atLeast will not do, and then turns
// each drop into the nearest change of that rule that does as well.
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

// correct first has CP-SAT minimise, which is good at many slips. Working from conflicts has the whole
// strength of the engine, and so is better on a tight puzzle.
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

// correctByConflicts finds some correction, and then looks for one of each smaller size in turn.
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

// correctWithin looks for a correction that drops those rules and up to size in all. Every
// correction drops a rule of every conflict, so it tries each rule of one conflict.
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

// soften returns the repair of a correction, with a change in place of each drop where one does as well.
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
