package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	"pipscp/internal/draw"
	"pipscp/model"
	"pipscp/puzzle/format"
)

func (a *app) convert() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert FILE --to FORMAT",
		Short: "Write a puzzle in another format, as a picture or as a model",
		Long: `Write a puzzle to standard output in another format of its kind, as a picture of the
bare board (board, svg), or as a model for other solvers (cpsat, cpsat-binary).`,
		Example: `  pipscp convert today.json#hard --to codingame
  pipscp convert day.txt --to cpsat --model boolean > model.pb.txt`,
		Args: arguments(1, 1),
	}
	flags, from := addSettingFlags(cmd, "model"), fromFlag(cmd)
	to := choiceFlag(cmd, "to", "", "what to write", append(format.Names(), "board", "svg", "cpsat", "cpsat-binary")...)
	cobra.CheckErr(cmd.MarkFlagRequired("to"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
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
		case "cpsat", "cpsat-binary":
			entry, err := a.readOne(args[0], *from)
			if err != nil {
				return err
			}
			return a.writeModel(cmd.Context(), entry, s.options[entry.Puzzle.Kind()].ModelOptions(), *to == "cpsat")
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

func (a *app) writeModel(ctx context.Context, entry format.Entry, options model.Options, asText bool) error {
	options.Names = true
	m, err := model.Build(ctx, entry.Puzzle, options)
	if err != nil {
		return fmt.Errorf("%s: %w", entry.Name, err)
	}
	marshal := proto.Marshal
	if asText {
		marshal = prototext.MarshalOptions{Multiline: true}.Marshal
	}
	message, err := m.Proto()
	data, marshalErr := marshal(message)
	if err := errors.Join(err, marshalErr); err != nil {
		return failure{err}
	}
	return a.print(string(data))
}
