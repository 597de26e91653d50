package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/study/batch"
	"pipscp/internal/study/worker"
)

// runFlags are the flags of the verbs that solve in worker processes.
type runFlags struct {
	cmd   *cobra.Command
	from  *string
	jobs  uint
	shard batch.Shard
	retry bool
	// certify is the folder for certificates, if any are wanted.
	certify string
}

func addRunFlags(cmd *cobra.Command, jobs uint) *runFlags {
	f := &runFlags{cmd: cmd, from: fromFlag(cmd)}
	cmd.Flags().UintVarP(&f.jobs, "jobs", "j", jobs, "solve `N` puzzles at a time; 0 for as many as the cores allow")
	return f
}

func (f *runFlags) resumable() *runFlags {
	f.cmd.Flags().Var(&f.shard, "shard", "take share I of N, with I from 1")
	f.cmd.Flags().BoolVar(&f.retry, "retry", false, "take the undecided and failed puzzles again")
	f.cmd.Flags().StringVar(&f.certify, "certify", "",
		"prove and check each infeasible puzzle, into a folder under `DIR`; --retry also checks those that are there")
	return f
}

// prepare fits the settings to the cores, and has CP-SAT check them. It returns how many jobs can run at a time.
func (a *app) prepare(f *runFlags, all ...*config.Settings) (jobs int, err error) {
	cores, threads := worker.Cores(), 1
	for _, settings := range all {
		if f.certify != "" && settings.LimitsWorkOnly() {
			return 0, errors.New("--certify: a proof cannot keep to a work limit; give a --time-limit too")
		}
		if refusal := settings.RefuseExtension("--certify"); refusal != nil && f.certify != "" {
			return 0, refusal // a certificate is about the bare puzzle
		}
		if err := settings.CheckExtension(); err != nil {
			return 0, err
		}
		fitted, n := settings.Within(cores)
		if exceedsCores(*settings) {
			a.say("CP-SAT gets %d workers and not %d, to stay within the cores", n, settings.Workers())
		}
		*settings, threads = fitted, max(threads, n)
		if err == nil {
			err = fitted.Preflight(a.stderr)
		}
	}
	if err != nil {
		return 0, failure{err}
	}
	jobs = cores / threads
	if f.jobs > uint(jobs) {
		a.say("--jobs is lowered to %d, to stay within the cores (%d)", jobs, cores)
	} else if f.jobs > 0 {
		jobs = int(f.jobs)
	}
	return jobs, nil
}

// exceedsCores reports whether the settings name more CP-SAT workers than there are cores.
func exceedsCores(settings config.Settings) bool {
	return settings.Workers() > worker.Cores() && settings.Workers() != config.AllCores
}

// An interruption is the cause of a context that a signal ended.
type interruption struct{ signal syscall.Signal }

func (i interruption) Error() string { return "stopped by a signal (" + i.signal.String() + ")" }

// untilSignal returns a context that ends at SIGINT or SIGTERM. A second signal ends the process.
func untilSignal(ctx context.Context) context.Context {
	ctx, cancel := context.WithCancelCause(ctx)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		cancel(interruption{(<-signals).(syscall.Signal)})
		signal.Stop(signals)
	}()
	return ctx
}

func (a *app) list(ctx context.Context, paths []string, from string) (*batch.Input, error) {
	if len(paths) == 0 {
		paths = []string{stdinName}
	}
	input, err := batch.List(ctx, paths, from)
	if err == nil && len(input.Skipped) > 0 {
		a.say("skipped files that are not for puzzles: %d, such as %s", len(input.Skipped), input.Skipped[0])
	}
	return input, err
}

// runBatch runs a batch as the flags say, prints its summary, and raises the exit code for what failed.
func (a *app) runBatch(ctx context.Context, f *runFlags, b batch.Batch) (summary batch.Summary, err error) {
	b.Shard, b.Retry, b.Certify, b.Log = f.shard, f.retry, f.certify, a.stderr
	if f.certify != "" {
		err = os.MkdirAll(f.certify, 0o777)
	}
	if err == nil {
		summary, err = b.Run(ctx)
	}
	if err == nil || summary.Total() > 0 {
		a.say("%s", &summary)
	}
	if summary.Failed() > 0 {
		a.raise(exitFailed)
	}
	if summary.Uncertified > 0 {
		a.raise(exitUndecided)
	}
	if summary.Unreadable() > 0 {
		a.raise(exitUsage)
	}
	switch {
	case err != nil && ctx.Err() != nil && !errors.Is(err, record.ErrChanged):
		err = fmt.Errorf("%w; the records so far are in %s, and the same command again goes on from there",
			context.Cause(ctx), b.Output)
	case errors.Is(err, worker.ErrNoWorker):
		err = failure{err}
	}
	return summary, err
}

func (a *app) worker() *cobra.Command {
	return &cobra.Command{
		Use:    worker.Verb,
		Hidden: true,
		RunE:   func(*cobra.Command, []string) error { return worker.Serve() },
	}
}
