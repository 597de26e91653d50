package cli

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"pipscp/internal/store/origin"
	"pipscp/internal/store/record"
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
papers in DIR/report-files. The same command again skips what is done. The report holds
the solvers and seeds that the command names, on the puzzles as they are under PATH now.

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
		contenders, jobs, err := a.contenders(field, flags, run)
		if err != nil {
			return err
		}
		input, err := a.list(cmd.Context(), paths, *run.from)
		if err != nil {
			return err
		}
		options.Order = compare.Names(contenders)
		if err := foresee(input, contenders, *options); err != nil {
			return err
		}
		ctx := untilSignal(cmd.Context())
		solvers, err := compare.Solvers(ctx, contenders, int(*repeats))
		if err != nil {
			return cmp.Or(context.Cause(ctx), error(failure{err}))
		}
		return a.study(ctx, run, *options, batch.Batch{
			Input: input, Solvers: solvers, Jobs: jobs, ProveLast: true, Output: filepath.Join(*dir, "results.jsonl"),
		})
	}
	return cmd
}

// foresee refuses the options that the report would refuse after the runs.
func foresee(input *batch.Input, contenders []compare.Contender, options report.Options) error {
	var parameters map[string]bool
	if options.By != nil || options.Where != nil {
		parameters = origin.ParameterNames(input.Paths())
	}
	return cmp.Or(options.Foresee(parameters), compare.CheckMeasure(options.Measure, contenders))
}

// study runs a batch, and reports on its runs alone. The result file may hold others.
func (a *app) study(ctx context.Context, run *runFlags, options report.Options, b batch.Batch) error {
	puzzles := map[record.Key]bool{}
	b.Met = func(puzzle record.Key) { puzzles[puzzle] = true }
	summary, err := a.runBatch(ctx, run, b)
	if err != nil {
		return err
	}
	options.Wanted = func(r *record.Record) bool { return puzzles[r.PuzzleKey()] && b.Serves(r) }
	options.Limits = b.Limits()
	r, err := report.Load([]string{b.Output}, options)
	if errors.Is(err, report.ErrNoRecord) && run.shard.String() != "" {
		return nil // a small share may have no puzzle
	} else if err != nil {
		return err
	}
	r.Command = display.ThisCommand()
	if len(r.Wrongs())+summary.Failed() > 0 {
		a.raise(exitFailed)
		defer a.say("--retry takes the wrong and failed runs again")
	}
	return a.publish(r, filepath.Join(filepath.Dir(b.Output), "report.html"))
}
