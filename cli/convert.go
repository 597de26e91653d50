package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"pipscp/internal/store/config"
	"pipscp/internal/task/draw"
	"pipscp/internal/task/export"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

func (a *app) convert() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert FILE --to FORMAT",
		Short: "Write a puzzle in another format, as a picture or as a model",
		Long: `Write a puzzle to standard output in another format of its kind, as a picture of the
bare board (board, svg), or as a model for other solvers (cpsat, cpsat-binary, opb, cnf,
minizinc). opb-numbered is opb with the variables x1, x2 and so on, which some solvers
insist on; opb-2016 is that with the shorter header which clasp 3.3.5 needs.
"pipscp verify" reads a solver's output back.`,
		Example: `  pipscp convert today.json#hard --to codingame
  pipscp convert day.txt --to cpsat --model boolean > model.pb.txt
  pipscp convert day.txt --to cnf --encoding strong > day.cnf`,
		Args: arguments(1, 1),
	}
	flags, from := addSettingFlags(cmd, "model", "time-limit"), fromFlag(cmd)
	cmd.Flag("time-limit").Usage = "the time for building a model, such as 500ms or 2m; 0 for no limit (default 1m)"
	targets := slices.Concat(format.Names(), []string{"board", "svg"}, export.Names())
	to := choiceFlag(cmd, "to", "", "what to write", targets...)
	cobra.CheckErr(cmd.MarkFlagRequired("to"))
	encoding := encodingFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		flags.sources.Usual = config.Values{"time_limit": "1m"}
		if *to == "board" || *to == "svg" {
			out := &output{app: a, chosen: to}
			return out.run(cmd.Context(), flags, a.read(args, *from), func(_ context.Context, t *task) error {
				picture := draw.Picture{Puzzle: t.entry.Puzzle}
				if t.headed() {
					picture.Title = t.entry.Name
				}
				return t.picture(picture)
			})
		}
		_, options, err := a.setUp(flags)
		if err != nil {
			return err
		}
		if slices.Contains(export.Names(), *to) {
			entry, err := a.readOne(args[0], *from)
			if err != nil {
				return err
			}
			form := export.Named(*to, export.Encoding(*encoding))
			return a.printModel(cmd.Context(), entry, options[entry.Puzzle.Kind()], form)
		}
		return a.rewrite(args, *from, *to)
	}
	return cmd
}

func encodingFlag(cmd *cobra.Command) *string {
	return choiceFlag(cmd, "encoding", config.Plain, "the model in OPB, CNF and MiniZinc", config.Plain, config.Strong)
}

func (a *app) rewrite(paths []string, from, to string) error {
	writer, err := format.NewWriter(a.stdout, to)
	if err != nil {
		return err
	}
	for entry := range a.read(paths, from) {
		if entry.Err != nil {
			a.complain(entry.Err)
		} else if err := writer.Write(entry.Puzzle); err != nil {
			a.complain(fmt.Errorf("%s: %w", entry.Name, err))
		}
	}
	return writer.Close()
}

func (a *app) printModel(ctx context.Context, entry format.Entry, options solver.Options, form export.Format) error {
	if options.TimeLimit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, options.TimeLimit)
		defer cancel()
	}
	text, err := form.Write(ctx, entry.Puzzle, options.ModelOptions())
	if errors.Is(err, context.DeadlineExceeded) {
		a.raise(exitUndecided)
		err = fmt.Errorf("the model was not built within %v; try a longer --time-limit", options.TimeLimit)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", entry.Name, err)
	}
	return a.print(string(text))
}
