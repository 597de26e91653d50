package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"pipscp/internal/store/record"
	"pipscp/internal/task/hint"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

func (a *app) hint() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hint FILE [POSITION]",
		Short: "Give the next move from a position, or the fewest moves to take back",
		Long: `Give the next move from a position, with the steps that lead to it. If the position cannot
be completed, name the fewest moves to take back, and exit 1.

POSITION is a file with the moves so far, or - for standard input. It is an answer with
moves left out or, for Magnets, with ? on the open cells. Without it the board is empty,
but a save file of Tatham's game brings its own moves.`,
		Example: `  pipscp hint today.json#hard
  pipscp hint today.json#hard laid.txt
  pipscp hint game.sav --format svg > hint.svg`,
		Args: arguments(1, 2),
	}
	flags, from, out := addSettingFlags(cmd, "model", "time-limit", "seed"), fromFlag(cmd), a.newOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 2 && args[0] == stdinName && args[1] == stdinName {
			return errors.New("FILE and POSITION cannot both be standard input; put one of them into a file")
		}
		return out.run(cmd.Context(), flags, a.readSingle(args[0], *from),
			func(ctx context.Context, entry format.Entry, s setup) error {
				position, err := a.readPosition(entry, args[1:])
				if err != nil {
					return out.fault(s.record(entry.Name, entry.Puzzle), err)
				}
				return out.hintOne(ctx, entry, position, s)
			})
	}
	return cmd
}

// readPosition reads the file that the user named, if any, and else takes the puzzle's own moves.
func (a *app) readPosition(entry format.Entry, paths []string) ([]puzzle.Move, error) {
	if len(paths) == 0 {
		return entry.Position()
	}
	input, err := a.openAnswers(paths[0])
	if err != nil {
		return nil, err
	}
	defer input.Close()
	return format.ReadPosition(input, paths[0], entry.Puzzle)
}

func (o *output) hintOne(ctx context.Context, entry format.Entry, position []puzzle.Move, s setup) error {
	h, err := hint.For(ctx, entry.Puzzle, position, s.options[entry.Puzzle.Kind()])
	r := s.record(entry.Name, entry.Puzzle)
	r.Solver = string(solver.CPSAT)
	r.SetResult(h.Result, err)
	switch {
	case err != nil:
		return o.failed(entry, r, err)
	case h.Status == solver.Unknown:
		defer o.noteUnsolved(entry, h.Result)
		return o.result(entry, nil, r)
	case h.Status == solver.Infeasible:
		o.raise(exitNo)
	}
	if o.format() == "json" {
		return o.print(string(record.Line(h.Record(r))))
	}
	if err := o.showSteps(entry, position, h.Steps); err != nil {
		return err
	}
	if o.format() == "answer" {
		return o.print(strings.Join(h.Advice(), "\n") + "\n" + h.Lines())
	}
	if err := o.picture(h.Picture()); err != nil || o.format() == "svg" {
		return err
	}
	return o.print(h.Lines())
}
