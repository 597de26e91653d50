package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"pipscp/configs"
	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/study/tune"
	"pipscp/internal/study/worker"
	"pipscp/internal/sys/display"
	"pipscp/internal/sys/whole"
)

func (a *app) tune() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tune PATH... -o FILE",
		Short: "Find fast settings for your puzzles, and measure the gain",
		Long: `Race settings against each other on the puzzles, and write the best to FILE, for --config.
A third of the puzzles is held out to measure the gain. If that shows none, or the winner
leaves undecided what the start decides, FILE keeps the settings as they were. Ctrl-C writes
the best so far. What an earlier tuning put into FILE for a kind of puzzle gives way only to
a measured gain.

The runs are kept until the tuning ends, so after Ctrl-C or a kill the same command goes on
from where it was.`,
		Example: `  pipscp tune puzzles/ --budget 5m -o tuned.yaml
  pipscp batch puzzles/ --config tuned.yaml -o results.jsonl
  pipscp tune puzzles/ --config solvers.yaml --solver mine --space space.yaml -o mine.yaml`,
		Args: arguments(1, 0),
	}
	flags, run, output := addSolveFlags(cmd), addRunFlags(cmd, 0), outputFlag(cmd, "the settings `FILE` to write, in YAML")
	solver := solverFlag(cmd)
	budget := cmd.Flags().String("budget", "5m",
		"the `time` for all of it; of work, under a deterministic measure and a work limit")
	measure := cmd.Flags().String("measure", "wall",
		"what to make small: wall, cpu or a `STAT` such as deterministic_time")
	complete(cmd, "measure", []string{"wall", "cpu", "deterministic_time", "effort", "conflicts", "nodes"})
	space := cmd.Flags().String("space", "", "a `file` of the settings to vary, in place of the built-in one")
	journal := cmd.Flags().String("journal", "",
		"the `folder` that keeps the runs until the tuning ends, or off (default pipscp/tune in your cache folder)")
	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		t := &tune.Tuning{Start: time.Now(), Measure: record.Measure(*measure), Log: a.stderr}
		t.Budget, err = config.Duration(*budget)
		if err != nil || t.Budget == 0 {
			return fmt.Errorf("--budget is %q; give a time such as 90s or 2h", *budget)
		}
		t.Journal, err = a.openJournal(*journal, *output)
		if err != nil {
			return err
		}
		defer t.Journal.Close()
		// A tuning that starts from its own output must not start from its best so far when it goes on.
		if whole.SameFile(cmp.Or(flags.sources.File, os.Getenv("PIPSCP_CONFIG")), *output) {
			flags.sources.File = t.Journal.Before(*output)
		}
		c, jobs, err := a.contender(*solver, flags, run)
		if err != nil {
			return err
		}
		t.Settings = c.Settings
		t.Space, err = readSpace(*space, t.Settings)
		if err != nil {
			return err
		}
		if err := t.CheckOutput(*output); err != nil {
			return err
		}
		if err := t.Space.CheckRanges(t.Settings); err != nil {
			return fmt.Errorf("%s: %w", *space, err)
		}
		_, threads := t.Settings.Within(worker.Cores())
		t.Cores = jobs * threads
		ctx := untilSignal(cmd.Context())
		t.Solver, err = c.Spec(ctx)
		if err != nil {
			return cmp.Or(context.Cause(ctx), error(failure{err}))
		}
		return a.runTuning(ctx, t, paths, *run.from, *space, *output)
	}
	return cmd
}

// openJournal fails only if the user named the folder. Otherwise the tuning can do without a journal.
func (a *app) openJournal(folder, output string) (journal tune.Journal, err error) {
	if folder == "off" {
		return journal, nil
	}
	parent := folder
	if folder == "" {
		parent, err = os.UserCacheDir()
		parent = filepath.Join(parent, "pipscp", "tune")
	}
	if err == nil {
		journal, err = tune.OpenJournal(parent, display.ThisCommand(), output, a.say)
	}
	const without = "the runs are not kept, so this tuning cannot go on after an interruption"
	switch {
	case errors.Is(err, tune.ErrJournalInUse):
		a.say("%s: %v", without, err)
	case err != nil && folder != "":
		return journal, fmt.Errorf("--journal %s: %w; name another folder, or off", folder, err)
	case err != nil:
		a.say("%s: %v; name a folder for them with --journal", without, err)
	}
	return journal, nil
}

func readSpace(path string, start config.Settings) (space tune.Space, err error) {
	if p := start.Program(); p.Command != nil && path == "" {
		return nil, fmt.Errorf("the built-in space is for the engines, so give a --space for %s; %s",
			p.Name, p.ListParameters())
	}
	text := configs.Space()
	if path != "" {
		text, err = config.ReadText(path)
		if err != nil {
			return nil, err
		}
	}
	space, err = tune.ParseSpace(text, start)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return space, nil
}

func (a *app) runTuning(ctx context.Context, t *tune.Tuning, paths []string, from, space, output string) error {
	input, err := a.list(ctx, paths, from)
	if err != nil {
		return err
	}
	byClock := !t.CountsWork()
	solver, said := worker.NewSolver(t.Solver, t.Settings), map[string]bool{}
	for entry := range input.Entries {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if byClock && t.Full() {
			a.say("a quarter of the budget went on reading, so the puzzles from %s on are left out", entry.Name)
			break
		}
		switch job := worker.NewJob(entry, solver); {
		case entry.Err != nil:
			a.complain(entry.Err)
		case entry.Puzzle == nil:
		case job.Possible():
			t.Add(job)
		case !said[job.LeftOut()]:
			said[job.LeftOut()] = true
			a.say("%s", job.LeftOut())
		}
	}
	if space != "" { // the built-in space has keys for every engine and kind, so some are always idle
		notices, err := t.Idle()
		if err != nil {
			return fmt.Errorf("%s: %w", space, err)
		}
		for _, notice := range notices {
			a.say("%s: %s", space, notice)
		}
	}
	verdicts, err := t.Run(ctx)
	switch {
	case err != nil && verdicts == nil:
		return err
	case err != nil && ctx.Err() == nil:
		if !errors.Is(err, worker.ErrNoWorker) { // any other fault would only be replayed
			t.Journal.Remove()
		}
		return failure{err}
	}
	// The file comes first, since printing to a pipe that Ctrl-C has closed ends the process.
	kept, wrote, saveErr := t.Save(output, display.ThisCommand(), verdicts)
	if err == nil && saveErr == nil {
		t.Journal.Remove()
	} else if err != nil && t.Journal.Keeps() {
		err = fmt.Errorf("%w; the runs so far are in %s, and the same command again goes on from there", err, t.Journal.Dir)
	}
	for _, v := range verdicts {
		err = errors.Join(err, a.printf("%v\n\n", v))
	}
	if saveErr != nil {
		return errors.Join(err, saveErr)
	}
	if len(kept) > 0 {
		a.say("%s keeps its earlier settings for %s, for which this run measured no gain; to start afresh, remove it",
			output, strings.Join(kept, " and "))
	}
	if wrote {
		a.say("wrote %s; use it with --config", output)
	}
	return err
}
