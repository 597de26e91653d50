package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"pipscp/internal/study/batch"
	"pipscp/internal/study/worker"
)

func (a *app) batch() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "batch PATH... -o FILE",
		Short: "Solve files and folders on all cores, into a result file that can be resumed",
		Long: `Solve files, folders and standard input (-) on all cores, and append a record for each
puzzle to FILE as it finishes. The same command again skips what is done.`,
		Example: `  pipscp batch puzzles/ -o results.jsonl
  pipscp batch puzzles/ -o results.jsonl --time-limit 10m --certify proofs/
  pipscp batch puzzles/ -o part-2.csv --shard 2/8
  pipscp batch puzzles/ -o mine.jsonl --config solvers.yaml --solver mine:decay=92`,
	}
	flags, run := addSolveFlags(cmd), addRunFlags(cmd, 0).resumable()
	solver := solverFlag(cmd)
	output := outputFlag(cmd, "the result `FILE`, or - for standard output")
	form := choiceFlag(cmd, "format", "", "the records' format; csv if FILE ends so, else json", "json", "jsonl", "csv")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		c, jobs, err := a.contender(*solver, flags, run)
		if err != nil {
			return err
		}
		input, err := a.list(cmd.Context(), paths, *run.from)
		if err != nil {
			return err
		}
		ctx := untilSignal(cmd.Context())
		spec, err := c.Spec(ctx)
		if err != nil {
			return cmp.Or(context.Cause(ctx), error(failure{err}))
		}
		summary, err := a.runBatch(ctx, run, batch.Batch{
			Solvers: []*worker.Solver{worker.NewSolver(spec, c.Settings)},
			Input:   input, Jobs: jobs, Output: *output,
			CSV: *form == "csv" || *form == "" && strings.EqualFold(filepath.Ext(*output), ".csv"),
		})
		if summary.Unknown() > 0 {
			a.raise(exitUndecided)
		}
		if err == nil && summary.Unknown() > 0 {
			a.say("with a higher --time-limit or --work-limit, the same command solves only the undecided ones")
		}
		if err == nil && summary.Failed() > 0 {
			a.say("--retry takes the failed ones again")
		}
		return err
	}
	return cmd
}
