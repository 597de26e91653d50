package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"pipscp/internal/study/batch"
	"pipscp/internal/study/compare"
	"pipscp/internal/study/report"
	"pipscp/internal/sys/display"
)

func (a *app) compare() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare PATH... -o DIR",
		Short: "Run several solvers on the same puzzles, and report on them",
		Long: `Run several solvers on the same puzzles, with the same limits and in turns. Write their
records to DIR/results.jsonl and the report to DIR/report.html, with tables and plots for
papers in DIR/report-files. The same command again skips what is done. The report covers
the puzzles as they are under PATH now.

A solver is an engine, a profile, a settings file, or a program that the setting "solvers"
names. Speed-ups are against the first. One puzzle runs at a time, unless --jobs says more.`,
		Example: `  pipscp compare puzzles/ -o study/
  pipscp compare puzzles/ -o study/ --config solvers.yaml --solver cpsat --solver fast --solver mine`,
		Args: arguments(1, 0),
	}
	flags, run := addSettingFlags(cmd, "model", "time-limit", "work-limit", "seed"), addRunFlags(cmd, 1).resumable()
	dir := outputFlag(cmd, "the folder `DIR` for the records and the report")
	field := addFieldFlags(cmd)
	repeats := cmd.Flags().Uint8("repeats", 3, "run each puzzle with `N` seeds")
	options := a.addReportFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if *repeats == 0 {
			return errors.New("--repeats must be 1 or more")
		}
		if err := options.Check(); err != nil {
			return err
		}
		contenders, jobs, err := a.contenders(field, flags, run)
		if err != nil {
			return err
		}
		ctx := untilSignal(cmd.Context())
		b := batch.Batch{Jobs: jobs, OneLimit: true, Output: filepath.Join(*dir, "results.jsonl")}
		b.Solvers, err = compare.Solvers(ctx, contenders, int(*repeats))
		if err != nil {
			return cmp.Or(context.Cause(ctx), error(failure{err}))
		}
		puzzles := compare.Puzzles{}
		b.Met = puzzles.Add
		summary, err := a.runBatch(ctx, paths, run, b)
		if err != nil {
			return err
		}
		options.Order, options.Wanted = compare.Names(contenders), puzzles.Hold
		r, err := report.Load([]string{b.Output}, *options)
		if errors.Is(err, report.ErrEmpty) && run.shard.String() != "" {
			return nil // a small share may have no puzzle
		} else if err != nil {
			return err
		}
		r.Command = display.ThisCommand()
		if len(r.Wrongs())+summary.Failed() > 0 {
			a.raise(exitFailed)
			defer a.say("--retry takes the wrong and failed runs again; for the times of a changed program, use a new folder")
		}
		return a.publish(r, filepath.Join(*dir, "report.html"))
	}
	return cmd
}
