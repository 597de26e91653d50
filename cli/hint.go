package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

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
		return out.run(cmd.Context(), flags, a.readSingle(args[0], *from), func(ctx context.Context, t *task) error {
			position, err := a.readPosition(t.entry, args[1:])
			if err != nil {
				return t.fault(err)
			}
			return t.hintOne(ctx, position)
		})
	}
	return cmd
}

// readPosition reads the file that the user named. Without one, it takes the moves that came with the puzzle.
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

func (t *task) hintOne(ctx context.Context, position []puzzle.Move) error {
	h, err := hint.For(ctx, t.entry.Puzzle, position, t.options)
	t.record.Solver = string(solver.CPSAT)
	t.record.SetResult(h.Result, err)
	switch {
	case err != nil:
		return t.failed(err)
	case h.Status == solver.Unknown:
		defer t.noteUnsolved(h.Result)
		return t.show(nil)
	case h.Status == solver.Infeasible:
		t.raise(exitNo)
	}
	if t.format() == "json" {
		return t.printJSON(h.Record(t.record))
	}
	if err := t.showSteps(position, h.Steps); err != nil {
		return err
	}
	if t.format() == "answer" {
		return t.print(strings.Join(h.Advice(), "\n") + "\n" + h.Lines())
	}
	if err := t.picture(h.Picture()); err != nil || t.format() == "svg" {
		return err
	}
	return t.print(h.Lines())
}
