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
		return out.run(cmd.Context(), flags, a.readSingle(args[0], *from), func(ctx context.Context, t *task) error {
			return t.proveOne(ctx, *dir, n)
		})
	}
	return cmd
}

// solutionsFlag adds --solutions, and returns a function that reads its value.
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

// countInWords returns a number of solutions in words that can follow "it has".
func countInWords(n int) string {
	switch n {
	case 0:
		return "no solution"
	case 1:
		return "exactly 1 solution"
	}
	return fmt.Sprintf("exactly %d solutions", n)
}

func (t *task) proveOne(ctx context.Context, dir string, n int) error {
	start := time.Now()
	found, err := certify.WriteCount(ctx, t.entry.Puzzle, dir, n, t.options)
	result := solver.Result{Status: solver.Infeasible, Elapsed: time.Since(start)}
	if len(found) > 0 {
		result.Status, result.Solution = solver.Solved, found[len(found)-1]
	}
	t.record.Solver = "prover"
	switch _, ofOutput := errors.AsType[*fs.PathError](err); {
	case errors.Is(err, certify.ErrOtherCount):
		defer t.noteOtherCount(len(found), n)
	case errors.Is(err, context.DeadlineExceeded):
		result = record.OutOfTime(t.options.TimeLimit, result.Elapsed)
		defer t.noteUnsolved(result)
	case ofOutput:
		return t.fault(fmt.Errorf("cannot write the certificate: %w", err))
	case err != nil:
		return t.failed(err)
	default:
		t.record.Certificate = &record.Certificate{Checked: true, Path: dir, Seconds: result.Elapsed.Seconds()}
		if record.IsStream(t.entry.Name) { // check will need the puzzle
			t.record.Puzzle = format.AnyText(t.entry.Puzzle, format.Usual(t.entry.Puzzle.Kind()))
		}
	}
	if result.Status == solver.Infeasible {
		reason := "a checked certificate proves it"
		if t.record.Certificate == nil {
			reason = "the search rules out every placement"
		}
		result.Reason = cmp.Or(t.entry.Puzzle.Obstacle(), reason)
	}
	t.record.SetResult(result, nil)
	if n > 0 {
		complete := result.Status != solver.Unknown && len(found) <= n
		t.record.Count, t.record.Complete, t.record.By = big.NewInt(int64(len(found))), &complete, "placements"
	}
	if t.format() == "answer" || t.format() == "board" {
		if t.record.Certificate != nil {
			return t.printf("%s: proved to have %s; the checked certificate is in %s\n",
				t.entry.Name, countInWords(n), dir)
		}
		if result.Solution != nil && len(found) < n {
			return nil // a solution here would pass for a further one
		}
	}
	return t.show(result.Solution)
}

func (t *task) noteOtherCount(found, n int) {
	t.raise(exitNo)
	switch {
	case n == 0:
		t.noteSolvable()
	case found > n:
		t.say("%s has more solutions than %d; this is a further one", t.entry.Name, n)
	default:
		t.say("%s has %s, not %d", t.entry.Name, countInWords(found), n)
	}
}

func (t *task) noteSolvable() {
	t.raise(exitNo)
	t.say("%s has a solution", t.entry.Name)
}
