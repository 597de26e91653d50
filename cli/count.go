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
	"pipscp/puzzle/format"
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
		entries, err := out.readAll(cmd.Context(), paths, *from, false)
		if err != nil {
			return err
		}
		return out.run(cmd.Context(), flags, entries, func(ctx context.Context, entry format.Entry, s setup) error {
			return out.countOne(ctx, entry, s, *by, *upTo)
		})
	}
	return cmd
}

func (o *output) countOne(ctx context.Context, entry format.Entry, s setup, by string, upTo uint64) error {
	options := solver.CountOptions{Options: s.options[entry.Puzzle.Kind()], ByGrids: by == "grids", UpTo: upTo}
	tally, err := solver.Count(ctx, entry.Puzzle, options)
	r := s.record(entry.Name, entry.Puzzle)
	r.SetTally(tally, by, err)
	if err != nil {
		return o.failed(entry, r, err)
	}
	text := tally.Count.String()
	if !tally.Complete {
		text = "at least " + text
	}
	if !tally.Complete && tally.Reason != "" {
		o.raise(exitUndecided)
		defer o.say("%s: the count is a lower bound: %s", entry.Name, tally.Reason)
	}
	var differences []puzzle.Cell
	if upTo > 0 && tally.Second != nil {
		differences = draw.Differences(entry.Puzzle, tally.Solution, tally.Second)
	}
	for _, c := range differences {
		r.Differences = append(r.Differences, [2]int{c.X, c.Y})
	}
	switch o.format() {
	case "json":
		return o.result(entry, nil, r)
	case "answer":
		if differences != nil {
			defer o.say("%s: two solutions differ at %s", entry.Name, strings.Trim(fmt.Sprint(differences), "[]"))
		}
		if o.several || entry.Several {
			return o.printf("%s: %s\n", entry.Name, text)
		}
		return o.printf("%s\n", text)
	}
	if text == "1" || text == "at least 1" {
		by = strings.TrimSuffix(by, "s")
	}
	title := fmt.Sprintf("%s: %s %s", entry.Name, text, by)
	if differences == nil && o.format() == "board" {
		return o.printf("%s\n", title)
	}
	first := draw.Picture{Title: title, Puzzle: entry.Puzzle, Solution: tally.Solution, Pointed: differences}
	if err := o.picture(first); err != nil || differences == nil {
		return err
	}
	first.Title, first.Solution = "another, which differs in the marked cells", tally.Second
	return o.picture(first)
}
