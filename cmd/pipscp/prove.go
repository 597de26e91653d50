package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/spf13/cobra"

	"pipscp/internal/store/record"
	"pipscp/internal/task/certify"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

func (a *app) prove() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prove FILE -o DIR",
		Short: "Write a certificate that a puzzle has no solution",
		Long: `Write a certificate that a puzzle has no solution: DIR/model.opb, its rules as 0/1
constraints, and DIR/proof.pbp, a proof that "pipscp check" and VeriPB can replay. If the
puzzle has a solution, print that and exit 1.`,
		Example: "  pipscp prove draft.txt -o certificate/ --time-limit 1m",
		Args:    arguments(1, 1),
	}
	flags, from, out := addSettingFlags(cmd, "time-limit", "seed"), fromFlag(cmd), a.newOutput(cmd)
	dir := outputFlag(cmd, "the folder `DIR` for the certificate")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := a.setUp(flags)
		if err != nil {
			return err
		}
		return out.each(a.readSingle(args[0], *from), s, func(entry format.Entry) error {
			return out.proveOne(cmd.Context(), entry, s, *dir)
		})
	}
	return cmd
}

func (o *output) proveOne(ctx context.Context, entry format.Entry, s setup, dir string) error {
	r, start := s.record(entry.Name, entry.Puzzle), time.Now()
	options := s.options[entry.Puzzle.Kind()]
	solution, err := certify.WriteOrSolve(ctx, entry.Puzzle, dir, options)
	result := solver.Result{Status: solver.Infeasible, Solution: solution, Elapsed: time.Since(start)}
	r.Solver = "prover"
	switch _, ofOutput := errors.AsType[*fs.PathError](err); {
	case solution != nil:
		result.Status = solver.Solved
		defer o.noteSolvable(entry)
	case errors.Is(err, context.DeadlineExceeded):
		result.Status, result.Reason = solver.Unknown, record.TimedOut(options.TimeLimit)
		defer o.noteUnsolved(entry, result.Status, result.Reason)
	case ofOutput:
		return o.fault(r, fmt.Errorf("cannot write the certificate: %w", err))
	case err != nil:
		return o.failed(entry, r, err)
	default:
		result.Reason = cmp.Or(entry.Puzzle.Obstacle(), "a checked certificate proves it")
		r.Certificate = &record.Certificate{Checked: true, Path: dir, Seconds: result.Elapsed.Seconds()}
	}
	r.SetResult(result, nil)
	if r.Certificate != nil && (o.format() == "answer" || o.format() == "board") {
		return o.printf("%s: proved to have no solution; the checked certificate is in %s\n", entry.Name, dir)
	}
	return o.result(entry, solution, r)
}

func (a *app) noteSolvable(entry format.Entry) {
	a.raise(exitNo)
	a.say("%s has a solution", entry.Name)
}
