package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	"pipscp/internal/config"
	"pipscp/internal/draw"
	"pipscp/model"
	"pipscp/proof"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

func (a *app) convert() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert FILE --to FORMAT",
		Short: "Write a puzzle in another format, as a picture or as a model",
		Long: `Write a puzzle to standard output in another format of its kind, as a picture of the
bare board (board, svg), or as a model for other solvers (cpsat, cpsat-binary, opb).
opb-numbered is opb with the variables x1, x2 and so on, which some solvers insist on.
The time limit for a model is a minute, unless a flag or setting gives another.`,
		Example: `  pipscp convert today.json#hard --to codingame
  pipscp convert day.txt --to cpsat --model boolean > model.pb.txt`,
		Args: arguments(1, 1),
	}
	flags, from := addSettingFlags(cmd, "model", "time-limit"), fromFlag(cmd)
	to := choiceFlag(cmd, "to", "", "what to write", append(format.Names(), "board", "svg", "cpsat", "cpsat-binary", "opb", "opb-numbered")...)
	cobra.CheckErr(cmd.MarkFlagRequired("to"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		flags.sources.Usual = config.Values{"time_limit": "1m"}
		s, err := a.setUp(flags)
		if err != nil {
			return err
		}
		switch *to {
		case "board", "svg":
			out := &output{app: a, chosen: to}
			return out.each(a.read(args, *from, false), s, func(entry format.Entry) error {
				picture := draw.Picture{Puzzle: entry.Puzzle}
				if entry.Several {
					picture.Title = entry.Name
				}
				return out.picture(picture)
			})
		case "cpsat", "cpsat-binary", "opb", "opb-numbered":
			entry, err := a.readOne(args[0], *from)
			if err != nil {
				return err
			}
			return a.printModel(cmd.Context(), entry, s.options[entry.Puzzle.Kind()], *to)
		}
		return a.rewrite(args, *from, *to)
	}
	return cmd
}

func (a *app) rewrite(paths []string, from, to string) error {
	writer, err := format.NewWriter(a.stdout, to)
	if err != nil {
		return err
	}
	for entry := range a.read(paths, from, false) {
		if entry.Err != nil {
			a.complain(entry.Err)
		} else if err := writer.Write(entry.Puzzle); err != nil {
			a.complain(fmt.Errorf("%s: %w", entry.Name, err))
		}
	}
	return writer.Close()
}

func (a *app) printModel(ctx context.Context, entry format.Entry, options solver.Options, form string) error {
	if options.TimeLimit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, options.TimeLimit)
		defer cancel()
	}
	text, err := modelText(ctx, entry.Puzzle, options.ModelOptions(), form)
	if errors.Is(err, context.DeadlineExceeded) {
		a.raise(exitUndecided)
		err = fmt.Errorf("the model was not built within %v; try a longer --time-limit", options.TimeLimit)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", entry.Name, err)
	}
	return a.print(string(text))
}

func modelText(ctx context.Context, p puzzle.Puzzle, options model.Options, form string) ([]byte, error) {
	marshal := proto.Marshal
	switch form {
	case "opb", "opb-numbered":
		return proof.ModelWith(ctx, p, proof.ModelOptions{Numbered: form != "opb", MemoryLimit: options.MemoryLimit})
	case "cpsat":
		marshal = prototext.MarshalOptions{Multiline: true}.Marshal
	}
	options.Names = true
	m, err := model.Build(ctx, p, options)
	if err != nil {
		return nil, err
	}
	message, err := m.Proto()
	if err != nil {
		return nil, err
	}
	return marshal(message)
}
