package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pipscp/internal/store/config"
	"pipscp/internal/task/draw"
	"pipscp/puzzle"
	"pipscp/solver"
)

func (a *app) count() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count PATH...",
		Short: "Count solutions exactly, or ask whether there is only one",
		Long: `Count solutions exactly. Two solutions are one placement if they cover the same pairs of
cells with the same pips, and one grid if every cell shows the same. A count that was cut
short is a lower bound, and is printed as "at least N". The engine is the search, unless
a flag or setting names another.`,
		Example: `  pipscp count today.json --by grids
  pipscp count drafts/ --up-to 2`,
	}
	flags, from, out := addSolveFlags(cmd).withLog(), fromFlag(cmd), a.newOutput(cmd)
	by := choiceFlag(cmd, "by", "placements", "what to count", "placements", "grids")
	upTo := cmd.Flags().Uint64("up-to", 0, "stop at `N` solutions; 2 asks whether it is unique")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if cmd.Flags().Changed("up-to") && *upTo == 0 {
			return errors.New("--up-to must be 1 or more")
		}
		flags.sources.Usual = config.Values{"engine": "search"}
		return out.runAll(cmd.Context(), flags, paths, *from, func(ctx context.Context, t *task) error {
			return t.countOne(ctx, *by, *upTo)
		})
	}
	return cmd
}

func (t *task) countOne(ctx context.Context, by string, upTo uint64) error {
	options := solver.CountOptions{Options: t.options, ByGrids: by == "grids", UpTo: upTo}
	tally, err := solver.Count(ctx, t.entry.Puzzle, options)
	t.record.SetTally(tally, by, err)
	if err != nil {
		return t.failed(err)
	}
	text := tally.Count.String()
	if !tally.Complete {
		text = "at least " + text
	}
	if !tally.Complete && tally.Reason != "" {
		t.raise(exitUndecided)
		defer t.note("the count is a lower bound: %s", tally.Reason)
	}
	var differences []puzzle.Cell
	if upTo > 0 && tally.Second != nil {
		differences = draw.Differences(t.entry.Puzzle, tally.Solution, tally.Second)
	}
	for _, c := range differences {
		t.record.Differences = append(t.record.Differences, [2]int{c.X, c.Y})
	}
	switch t.format() {
	case "json":
		return t.show(nil)
	case "answer":
		if differences != nil {
			defer t.note("two solutions differ at %s", strings.Trim(fmt.Sprint(differences), "[]"))
		}
		if t.headed() {
			return t.printf("%s: %s\n", t.entry.Name, text)
		}
		return t.printf("%s\n", text)
	}
	if text == "1" || text == "at least 1" {
		by = strings.TrimSuffix(by, "s")
	}
	title := fmt.Sprintf("%s: %s %s", t.entry.Name, text, by)
	if differences == nil && t.format() == "board" {
		return t.printf("%s\n", title)
	}
	first := draw.Picture{Title: title, Puzzle: t.entry.Puzzle, Solution: tally.Solution, Pointed: differences}
	if err := t.picture(first); err != nil || differences == nil {
		return err
	}
	first.Title, first.Solution = "another, which differs in the marked cells", tally.Second
	return t.picture(first)
}
