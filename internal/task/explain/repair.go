package explain

import (
	"cmp"
	"context"
	"slices"

	"pipscp/puzzle"
	"pipscp/solver"
)

// A Repair is a changed puzzle with a verified solution.
type Repair struct {
	Steps    []string
	Puzzle   puzzle.Puzzle
	Solution puzzle.Solution

	last puzzle.Edit
}

// cost orders edits. Those nearest to the old value come first, and an edit of a rule comes before one of a domino.
func cost(edit puzzle.Edit) int {
	if edit.Rule == puzzle.NoRule {
		return 2*edit.Distance + 1
	}
	return 2 * edit.Distance
}

func byCost(a, b puzzle.Edit) int { return cmp.Compare(cost(a), cost(b)) }

// try returns the repair that those edits make, or nil if they give no solution or that is undecided.
func (e *explainer) try(ctx context.Context, edits ...puzzle.Edit) (_ *Repair, decided bool, err error) {
	edited, steps := e.Edit(edits...)
	result, err := solver.Solve(ctx, edited, e.options)
	if result.Status != solver.Solved {
		return nil, result.Status == solver.Infeasible, err
	}
	return &Repair{steps, edited, result.Solution, edits[len(edits)-1]}, true, nil
}

// repairs returns up to the wanted number of repairs with the fewest steps. It tries dropping rules first, because if k
// edits give a solution, then so does dropping some k rules. That holds for a changed half too: it lies in one region
// at most, and with that region dropped the old half serves as well.
func (e *explainer) repairs(ctx context.Context, conflict []int, wanted int) (_ []Repair, smallest bool, err error) {
	if wanted == 0 {
		return nil, true, nil
	}
	half, cancel := e.share(ctx, 2)
	defer cancel()
	var drops []Repair
	open, err := inRounds(half, conflict, func(ctx context.Context, rule int) (bool, error) {
		repair, decided, err := e.try(ctx, puzzle.Edit{Rule: rule, Drop: true})
		if repair != nil {
			drops = append(drops, *repair)
		}
		return decided, err
	})
	switch {
	case err != nil:
		return nil, false, err
	case len(drops) > 0:
		repairs, err := e.singleSteps(ctx, drops, wanted)
		return repairs, true, err
	case len(open) == 0:
		return e.fewestSteps(ctx, 2)
	}
	return e.fewestSteps(ctx, 1)
}

// singleSteps lists repairs of one step: the nearest values for each rule and half, then the
// drops, and then further values that lead to other solutions.
func (e *explainer) singleSteps(ctx context.Context, drops []Repair, wanted int) ([]Repair, error) {
	edits := slices.DeleteFunc(e.Edits(), func(edit puzzle.Edit) bool {
		sameRule := func(d Repair) bool { return d.last.Rule == edit.Rule }
		return edit.Drop || edit.Rule != puzzle.NoRule && !slices.ContainsFunc(drops, sameRule)
	})
	slices.SortStableFunc(edits, byCost)
	var further []puzzle.Edit
	nearest, err := e.tryEach(ctx, edits, wanted, func(edit puzzle.Edit, found []Repair) bool {
		skip := slices.ContainsFunc(found, func(r Repair) bool {
			return r.samePlace(edit) && r.last.Distance < edit.Distance
		})
		if skip {
			further = append(further, edit)
		}
		return skip
	})
	slices.SortFunc(drops, func(a, b Repair) int { return a.last.Rule - b.last.Rule })
	repairs := slices.Concat(nearest, drops)
	if err == nil && len(repairs) < wanted {
		var more []Repair
		more, err = e.tryEach(ctx, further, wanted-len(repairs), func(edit puzzle.Edit, _ []Repair) bool {
			edited, _ := e.Edit(edit)
			return slices.ContainsFunc(nearest, func(r Repair) bool {
				return r.samePlace(edit) && edited.Verify(r.Solution) == nil
			})
		})
		repairs = append(repairs, more...)
	}
	return repairs[:min(wanted, len(repairs))], err
}

func (r Repair) samePlace(edit puzzle.Edit) bool {
	return r.last.Rule == edit.Rule && r.last.Part == edit.Part
}

// tryEach returns the repairs that the edits make, in the order of their cost. It stops once it has as many of the
// cheapest as are wanted.
func (e *explainer) tryEach(
	ctx context.Context, edits []puzzle.Edit, wanted int, skip func(puzzle.Edit, []Repair) bool,
) (found []Repair, err error) {
	_, err = inRounds(ctx, edits, func(ctx context.Context, edit puzzle.Edit) (bool, error) {
		if len(found) >= wanted && cost(found[wanted-1].last) <= cost(edit) || skip(edit, found) {
			return true, nil
		}
		repair, decided, err := e.try(ctx, edit)
		if repair != nil {
			found = append(found, *repair)
			slices.SortStableFunc(found, func(a, b Repair) int { return byCost(a.last, b.last) })
		}
		return decided, err
	})
	return found, err
}
