package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"pipscp/internal/store/config"
	"pipscp/internal/sys/display"
	"pipscp/internal/task/draw"
	"pipscp/internal/task/explain"
	"pipscp/solver"
)

func (a *app) explain() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain PATH...",
		Short: "Say why a puzzle has no solution and how to mend it, or how to make it unique",
		Long: `Say why a puzzle has no solution: the plain reason, a minimal set of rules that cannot hold
together, and the smallest repairs. On a terminal it draws the conflict and the first repair's
solution; --format json holds every repaired puzzle and its solution. If the puzzle has
a solution, print that and exit 1.

With --unique, take a draft that has many solutions, and propose a few changes to its rules
or clues that leave exactly one. Exit 0 if there are such changes or none is needed, and 1 if
the draft has no solution or no rule can single one out.`,
		Example: `  pipscp explain typed.txt drafts/
  pipscp explain typed.txt --steps
  pipscp explain draft.txt --unique
  pipscp explain typed.txt --format svg > conflict.svg`,
		Args: arguments(1, 0),
	}
	flags, from, out := addSolveFlags(cmd), fromFlag(cmd), a.newOutput(cmd)
	repairs := cmd.Flags().Uint16("repairs", explain.UsualRepairs, "list up to `N` repairs")
	inSteps := cmd.Flags().Bool("steps", false, "refute the puzzle in steps that a person can follow")
	unique := cmd.Flags().Bool("unique", false, "propose changes that leave exactly one solution")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		flags.sources.Usual = config.Values{"engine": "portfolio"}
		switch {
		case *unique && *inSteps:
			return errors.New("--steps refutes a puzzle without a solution, so it cannot go with --unique; leave one out")
		case *unique && *repairs == 0:
			return errors.New("--repairs must be 1 or more with --unique; count --up-to 2 only asks whether it is unique")
		case *unique:
			flags.sources.Usual["engine"] = "search"
		}
		return out.runAll(cmd.Context(), flags, paths, *from, func(ctx context.Context, t *task) error {
			if *unique {
				return t.makeUnique(ctx, int(*repairs))
			}
			return t.explainOne(ctx, int(*repairs), *inSteps)
		})
	}
	return cmd
}

func (t *task) explainOne(ctx context.Context, repairs int, inSteps bool) error {
	var refuted func(explain.Steps)
	var printErr error
	if inSteps {
		t.steps = []explain.StepRecord{}
		refuted = func(steps explain.Steps) { printErr = t.showRefutation(steps) }
	}
	x, err := explain.InSteps(ctx, t.entry.Puzzle, t.options, repairs, refuted)
	if printErr != nil {
		return printErr
	}
	t.record.SetResult(x.Result, err)
	if err != nil {
		return t.failed(err)
	}
	switch {
	case x.Status == solver.Solved:
		defer t.noteSolvable()
		return t.show(x.Solution)
	case x.Status == solver.Unknown:
		defer t.noteUnsolved(solver.Result{Status: x.Status, Reason: x.Reason})
		return t.show(nil)
	case t.format() == "json":
		return t.printJSON(x.Record(t.withOrigin(), t.entry))
	case t.format() == "answer" && len(x.Steps) > 0:
		return t.print(x.Text(t.entry.Puzzle))
	case t.format() == "answer":
		return t.printf("%s: %s", t.entry.Name, x.Text(t.entry.Puzzle))
	}
	if err := t.drawConflict(x); err != nil || len(x.Repairs) == 0 {
		return err
	}
	first := x.Repairs[0]
	title := "The solution if you " + first.String()
	return t.picture(draw.Picture{Title: title, Puzzle: first.Puzzle, Solution: first.Solution, Axes: true})
}

func (t *task) showRefutation(steps explain.Steps) error {
	switch {
	case len(steps) == 0:
		t.note("found no short refutation; looking for a reason, a conflict and repairs instead")
	case t.format() != "json":
		return t.showSteps(nil, steps)
	}
	return nil
}

func (t *task) drawConflict(x explain.Explanation) error {
	conflict := draw.Picture{Title: t.entry.Name, Puzzle: t.entry.Puzzle, Marked: x.Conflict, Axes: true}
	switch {
	case t.format() == "svg":
		conflict.Title += ": " + x.Reason
		conflict.Notes = x.Notes()
		return t.picture(conflict)
	case len(x.Steps) > 0:
		return t.printf("%s\n", x.Text(t.entry.Puzzle))
	}
	if err := t.picture(conflict); err != nil {
		return err
	}
	return t.printf("\n%s\n", x.Text(t.entry.Puzzle))
}

func (t *task) makeUnique(ctx context.Context, repairs int) error {
	d, err := explain.Unique(ctx, t.entry, t.options, repairs)
	t.record.SetTally(d.Tally, "placements", err)
	switch {
	case err != nil:
		return t.failed(err)
	case d.Status == solver.Infeasible:
		defer t.note("explain without --unique says how to give it a solution")
	case d.Hopeless:
		t.raise(exitNo)
	case d.Status == solver.Solved && d.Undecided():
		t.raise(exitUndecided)
		defer t.note("undecided; a longer --time-limit may help")
	}
	defer t.noteUnsolved(d.Result)
	switch {
	case t.format() == "json":
		return t.printJSON(d.Record(t.withOrigin(), t.entry))
	case d.Status != solver.Solved:
		return t.show(nil)
	case t.format() == "answer":
		return t.printf("%s: %s\n", display.Printable(t.entry.Name), strings.Join(d.Lines(t.entry.Puzzle), "\n"))
	}
	for _, picture := range d.Pictures(t.entry.Name, t.entry.Puzzle) {
		if err := t.picture(picture); err != nil {
			return err
		}
	}
	return nil
}
