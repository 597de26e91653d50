package cli

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"pipscp/internal/store/config"
	"pipscp/internal/study/compare"
	"pipscp/internal/sys/display"
	"pipscp/internal/sys/progress"
	"pipscp/internal/task/generate"
	"pipscp/puzzle"
	"pipscp/solver"
)

// breedFlags are the flags of "generate --want hard".
type breedFlags struct {
	against, favour string
	effort          time.Duration
}

const mostEffort = 1000 * time.Hour

func addBreedFlags(cmd *cobra.Command) *breedFlags {
	f, flags := &breedFlags{}, cmd.Flags()
	flags.StringVar(&f.against, "against", "",
		"for hard: the `SOLVER` to make work: an engine, a profile or a settings file")
	flags.StringVar(&f.favour, "favour", "", "for hard: a `SOLVER` that should find the puzzles easy")
	flags.DurationVar(&f.effort, "effort", 10*time.Second,
		"for hard: the work for each puzzle, as its rough `time` on an idle core; a short time limit lowers it")
	completeSolver(cmd, "against")
	completeSolver(cmd, "favour")
	return f
}

func (a *app) breeding(f generateFlags, shared config.Settings, timeLimit time.Duration) (generate.Breeding, error) {
	b := generate.Breeding{Effort: f.effort.Seconds()}
	switch {
	case f.against == "":
		return b, errors.New("--want hard needs --against SOLVER: an engine such as cpsat, a profile or a settings file")
	case f.against == f.favour:
		return b, errors.New("--against and --favour name the same solver; name two, or leave --favour out")
	case f.effort <= 0 || f.effort > mostEffort:
		return b, fmt.Errorf("--effort must be above 0 and at most %.0fh, such as 30s", mostEffort.Hours())
	}
	if timeLimit > 0 && !f.cmd.Flags().Changed("effort") {
		b.Effort = min(b.Effort, timeLimit.Seconds()/3) // the rest is room for a slow or busy machine
	}
	var err error
	b.Against, err = a.opponent(f.against, f.kind, shared)
	if err != nil {
		return b, fmt.Errorf("--against: %w", err)
	}
	if f.favour != "" {
		favour, err := a.opponent(f.favour, f.kind, shared)
		if err != nil {
			return b, fmt.Errorf("--favour: %w", err)
		}
		b.Favour = &favour
	}
	return b, nil
}

// opponent returns the options of a named solver. The solver gets one worker, so that its work is repeatable, and the
// default seed, so that a plain "solve" has to do the same work.
func (a *app) opponent(name, kind string, shared config.Settings) (solver.Options, error) {
	field, _, err := compare.Field([]string{name}, nil, shared) // without a grid there is no notice
	if err != nil {
		return solver.Options{}, err
	}
	c := field[0]
	if err := c.Settings.RefuseExtension("breeding"); err != nil { // its answers would be kept as the puzzles' own
		return solver.Options{}, err
	}
	if c.Settings.Program().Command != nil {
		return solver.Options{}, fmt.Errorf(
			"%s is an outside program, whose work cannot be counted; name an engine, a profile or a settings file", name)
	}
	settings, _ := c.Settings.Within(1)
	if err := settings.Preflight(a.stderr); err != nil {
		return solver.Options{}, failure{err}
	}
	options := settings.Options(a.stderr)[kind]
	options.Seed = config.Default().Options(a.stderr)[kind].Seed
	return options, nil
}

// breed makes one of count hard puzzles. It shows the progress of the climb, and then says how much work the puzzle
// takes.
func (a *app) breed(
	ctx context.Context, r generate.Request, f *breedFlags, count uint64,
) (puzzle.Puzzle, solver.Status, error) {
	var latest atomic.Pointer[generate.Standing]
	latest.Store(&generate.Standing{})
	r.Breeding.Report = func(s generate.Standing) { latest.Store(&s) }
	_, stop := progress.Show(a.stderr, func() (float64, string) {
		s := latest.Load()
		share := min(s.Spent/r.Breeding.Effort, 1)
		return (float64(r.Number-1) + share) / float64(count),
			fmt.Sprintf("puzzle %d of %d: %.0f%% of its effort spent, and the hardest so far takes %s of work",
				r.Number, count, 100*share, display.Seconds(s.Against.Work))
	})
	p, err := generate.Generate(ctx, r)
	stop()
	if err != nil {
		return nil, solver.Unknown, err
	}
	s := latest.Load()
	words := workOf(f.against, s.Against)
	if f.favour != "" {
		words += ", and " + workOf(f.favour, s.Favour)
	}
	a.say("puzzle %d of %d, from %d tried: %s", r.Number, count, s.Steps, words)
	if s.Against.Status == solver.Unknown && f.favour != "" {
		return p, s.Favour.Status, nil
	}
	return p, s.Against.Status, nil
}

func workOf(name string, result solver.Result) string {
	verb := map[solver.Status]string{
		solver.Solved:     "solves it with",
		solver.Infeasible: "refutes it with",
		solver.Unknown:    "is undecided after",
	}[result.Status]
	return fmt.Sprintf("%s %s %s of work", name, verb, display.Seconds(result.Work))
}
