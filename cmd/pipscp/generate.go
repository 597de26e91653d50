package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/spf13/cobra"

	"pipscp/internal/config"
	"pipscp/internal/generate"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
)

func (a *app) generate() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "generate pips|magnets -o DIR",
		Short:   "Make puzzles from a seed, one to a file",
		Example: "  pipscp generate pips -o puzzles/ --count 100 --dominoes 16 --want unique",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, args []string) error { return arguments(1, 1)(cmd, args) },
	}
	cmd.AddCommand(a.generatePips(), a.generateMagnets())
	return cmd
}

func (a *app) generatePips() *cobra.Command {
	shape := generate.Pips{Mix: generate.UsualMix}
	cmd := a.generator("pips", "--dominoes 20 --rules sum=3,equal,none --region-size 3", func(*cobra.Command, string) (generate.Shape, error) {
		return shape, nil
	})
	cmd.Flags().IntVar(&shape.Dominoes, "dominoes", 12, "the size, as `N` dominoes")
	cmd.Flags().IntVar(&shape.RegionSize, "region-size", 4, "at most `N` cells in a region")
	cmd.Flags().Var(&shape.Mix, "rules", "the kinds of rule, and their weights")
	return cmd
}

func (a *app) generateMagnets() *cobra.Command {
	var shape generate.Magnets
	var size string
	cmd := a.generator("magnets", "--size 10x9 --want unique", func(cmd *cobra.Command, want string) (generate.Shape, error) {
		match := regexp.MustCompile(`^(\d+)[xX×](\d+)$`).FindStringSubmatch(size)
		if match == nil {
			return nil, fmt.Errorf("--size is %q; write the width and the height, as in 10x9", size)
		}
		shape.Width, _ = strconv.Atoi(match[1]) // too large a number gives the largest, which is refused
		shape.Height, _ = strconv.Atoi(match[2])
		if want == generate.Unique && !cmd.Flags().Changed("clues") {
			shape.Clues = 0
		}
		return shape, nil
	})
	cmd.Flags().StringVar(&size, "size", "8x8", "the size, as `WxH`")
	cmd.Flags().Float64Var(&shape.Clues, "clues", 0.75, "the `share` of clues; a unique puzzle has as few as it can, unless this is given")
	return cmd
}

func (a *app) generator(kind, example string, shapeOf func(cmd *cobra.Command, want string) (generate.Shape, error)) *cobra.Command {
	cmd := &cobra.Command{
		Use:   kind + " -o DIR",
		Short: "Make puzzles of " + kind,
		Long: `Make puzzles from a seed, one to a file, the same on every machine. A puzzle can be wanted
  solvable    built round a solution
  unique      tightened until it has exactly one
  infeasible  a near miss that the search has refuted, with no plain reason against it
  trap        impossible for a reason of counting over the whole board
The time limit for each puzzle is a minute, unless a flag or setting gives another.`,
		Example: "  pipscp generate " + kind + " -o puzzles/ --count 100 " + example,
		Args:    cobra.NoArgs,
	}
	flags, dir := addSettingFlags(cmd, "seed", "time-limit"), outputFlag(cmd, "the folder `DIR` for the puzzles")
	count := cmd.Flags().Uint64("count", 1, "make `N` puzzles")
	want := choiceFlag(cmd, "want", generate.Solvable, "what they are", generate.Solvable, generate.Unique, generate.Infeasible, generate.Trap)
	to := choiceFlag(cmd, "to", format.Usual(kind), "their format", format.Names()...)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		flags.sources.Usual = config.Values{"time_limit": "1m"}
		s, err := a.setUp(flags)
		shape, shapeErr := shapeOf(cmd, *want)
		if err := errors.Join(err, shapeErr); err != nil {
			return err
		}
		if *count == 0 {
			return errors.New("--count must be 1 or more")
		}
		options := s.options[kind]
		for n := uint64(1); n <= *count; n++ {
			p, err := generate.Generate(cmd.Context(), generate.Request{Shape: shape, Want: *want, Seed: uint64(options.Seed), Number: n, TimeLimit: options.TimeLimit})
			if errors.Is(err, context.DeadlineExceeded) {
				a.raise(exitUndecided)
				return fmt.Errorf("puzzle %d was not made within %v; try a longer --time-limit or a smaller size", n, options.TimeLimit)
			}
			if err == nil {
				err = save(p, *to, filepath.Join(*dir, fmt.Sprintf("%v-%s-s%d-%05d", shape, *want, options.Seed, n)))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

func save(p puzzle.Puzzle, to, stem string) error {
	text, err := format.Text(p, to)
	if err != nil {
		return err
	}
	if text[0] == '{' {
		return generate.Save(stem+".json", []byte(text))
	}
	return generate.Save(stem+".txt", []byte(text))
}
