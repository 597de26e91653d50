package main

import (
	"errors"
	"os"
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
  pipscp batch puzzles/ -o results.jsonl --retry --time-limit 10m --certify proofs/
  pipscp batch puzzles/ -o part-2.csv --shard 2/8`,
	}
	flags, run := addSolveFlags(cmd), addRunFlags(cmd, 0).resumable()
	output := outputFlag(cmd, "the result `FILE`, or - for standard output")
	form := choiceFlag(cmd, "format", "", "the records' format; csv if FILE ends so, else json", "json", "jsonl", "csv")
	certificates := cmd.Flags().String("certify", "",
		"prove and check each infeasible puzzle, into a folder under `DIR`; --retry also checks those that are there")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		settings, err := flags.load()
		if err != nil {
			return err
		}
		if *certificates != "" && settings.LimitsWorkOnly() {
			return errors.New("--certify: a proof cannot keep to a work limit; give a --time-limit too")
		}
		jobs, err := a.prepare(run, &settings)
		if err != nil {
			return err
		}
		if *certificates != "" {
			if err := os.MkdirAll(*certificates, 0o777); err != nil {
				return err
			}
		}
		summary, err := a.runBatch(untilSignal(cmd.Context()), paths, run, batch.Batch{
			Solvers: []*worker.Solver{worker.NewSolver(worker.Spec{Certify: *certificates}, settings)},
			Jobs:    jobs, Output: *output,
			CSV: *form == "csv" || *form == "" && strings.EqualFold(filepath.Ext(*output), ".csv"),
		})
		if summary.Unknown()+summary.Uncertified > 0 {
			a.raise(exitUndecided)
		}
		if err == nil && summary.Unknown()+summary.Failed()+summary.Uncertified > 0 {
			a.say("--retry takes the undecided and failed ones again, for instance with a longer " +
				"--time-limit or --work-limit")
		}
		return err
	}
	return cmd
}
