package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/sys/display"
	"pipscp/internal/task/draw"
	"pipscp/internal/task/explain"
	"pipscp/puzzle/format"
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
		entries, err := out.readAll(cmd.Context(), paths, *from, false)
		if err != nil {
			return err
		}
		return out.run(cmd.Context(), flags, entries, func(ctx context.Context, entry format.Entry, s setup) error {
			if *unique {
				return out.makeUnique(ctx, entry, s, int(*repairs))
			}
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
		return o.showSteps(entry, nil, steps)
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

func (o *output) makeUnique(ctx context.Context, entry format.Entry, s setup, repairs int) error {
	d, err := explain.Unique(ctx, entry, s.options[entry.Puzzle.Kind()], repairs)
	r := s.record(entry.Name, entry.Puzzle)
	r.SetTally(d.Tally, "placements", err)
	switch {
	case err != nil:
		return o.failed(entry, r, err)
	case d.Status == solver.Infeasible:
		defer o.say("%s: explain without --unique says how to give it a solution", entry.Name)
	case d.Hopeless:
		o.raise(exitNo)
	case d.Status == solver.Solved && d.Undecided():
		o.raise(exitUndecided)
		defer o.say("%s: undecided; a longer --time-limit may help", entry.Name)
	}
	defer o.noteUnsolved(entry, d.Result)
	switch {
	case o.format() == "json":
		return o.print(string(record.Line(d.Record(o.withOrigin(r), entry))))
	case d.Status != solver.Solved:
		return o.result(entry, nil, r)
	case o.format() == "answer":
		return o.printf("%s: %s\n", display.Printable(entry.Name), strings.Join(d.Lines(entry.Puzzle), "\n"))
	}
	for _, picture := range d.Pictures(entry.Name, entry.Puzzle) {
		if err := o.picture(picture); err != nil {
			return err
		}
	}
	return nil
}
