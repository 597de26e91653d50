package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"pipscp/internal/task/export"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

func (a *app) verify() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify PUZZLE ANSWER",
		Short: "Check an answer against the rules, and name each that it breaks",
		Long: `Check an answer against the rules, and name each that it breaks. ANSWER is what solve
prints, as an answer or as JSON, or what a general solver prints for a model from convert;
- is standard input. Give the --model and --set that convert had.
Cells are (column,row), from 0.`,
		Example: "  pipscp solve day.txt | pipscp verify day.txt -",
		Args:    arguments(2, 2),
	}
	from := fromFlag(cmd)
	of := choiceFlag(cmd, "of", "", "the model that ANSWER is for; needed only for CP-SAT's response", export.Names()...)
	flags := addSettingFlags(cmd, "model")
	encoding := encodingFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		_, byKind, err := a.setUp(flags)
		if err != nil {
			return err
		}
		input, err := a.openAnswers(args[1])
		if err != nil {
			return err
		}
		defer input.Close()
		text, err := io.ReadAll(io.LimitReader(input, export.MaxOutput))
		if err != nil {
			return err
		}
		name := cmp.Or(*of, export.Recognise(text))
		if *of == "" && name != "opb" && cmd.Flags().Changed("encoding") {
			a.say("--encoding is ignored: %s is not from a SAT or pseudo-Boolean solver", args[1])
		}
		if name != "" {
			entry, err := a.readOne(args[0], *from)
			if err != nil {
				return err
			}
			options := byKind[entry.Puzzle.Kind()].ModelOptions()
			likeliest := export.EncodingOf(cmd.Context(), entry.Puzzle, options, text, export.Encoding(*encoding))
			form := export.Named(name, likeliest)
			return a.verifyOutput(cmd.Context(), entry, form, options, args[1], text)
		}
		answers, err := format.ReadAnswers(io.MultiReader(bytes.NewReader(text), input), args[1])
		if err != nil {
			return err
		}
		place := 0
		for entry := range a.read(args[:1], *from) {
			if entry.Err != nil {
				a.complain(entry.Err)
				continue
			}
			place++
			if !entry.Several {
				place = entry.Number
			}
			solution, err := answers.For(entry, place)
			if err := a.verifyOne(entry, solution, err); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

func (a *app) openAnswers(path string) (io.ReadCloser, error) {
	if path == stdinName {
		return io.NopCloser(a.stdin), nil
	}
	return os.Open(path)
}

// verifyOutput checks what a general solver printed for the model of a puzzle.
func (a *app) verifyOutput(
	ctx context.Context, entry format.Entry, form export.Format, options model.Options, name string, output []byte,
) error {
	answer, err := form.Read(ctx, entry.Puzzle, options, output)
	if err == nil && answer.Status != solver.Solved {
		err = fmt.Errorf("the solver says %s, so there is no solution to check", answer.Status)
	}
	if err == nil && matches(encodedFormats, form.Name) && entry.Puzzle.Verify(answer.Solution) != nil {
		a.say("the values solve neither encoding; the faults are right only with the --encoding and --set that convert had")
	}
	if _, broken := errors.AsType[puzzle.Violations](err); err != nil && !broken {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return a.verifyOne(entry, answer.Solution, err)
}

// verifyOne gives the verdict on a solution, or reports the error that reading it gave.
func (a *app) verifyOne(entry format.Entry, solution puzzle.Solution, err error) error {
	if err == nil {
		err = entry.Puzzle.Verify(solution)
	}
	if broken, ok := errors.AsType[puzzle.Violations](err); ok {
		a.raise(exitNo)
		return a.printf("%s: rejected\n%v\n", entry.Name, broken)
	}
	if err != nil {
		a.complain(err)
		return nil
	}
	return a.printf("%s: valid\n", entry.Name)
}
