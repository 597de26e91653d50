// Package solver solves puzzles in one call, with CP-SAT, with the custom search or with both.
// Every solution that it returns has passed the puzzle's verifier.
package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/internal/sys/activity"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/puzzle/implied"
	"pipscp/search"
)

// Options say how to solve. The zero value works: CP-SAT, the default models and
// parameters, and no limit but that of the context.
type Options struct {
	Engine Engine
	// TimeLimit covers model building too, but not loading OR-Tools. 0 means none.
	TimeLimit time.Duration
	// WorkLimit bounds [Result.Work], and so stops at the same point in every run. 0 means none.
	WorkLimit float64
	Seed      int32
	// MemoryLimit, in bytes, bounds a model's size and the cache of counts. 0 means the default.
	MemoryLimit int64
	// Without turns techniques of the search off, for ablation.
	Without search.Technique
	// Encoding, if it is named, holds in every stage.
	Encoding model.Encoding
	// Omit leaves families of implied constraints out of every engine's model, for ablation.
	Omit implied.Families
	// NoRedundant leaves them all out of CP-SAT's model.
	NoRedundant bool
	// Extend, if there is one, adds constraints, hints or a decision strategy to the model of every stage. The answer
	// is then about the extended model. Only the engine CPSAT can honour it, and it may set no objective.
	Extend func(*model.Model) error
	// Parameters ask for one plain run of CP-SAT, in place of the stages of configs/default.yaml.
	// Their random_seed, if set, wins over Seed.
	Parameters *satpb.SatParameters
	// Stages take the place of the default ones. With them, each field that Parameters sets holds in every stage.
	Stages []Stage
	// Library loads OR-Tools when it is first needed. Nil means [cpsat.Find].
	Library func() (*cpsat.Library, error)
	// Log gets CP-SAT's search log, after each solve.
	Log io.Writer
}

// ModelOptions returns the options with which the model of the first stage is built.
func (o Options) ModelOptions() model.Options {
	if o.Encoding == "" && len(o.Stages) > 0 {
		o.Encoding = o.Stages[0].Encoding
	}
	return model.Options{
		Encoding: o.Encoding, Omit: o.Omit, NoRedundant: o.NoRedundant, MemoryLimit: o.MemoryLimit, Extend: o.Extend,
	}
}

// A Status is how solving ended, when it did not fail.
type Status string

// The statuses. Unknown never means that there is no solution.
const (
	Solved     Status = "solved"
	Infeasible Status = "infeasible"
	Unknown    Status = "unknown"
)

// A Limit is what can end a run before it has an answer.
type Limit string

// The limits.
const (
	TimeLimit Limit = "time"
	WorkLimit Limit = "work"
)

// A Result is the outcome of solving one puzzle.
type Result struct {
	Status   Status
	Solution puzzle.Solution // if Solved
	Reason   string          // if not
	Limit    Limit           // if one left it Unknown
	// Elapsed runs from the puzzle to the verified answer, without loading OR-Tools.
	Elapsed time.Duration
	// Work is in deterministic seconds: CP-SAT's own measure, or the search's count of its steps. Both are
	// roughly seconds, but one engine's cannot be set against another's. The search's is the same on every
	// machine, and CP-SAT's on one platform and build of OR-Tools.
	Work float64
	// Engine is the one that gave the answer.
	Engine Engine
	// Stats counts conflicts, branches, nodes and the like.
	Stats map[string]float64
	// ORTools is the version that ran, if any did.
	ORTools string

	settled     bool // the engine has finished its job
	shortOfTime bool // a model was not given to CP-SAT, which would have overrun the limit to load it
}

// decide sets the status from the first solution, if any, and whether the search was complete.
func (r *Result) decide(first puzzle.Solution, complete bool) {
	r.Solution = first
	r.settled = first != nil || complete
	switch {
	case first != nil:
		r.Status = Solved
	case complete:
		r.Status = Infeasible
	default:
		r.Status = Unknown
	}
}

