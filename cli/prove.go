package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"pipscp/internal/store/record"
	"pipscp/internal/task/certify"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

func (a *app) prove() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prove FILE -o DIR",
		Short: "Write a certificate that a puzzle has no solution, or exactly N",
		Long: `Write a certificate that a puzzle has no solution: DIR/model.opb, its rules as 0/1
constraints, and DIR/proof.pbp, a proof that "pipscp check" and VeriPB can replay. If the
puzzle has a solution, print that and exit 1.

With --solutions N, certify that it has exactly N placements: DIR/solutions.list has them,
and the model excludes them. If the count is another, exit 1, and print a further solution
if there is one.`,
		Example: `  pipscp prove draft.txt -o certificate/ --time-limit 1m
  pipscp prove draft.txt -o unique/ --solutions 1`,
		Args: arguments(1, 1),
	}
	flags, from, out := addSettingFlags(cmd, "time-limit", "seed"), fromFlag(cmd), a.newOutput(cmd)
	dir := outputFlag(cmd, "the folder `DIR` for the certificate")
	solutions := solutionsFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		n, err := solutions()
		if err != nil {
			return err
		}
		entries := a.readSingle(args[0], *from)
		return out.run(cmd.Context(), flags, entries, func(ctx context.Context, entry format.Entry, s setup) error {
			return out.proveOne(ctx, entry, s, *dir, n)
		})
	}
	return cmd
}

// solutionsFlag adds --solutions, and returns what reads it.
func solutionsFlag(cmd *cobra.Command) func() (int, error) {
	usage := fmt.Sprintf("the puzzle has exactly `N` placements, up to %d (default 0)", certify.MostSolutions)
	typed := cmd.Flags().String("solutions", "", usage)
	return func() (int, error) {
		if !cmd.Flags().Changed("solutions") {
			return 0, nil
		}
		n, err := strconv.Atoi(*typed)
		if err != nil || n < 0 || n > certify.MostSolutions {
			return 0, fmt.Errorf("--solutions must be a whole number from 0 to %d, not %q", certify.MostSolutions, *typed)
		}
		return n, nil
	}
}

// countInWords completes "it has".
func countInWords(n int) string {
	switch n {
	case 0:
		return "no solution"
	case 1:
		return "exactly 1 solution"
	}
	return fmt.Sprintf("exactly %d solutions", n)
}

func (o *output) proveOne(ctx context.Context, entry format.Entry, s setup, dir string, n int) error {
	r, start := s.record(entry.Name, entry.Puzzle), time.Now()
	options := s.options[entry.Puzzle.Kind()]
	found, err := certify.WriteCount(ctx, entry.Puzzle, dir, n, options)
	result := solver.Result{Status: solver.Infeasible, Elapsed: time.Since(start)}
	var solution puzzle.Solution
	if len(found) > 0 {
		solution = found[len(found)-1]
		result.Status = solver.Solved
	}
	r.Solver = "prover"
	switch _, ofOutput := errors.AsType[*fs.PathError](err); {
	case errors.Is(err, certify.ErrOtherCount):
		defer o.noteOtherCount(entry, len(found), n)
	case errors.Is(err, context.DeadlineExceeded):
		solution = nil
		result.Status, result.Limit, result.Reason = solver.Unknown, solver.TimeLimit, record.TimedOut(options.TimeLimit)
		defer o.noteUnsolved(entry, result)
	case ofOutput:
		return o.fault(r, fmt.Errorf("cannot write the certificate: %w", err))
	case err != nil:
		return o.failed(entry, r, err)
	default:
		r.Certificate = &record.Certificate{Checked: true, Path: dir, Seconds: result.Elapsed.Seconds()}
		if record.IsStream(entry.Name) { // check will need the puzzle
			r.Puzzle = format.AnyText(entry.Puzzle, format.Usual(entry.Puzzle.Kind()))
		}
	}
	if result.Status == solver.Infeasible {
		result.Reason = cmp.Or(entry.Puzzle.Obstacle(), "a checked certificate proves it")
		if r.Certificate == nil {
			result.Reason = cmp.Or(entry.Puzzle.Obstacle(), "the search rules out every placement")
		}
	}
	result.Solution = solution
	r.SetResult(result, nil)
	if n > 0 {
		complete := result.Status != solver.Unknown && len(found) <= n
		r.Count, r.Complete, r.By = big.NewInt(int64(len(found))), &complete, "placements"
	}
	if o.format() == "answer" || o.format() == "board" {
		if r.Certificate != nil {
			return o.printf("%s: proved to have %s; the checked certificate is in %s\n", entry.Name, countInWords(n), dir)
		}
		if solution != nil && len(found) < n {
			return nil // a solution here would pass for a further one
		}
	}
	return o.result(entry, solution, r)
}

func (a *app) noteOtherCount(entry format.Entry, found, n int) {
	a.raise(exitNo)
	switch {
	case n == 0:
		a.noteSolvable(entry)
	case found > n:
		a.say("%s has more solutions than %d; this is a further one", entry.Name, n)
	default:
		a.say("%s has %s, not %d", entry.Name, countInWords(found), n)
	}
}

func (a *app) noteSolvable(entry format.Entry) {
	a.raise(exitNo)
	a.say("%s has a solution", entry.Name)
}
