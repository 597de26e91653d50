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
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/search"
)

// An Engine is a way to solve.
type Engine string

// The engines.
const (
	CPSAT  Engine = "cpsat"
	Search Engine = "search"
	// Portfolio gives the search a short head start, and then races it against CP-SAT.
	Portfolio Engine = "portfolio"
)

// Options say how to solve. The zero value works: CP-SAT, the element model, the default
// parameters, and no limit but that of the context.
type Options struct {
	Engine Engine
	// TimeLimit covers model building too, but not loading OR-Tools. 0 means none.
	TimeLimit time.Duration
	Seed      int32
	// MemoryLimit, in bytes, bounds a model's size and the cache of counts. 0 means 4 GiB.
	MemoryLimit int64
	// Without turns techniques of the search off, for ablation.
	Without  search.Technique
	Encoding model.Encoding
	// NoRedundant leaves the redundant constraints out of the model, for ablation.
	NoRedundant bool
	// Parameters replace those of configs/default.yaml. Their random_seed, if set, wins over Seed.
	Parameters *satpb.SatParameters
	// Library loads OR-Tools when it is first needed. Nil means [cpsat.Find].
	Library func() (*cpsat.Library, error)
	// Log gets CP-SAT's search log, after each solve.
	Log io.Writer
}

// A Status is how solving ended, when it did not fail.
type Status string

// The statuses. Unknown never means that there is no solution.
const (
	Solved     Status = "solved"
	Infeasible Status = "infeasible"
	Unknown    Status = "unknown"
)

// A Result is the outcome of solving one puzzle.
type Result struct {
	Status   Status
	Solution puzzle.Solution // if Solved
	Reason   string          // if not
	// Elapsed runs from the puzzle to the verified answer, without loading OR-Tools.
	Elapsed time.Duration
	// Engine is the one that gave the answer.
	Engine Engine
	// Stats counts conflicts, branches, nodes and the like.
	Stats map[string]float64
	// ORTools is the version that ran, if any did.
	ORTools string

	settled bool // the engine has finished its job
}

// decide sets the status from the first solution, if any, and whether the search was complete.
func (r *Result) decide(first puzzle.Solution, complete bool) {
	switch r.Solution, r.settled = first, first != nil || complete; {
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
	return r.conclude(r.dispatch(run.solveWithSearch, run.solveWithCPSAT))
}

// A method is one engine's way to do a job.
type method func(run) (Result, error)

func (r run) dispatch(bySearch, byCPSAT method) (Result, error) {
	switch r.Engine {
	case Search:
		return bySearch(r)
	case Portfolio:
		return r.race(bySearch, byCPSAT)
	default:
		return byCPSAT(r)
	}
}

// A run is one call on one puzzle, with its clock started.
type run struct {
	Options
	ctx     context.Context
	cancel  context.CancelFunc
	puzzle  puzzle.Puzzle
	library *cpsat.Library
	start   time.Time
}

func begin(ctx context.Context, p puzzle.Puzzle, options Options) (r run, err error) {
	if p == nil {
		return r, errors.New("there is no puzzle")
	}
	if err := p.Validate(); err != nil {
		return r, fmt.Errorf("invalid puzzle: %w", err)
	}
	r = run{Options: options, ctx: ctx, cancel: func() {}, puzzle: p}
	if r.Library == nil {
		r.Library = cpsat.Find
	}
	switch r.Engine {
	case "", CPSAT:
		if r.library, err = r.Library(); err != nil {
			return r, err
		}
		if err := r.tryParameters(); err != nil {
			return r, err
		}
	case Search, Portfolio:
	default:
		return r, fmt.Errorf("no engine %q", r.Engine)
	}
	if r.start = time.Now(); r.TimeLimit != 0 {
		r.ctx, r.cancel = context.WithTimeout(ctx, r.TimeLimit)
	}
	return r, nil
}

// conclude verifies a solution, gives the other statuses their reason, and stops the clock.
func (r run) conclude(result Result, err error) (Result, error) {
	switch {
	case err != nil:
	case result.Status == Solved:
		err = r.verify(result.Solution)
	case result.Status == Infeasible:
		result.Reason = cmp.Or(r.puzzle.Obstacle(), "a complete search found none")
	default:
		result.Reason = r.whyUndecided()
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

func (r run) whyUndecided() string {
	switch {
	case errors.Is(r.ctx.Err(), context.Canceled):
		return "it was stopped"
	case r.TimeLimit != 0 && time.Since(r.start) > r.TimeLimit*3/4: // CP-SAT stops early rather than late
		return fmt.Sprintf("the time limit of %v was reached", r.TimeLimit)
	}
	return "a limit was reached"
}
