package cli

import (
	"context"

	"github.com/spf13/cobra"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/task/draw"
	"pipscp/internal/task/explain"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

func (a *app) explain() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain PATH...",
		Short: "Say why a puzzle has no solution, and how to mend it",
		Long: `Say why a puzzle has no solution: the plain reason, a minimal set of rules that cannot hold
together, and the smallest repairs. On a terminal it draws the conflict and the first repair's
solution; --format json holds every repaired puzzle and its solution. If the puzzle has
a solution, print that and exit 1.`,
		Example: `  pipscp explain typed.txt drafts/
  pipscp explain typed.txt --steps
  pipscp explain typed.txt --format svg > conflict.svg`,
		Args: arguments(1, 0),
	}
	flags, from, out := addSolveFlags(cmd), fromFlag(cmd), a.newOutput(cmd)
	repairs := cmd.Flags().Uint16("repairs", explain.UsualRepairs, "list up to `N` repairs")
	inSteps := cmd.Flags().Bool("steps", false, "refute the puzzle in steps that a person can follow")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		flags.sources.Usual = config.Values{"engine": "portfolio"}
		entries, err := out.readAll(cmd.Context(), paths, *from, false)
		if err != nil {
			return err
		}
		return out.run(cmd.Context(), flags, entries, func(ctx context.Context, entry format.Entry, s setup) error {
			return out.explainOne(ctx, entry, s, int(*repairs), *inSteps)
		})
	}
	return cmd
}

func (o *output) explainOne(ctx context.Context, entry format.Entry, s setup, repairs int, inSteps bool) error {
	var refuted func(explain.Steps)
	var printErr error
	if inSteps {
		o.steps = []explain.StepRecord{}
		refuted = func(steps explain.Steps) { printErr = o.showRefutation(entry, steps) }
	}
	x, err := explain.InSteps(ctx, entry.Puzzle, s.options[entry.Puzzle.Kind()], repairs, refuted)
	if printErr != nil {
		return printErr
	}
	r := s.record(entry.Name, entry.Puzzle)
	r.SetResult(x.Result, err)
	if err != nil {
		return o.failed(entry, r, err)
	}
	switch {
	case x.Status == solver.Solved:
		defer o.noteSolvable(entry)
		return o.result(entry, x.Solution, r)
	case x.Status == solver.Unknown:
		defer o.noteUnsolved(entry, solver.Result{Status: x.Status, Reason: x.Reason})
		return o.result(entry, nil, r)
	case o.format() == "json":
		return o.print(string(record.Line(x.Record(o.withOrigin(r), entry))))
	case o.format() == "answer" && len(x.Steps) > 0:
		return o.print(x.Text(entry.Puzzle))
	case o.format() == "answer":
		return o.printf("%s: %s", entry.Name, x.Text(entry.Puzzle))
	}
	if err := o.drawConflict(entry, x); err != nil || len(x.Repairs) == 0 {
		return err
	}
	first := x.Repairs[0]
	title := "The solution if you " + first.String()
	return o.picture(draw.Picture{Title: title, Puzzle: first.Puzzle, Solution: first.Solution, Axes: true})
}

func (o *output) showRefutation(entry format.Entry, steps explain.Steps) error {
	switch {
	case len(steps) == 0:
		o.say("%s: found no short refutation; looking for a reason, a conflict and repairs instead", entry.Name)
	case o.format() != "json":
		return o.showSteps(entry, steps)
	}
	return nil
}

func (o *output) drawConflict(entry format.Entry, x explain.Explanation) error {
	conflict := draw.Picture{Title: entry.Name, Puzzle: entry.Puzzle, Marked: x.Conflict, Axes: true}
	switch {
	case o.format() == "svg":
		conflict.Title += ": " + x.Reason
		conflict.Notes = x.Notes()
		return o.picture(conflict)
	case len(x.Steps) > 0:
		return o.printf("%s\n", x.Text(entry.Puzzle))
	}
	if err := o.picture(conflict); err != nil {
		return err
	}
	return o.printf("\n%s\n", x.Text(entry.Puzzle))
}