// ErrWrongSolution means that an engine's solution failed verification, which is a bug.
var ErrWrongSolution = errors.New("the solution is wrong")

// Solve finds a solution of p, or proves that there is none, or reaches a limit. Those are the
// three statuses. An error means an invalid puzzle, or an engine that failed or is missing.
func Solve(ctx context.Context, p puzzle.Puzzle, options Options) (Result, error) {
	r, err := begin(ctx, p, options)
	if err != nil {
		return Result{}, err
	}
	defer r.cancel()
	tally, err := r.dispatch(run.solve)
	return r.conclude(tally.Result, err)
}

func (r run) solve(m method) (Tally, error) {
	var first puzzle.Solution
	result, complete, err := m.list(r, false, func(s puzzle.Solution) bool {
		first = s
		return false
	})
	result.decide(first, complete)
	return Tally{Result: result}, err
}

// A run is one call on one puzzle, with its clock started.
type run struct {
	Options
	ctx     context.Context
	cancel  context.CancelFunc
	puzzle  puzzle.Puzzle
	methods []method
	library *cpsat.Library // once a method has needed it
	start   time.Time
}

func begin(ctx context.Context, p puzzle.Puzzle, options Options) (r run, err error) {
	if err := puzzle.Validate(p); err != nil {
		return r, err
	}
	r = run{Options: options, ctx: ctx, cancel: func() {}, puzzle: p}
	r.methods, err = r.Options.methods()
	if err != nil {
		return r, err
	}
	if err := r.load(r.methods[0]); err != nil {
		return r, err
	}
	r.start = time.Now()
	activity.Begin(ctx, "searching")
	if r.TimeLimit != 0 {
		r.ctx, r.cancel = context.WithTimeout(ctx, r.TimeLimit)
	}
	return r, nil
}

// load gets what a method needs.
func (r *run) load(m method) (err error) {
	if !m.usesCPSAT {
		return nil
	}
	find := r.Library
	if find == nil {
		find = cpsat.Find
	}
	r.library, err = find()
	if err != nil {
		return err
	}
	return r.tryParameters()
}

// conclude verifies a solution, gives the other statuses their reason, and stops the clock.
func (r run) conclude(result Result, err error) (Result, error) {
	switch {
	case err != nil:
	case result.Status == Solved:
		err = r.verify(result.Solution)
	case result.Status == Infeasible && r.Extend != nil:
		result.Reason = cmp.Or(r.puzzle.ObstacleWithout(r.Omit), "a complete search found none that the extension allows")
	case result.Status == Infeasible:
		result.Reason = cmp.Or(r.puzzle.ObstacleWithout(r.Omit), "a complete search found none")
	default:
		result.Limit, result.Reason = r.whyUndecided(result)
	}
	if err != nil {
		result = Result{}
	}
	result.Elapsed = time.Since(r.start)
	return result, err
}

func (r run) verify(solution puzzle.Solution) error {
	if err := r.puzzle.Verify(solution); err != nil {
		return fmt.Errorf("%w: %w", ErrWrongSolution, err)
	}
	return nil
}

func (r run) whyUndecided(result Result) (_ Limit, reason string) {
	switch {
	case errors.Is(r.ctx.Err(), context.Canceled):
		return "", "it was stopped"
	case r.WorkLimit > 0 && result.Work >= r.WorkLimit:
		return WorkLimit, fmt.Sprintf("the work limit of %v was reached", r.WorkLimit)
	case r.TimeLimit != 0 && time.Since(r.start) > r.TimeLimit*3/4: // CP-SAT stops early rather than late
		return TimeLimit, fmt.Sprintf("the time limit of %v was reached", r.TimeLimit)
	case result.shortOfTime:
		return TimeLimit, "the time limit is too short for CP-SAT to load a model of this size"
	}
	return "", "a limit was reached"
}
