package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"pipscp/internal/study/batch"
	"pipscp/internal/study/compare"
	"pipscp/internal/study/report"
	"pipscp/internal/study/worker"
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
	certificates := cmd.Flags().String("certify", "",
		"after the timed runs, prove and check each infeasible puzzle, into a folder under `DIR`")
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
		b := batch.Batch{Jobs: jobs, OneLimit: true, Shard: run.shard, Output: filepath.Join(*dir, "results.jsonl")}
		if err := a.foresee(cmd.Context(), paths, run, b, contenders, *options); err != nil {
			return err
		}
		certifier, err := newCertifier(*certificates, flags, run)
		if err != nil {
			return err
		}
		ctx := untilSignal(cmd.Context())
		b.Solvers, err = compare.Solvers(ctx, contenders, int(*repeats))
		if err != nil {
			return cmp.Or(context.Cause(ctx), error(failure{err}))
		}
		puzzles := compare.Puzzles{}
		b.Met = puzzles.Add
		if certifier != nil {
			b.Taken = certifier.Add
		}
		summary, err := a.runBatch(ctx, paths, run, b)
		if err == nil && certifier != nil {
			err = a.certifyStudy(ctx, certifier, b)
		}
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

// foresee refuses a --measure or --by that the report would refuse after the runs.
func (a *app) foresee(
	ctx context.Context, paths []string, run *runFlags, b batch.Batch, field []compare.Contender, options report.Options,
) (err error) {
	if options.By == nil && options.Measure == "wall" { // listing the files can take a while
		return nil
	}
	b.Input, err = batch.List(ctx, paths, *run.from)
	if err != nil {
		return err
	}
	notice, err := compare.Foresee(b, field, options)
	if notice != "" {
		a.say("%s", notice)
	}
	return err
}

// newCertifier returns nil if no certificates are wanted. It finds what is amiss before any long run.
func newCertifier(dir string, flags *settingFlags, run *runFlags) (*compare.Certifier, error) {
	if dir == "" {
		return nil, nil
	}
	settings, err := flags.load()
	if err != nil {
		return nil, err
	}
	if settings.LimitsWorkOnly() {
		return nil, errors.New("--certify: a proof cannot keep to a work limit; give a --time-limit too")
	}
	return compare.NewCertifier(dir, settings, run.retry), os.MkdirAll(dir, 0o777)
}

func (a *app) certifyStudy(ctx context.Context, certifier *compare.Certifier, b batch.Batch) error {
	proofs, err := certifier.Run(ctx, b.Output, b.Jobs, a.stderr)
	switch {
	case err != nil && ctx.Err() != nil:
		return fmt.Errorf("%w; the same command again goes on with the proofs", context.Cause(ctx))
	case errors.Is(err, worker.ErrNoWorker):
		return failure{err}
	case err != nil:
		return err
	}
	a.say("impossible puzzles with a certificate: %d", proofs.Certified)
	if proofs.Uncertified > 0 {
		a.raise(exitUndecided)
		a.say("puzzles called infeasible that have none: %d; their records say why, "+
			"and --retry takes them again, for instance with a longer --time-limit", proofs.Uncertified)
	}
	return nil
}
