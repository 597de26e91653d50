package main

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
  pipscp explain typed.txt --format svg > conflict.svg`,
		Args: arguments(1, 0),
	}
	flags, from, out := addSolveFlags(cmd), fromFlag(cmd), a.newOutput(cmd)
	repairs := cmd.Flags().Uint16("repairs", explain.UsualRepairs, "list up to `N` repairs")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		flags.sources.Usual = config.Values{"engine": "portfolio"}
		entries, err := out.readAll(cmd.Context(), paths, *from)
		if err != nil {
			return err
		}
		return out.run(flags, entries, func(entry format.Entry, s setup) error {
			return out.explainOne(cmd.Context(), entry, s, int(*repairs))
		})
	}
	return cmd
}

func (o *output) explainOne(ctx context.Context, entry format.Entry, s setup, repairs int) error {
	x, err := explain.Explain(ctx, entry.Puzzle, s.options[entry.Puzzle.Kind()], repairs)
	if x.Status == solver.Infeasible {
		x.Reason = whyInfeasible(entry, x.Reason)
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
		defer o.noteUnsolved(entry, x.Status, x.Reason)
		return o.result(entry, nil, r)
	case o.format() == "json":
		return o.print(string(record.Line(x.Record(o.withOrigin(r), entry))))
	case o.format() == "answer":
		return o.printf("%s: %s", entry.Name, x.Text(entry.Puzzle))
	}
	conflict := draw.Picture{Title: entry.Name + ": " + x.Reason, Puzzle: entry.Puzzle, Marked: x.Conflict, Axes: true}
	if o.format() == "board" {
		conflict.Title = entry.Name
	}
	if err = o.picture(conflict); err == nil && o.format() == "board" {
		err = o.printf("\n%s\n", x.Text(entry.Puzzle))
	}
	if err != nil || len(x.Repairs) == 0 {
		return err
	}
	first := x.Repairs[0]
	title := "The solution if you " + first.String()
	return o.picture(draw.Picture{Title: title, Puzzle: first.Puzzle, Solution: first.Solution, Axes: true})
}
