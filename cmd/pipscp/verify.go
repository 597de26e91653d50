package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"pipscp/puzzle"
	"pipscp/puzzle/format"
)

func (a *app) verify() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify PUZZLE ANSWER",
		Short: "Check an answer against the rules, and name each that it breaks",
		Long: `Check an answer against the rules, and name each that it breaks. ANSWER is what solve
prints, as an answer or as JSON; - is standard input. Cells are (column,row), from 0.`,
		Example: "  pipscp solve day.txt | pipscp verify day.txt -",
		Args:    arguments(2, 2),
	}
	from := fromFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		answers, err := a.readAnswers(args[1])
		if err != nil {
			return err
		}
		place := 0
		for entry := range a.read(args[:1], *from, false) {
			if entry.Err != nil {
				a.complain(entry.Err)
				continue
			}
			if place++; !entry.Several {
				place = entry.Number
			}
			if err := a.verifyOne(entry, answers, place); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

func (a *app) readAnswers(path string) (*format.Answers, error) {
	if path == stdinName {
		return format.ReadAnswers(a.stdin, stdinName)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return format.ReadAnswers(file, path)
}

func (a *app) verifyOne(entry format.Entry, answers *format.Answers, place int) error {
	solution, err := answers.For(entry, place)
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
