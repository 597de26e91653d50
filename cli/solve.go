package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"pipscp/puzzle"
	"pipscp/solver"
)

func (a *app) solve() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve [PATH...]",
		Short: "Solve puzzles and print their verified answers",
		Long: `Solve puzzles and print their verified answers. A PATH is a file, a folder, or a Tatham
game ID or permalink. With no PATH, or for -, it reads standard input. FILE#hard and
FILE#3 pick one puzzle of a file that holds several.`,
		Example: `  pipscp solve today.json#hard
  pipscp solve --format svg magnets.txt > magnets.svg
  pipscp solve --steps today.json#easy
  pipscp solve --steps --format json drafts/
  pipscp solve --all --engine search today.json#easy
  pipscp solve --model boolean --set cpsat.num_workers=2 --time-limit 1m large.txt`,
	}
	flags, from, out := addSolveFlags(cmd).withLog(), fromFlag(cmd), a.newOutput(cmd)
	all := cmd.Flags().Bool("all", false, "print every solution, as it is found")
	inSteps := cmd.Flags().Bool("steps", false, "show the way to the solution, in steps that a person can follow")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if *all && *inSteps {
			return errors.New("--steps shows the way to one solution, so it cannot go with --all; leave one of them out")
		}
		a.live = true
		return out.runAll(cmd.Context(), flags, paths, *from, func(ctx context.Context, t *task) error {
			if *all {
				return t.solveAll(ctx)
			}
			return t.solveOne(ctx, *inSteps)
		})
	}
	return cmd
}

func (t *task) solveOne(ctx context.Context, inSteps bool) error {
	result, err := solver.Solve(ctx, t.entry.Puzzle, t.options)
	t.record.SetResult(result, err)
	if err != nil {
		return t.failed(err)
	}
	if inSteps && result.Status == solver.Infeasible {
		defer t.note("explain --steps looks for a refutation")
	}
	defer t.noteUnsolved(result)
	if inSteps {
		return t.showWay(ctx, result)
	}
	return t.show(result.Solution)
}

func (t *task) solveAll(ctx context.Context) error {
	var printErr error
	t.entry.Several = true // so that each solution gets a heading
	n, start, options := 0, time.Now(), solver.CountOptions{Options: t.options}
	tally, err := solver.All(ctx, t.entry.Puzzle, options, func(solution puzzle.Solution) bool {
		n++
		one := *t
		one.entry.Name = fmt.Sprintf("%s, solution %d", t.entry.Name, n)
		one.record.SetResult(solver.Result{Status: solver.Solved, Solution: solution, Elapsed: time.Since(start)}, nil)
		printErr = one.show(solution)
		return printErr == nil
	})
	switch {
	case printErr != nil:
		return printErr
	case err != nil:
		return t.failed(err)
	case n == 0:
		t.record.SetResult(tally.Result, nil)
		defer t.noteUnsolved(tally.Result)
		return t.show(nil)
	case !tally.Complete:
		t.raise(exitUndecided)
		t.note("there may be more than these %d: %s", n, tally.Reason)
	}
	return nil
}

func (t *task) noteUnsolved(result solver.Result) {
	switch result.Status {
	case solver.Infeasible:
		t.raise(exitNo)
		t.note("no solution: %s", result.Reason)
	case solver.Unknown:
		t.raise(exitUndecided)
		cure := "a longer --time-limit"
		if result.Limit == solver.WorkLimit {
			cure = "a higher --work-limit"
		}
		t.note("undecided: %s; try %s", result.Reason, cure)
	case solver.Solved:
	}
}
