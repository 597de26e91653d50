package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"pipscp/puzzle"
	"pipscp/puzzle/format"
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
		entries, err := out.readAll(cmd.Context(), paths, *from, true)
		if err != nil {
			return err
		}
		solve := out.solveOne
		switch {
		case *all:
			solve = out.solveAll
		case *inSteps:
			solve = out.solveInSteps
		}
		return out.run(cmd.Context(), flags, entries, solve)
	}
	return cmd
}

func (o *output) solveOne(ctx context.Context, entry format.Entry, s setup) error {
	result, err := solver.Solve(ctx, entry.Puzzle, s.options[entry.Puzzle.Kind()])
	r := s.record(entry.Name, entry.Puzzle)
	r.SetResult(result, err)
	if err != nil {
		return o.failed(entry, r, err)
	}
	defer o.noteUnsolved(entry, result)
	return o.result(entry, result.Solution, r)
}

func (o *output) solveAll(ctx context.Context, entry format.Entry, s setup) error {
	var printErr error
	entry.Several = true // so that each solution is headed
	n, start, options := 0, time.Now(), solver.CountOptions{Options: s.options[entry.Puzzle.Kind()]}
	r := s.record(entry.Name, entry.Puzzle)
	tally, err := solver.All(ctx, entry.Puzzle, options, func(solution puzzle.Solution) bool {
		n++
		numbered := entry
		numbered.Name = fmt.Sprintf("%s, solution %d", entry.Name, n)
		r.SetResult(solver.Result{Status: solver.Solved, Solution: solution, Elapsed: time.Since(start)}, nil)
		printErr = o.result(numbered, solution, r)
		return printErr == nil
	})
	switch {
	case printErr != nil:
		return printErr
	case err != nil:
		return o.failed(entry, s.record(entry.Name, entry.Puzzle), err)
	case n == 0:
		r.SetResult(tally.Result, nil)
		defer o.noteUnsolved(entry, tally.Result)
		return o.result(entry, nil, r)
	case !tally.Complete:
		o.raise(exitUndecided)
		o.say("%s: there may be more than these %d: %s", entry.Name, n, tally.Reason)
	}
	return nil
}

func (a *app) noteUnsolved(entry format.Entry, result solver.Result) {
	switch result.Status {
	case solver.Infeasible:
		a.raise(exitNo)
		a.say("%s: no solution: %s", entry.Name, result.Reason)
	case solver.Unknown:
		a.raise(exitUndecided)
		cure := "a longer --time-limit"
		if result.Limit == solver.WorkLimit {
			cure = "a higher --work-limit"
		}
		a.say("%s: undecided: %s; try %s", entry.Name, result.Reason, cure)
	case solver.Solved:
	}
}
