// Package explain says why a puzzle has no solution, and how to mend it or to make its solution unique.
package explain

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/internal/encode/shortage"
	"pipscp/internal/sys/activity"
	"pipscp/internal/task/steps"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/solver"
)

// An Explanation has a conflict and repairs only if its status is infeasible.
type Explanation struct {
	solver.Result
	// Conflict is rules that cannot hold together, as indices into the puzzle's Rules. If
	// Minimal, then without any one of them the rest can.
	Conflict []int
	Minimal  bool
	// Repairs all have the same number of steps. If Smallest, no repair has fewer.
	Repairs  []Repair
	Smallest bool
	// More means that the list of repairs is full, so there may be others.
	More bool
	// Steps refute the puzzle, if they were asked for and a short refutation was found.
	Steps Steps

	// wider means that the reason draws on rules outside the conflict. bare means that the reason gives no cause.
	wider, bare bool
	inSteps     bool // whether steps were asked for
}

type explainer struct {
	puzzle.Puzzle
	options    solver.Options
	library    *cpsat.Library    // nil if the engine does without
	relaxation *model.Relaxation // nil without the library, or if it is too large
	deadline   time.Time         // zero for none
}

var errExtension = errors.New(
	"an explanation is in the puzzle's own rules, and cannot honour an extension; leave that out")

// UsualRepairs is how many repairs are listed, unless the user says otherwise.
const UsualRepairs = 20

// Explain solves p and, if it has no solution, finds a conflict and up to that many repairs, all
// within the time limit. The options say how the smaller puzzles on the way are solved.
func Explain(ctx context.Context, p puzzle.Puzzle, options solver.Options, repairs int) (Explanation, error) {
	return InSteps(ctx, p, options, repairs, nil)
}

// InSteps is [Explain] with a refutation in steps, unless refuted is nil. It calls refuted as soon as it has
// looked for one, before the slower search for a conflict and repairs.
func InSteps(
	ctx context.Context, p puzzle.Puzzle, options solver.Options, repairs int, refuted func(Steps),
) (x Explanation, err error) {
	if options.Extend != nil {
		return x, errExtension
	}
	e := &explainer{Puzzle: p, options: options}
	if options.Engine.UsesCPSAT() {
		if options.Library == nil {
			options.Library = cpsat.Find
		}
		e.library, err = options.Library()
		if err != nil {
			return x, err
		}
	}
	start := time.Now()
	x.Result, err = solver.Solve(ctx, p, options)
	if err != nil || x.Status != solver.Infeasible {
		return x, err
	}
	e.limitFrom(start)
	if x.inSteps = refuted != nil; x.inSteps {
		activity.Stage(ctx, "no solution; looking for steps")
		x.Steps = e.refute(ctx)
		refuted(x.Steps)
	}
	err = e.explain(ctx, &x, repairs)
	x.Elapsed = time.Since(start)
	return x, err
}

func (e *explainer) explain(ctx context.Context, x *Explanation, repairs int) (err error) {
	if e.Keep(nil).Obstacle() != "" { // the board cannot be tiled
		x.Minimal, x.Smallest = true, true
		return nil
	}
	activity.Stage(ctx, "no solution; looking for a conflict")
	half, cancel := e.share(ctx, 2)
	defer cancel()
	if err := e.relax(half); err != nil {
		return err
	}
	var lack shortage.Reason
	if e.Obstacle() == "" {
		lack = e.shortage(half, e.Puzzle)
	}
	x.Conflict, x.Minimal, err = e.conflict(half, lack)
	if err != nil {
		return err
	}
	x.Reason, x.wider = e.reason(ctx, x.Conflict, lack)
	if x.bare = x.Reason == ""; x.bare {
		x.Reason = e.bareReason(x.Conflict)
	}
	activity.Stage(ctx, "no solution; looking for repairs")
	rest, cancel := e.share(ctx, 1)
	defer cancel()
	x.Repairs, x.Smallest, err = e.repairs(rest, x.Conflict, repairs)
	x.More = repairs > 1 && len(x.Repairs) == repairs
	return err
}

// refute looks for a short refutation in half of the time that is left, and returns nil if it finds none.
func (e *explainer) refute(ctx context.Context) Steps {
	half, cancel := e.share(ctx, 2)
	defer cancel()
	if refutation, found := steps.Refute(half, e.Puzzle); found {
		return refutation
	}
	return nil
}

// relax builds the relaxation, unless there is no OR-Tools, the model is too large, or the time runs out.
func (e *explainer) relax(ctx context.Context) error {
	if e.library == nil {
		return nil
	}
	relaxation, err := model.Relax(ctx, e.Puzzle, e.options.ModelOptions())
	if err == nil {
		e.relaxation = relaxation
	} else if !errors.Is(err, model.ErrTooLarge) && ctx.Err() == nil {
		return err
	}
	return nil
}

// shortage looks for a shortage in a tenth of the time that is left.
func (e *explainer) shortage(ctx context.Context, p puzzle.Puzzle) shortage.Reason {
	some, cancel := e.share(ctx, 10)
	defer cancel()
	return shortage.Find(some, p)
}

// reason returns the first there is of a reason by plain counting, a reason about the conflict alone, and the whole
// puzzle's shortage. It is empty if there is none of these, and wider if it draws on rules outside the conflict.
func (e *explainer) reason(ctx context.Context, conflict []int, lack shortage.Reason) (_ string, wider bool) {
	if reason := e.Obstacle(); reason != "" {
		return reason, reason != e.Keep(conflict).Obstacle()
	}
	wider = len(without(lack.Rules, conflict...)) > 0
	// In Magnets, a reason about the conflict alone would take the other clues for missing, so its sums would differ from
	// those on the board.
	countsLines := e.Kind() == "magnets"
	if lack.Text != "" && (countsLines || slices.Equal(conflict, lack.Rules)) {
		return lack.Text, wider
	}
	if within := e.shortage(ctx, e.Keep(conflict)); within.Text != "" {
		return within.Text, false
	}
	if reason := e.Keep(conflict).Obstacle(); reason != "" {
		return "with the rules of the conflict alone, " + reason, false
	}
	return lack.Text, wider
}

func (e *explainer) bareReason(conflict []int) string {
	if len(conflict) == 1 {
		return e.Rules()[conflict[0]].Name + " cannot hold"
	}
	return fmt.Sprintf("%d rules cannot hold together", len(conflict))
}

// limitFrom turns the time limit of each solve into one deadline for all the work.
func (e *explainer) limitFrom(start time.Time) {
	if e.options.TimeLimit > 0 {
		e.deadline = start.Add(e.options.TimeLimit)
	}
	e.options.TimeLimit = 0
}

// share returns a context with one nth of the time that is left, for work on smaller puzzles.
func (e *explainer) share(ctx context.Context, n time.Duration) (context.Context, context.CancelFunc) {
	ctx = activity.Quiet(ctx)
	if e.deadline.IsZero() {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Until(e.deadline)/n)
}

// solveRelaxation runs CP-SAT with one worker, which cores need. It turns off the techniques that cost more than they
// save here.
func (e *explainer) solveRelaxation(ctx context.Context, conflicts int64) (*cpsat.Response, error) {
	message, err := e.relaxation.Proto()
	if err != nil {
		return nil, err
	}
	return e.library.Solve(ctx, message, &satpb.SatParameters{
		NumWorkers: new(int32(1)), RandomSeed: &e.options.Seed, MaxNumberOfConflicts: &conflicts,
		CpModelPresolve: new(false), CpModelProbingLevel: new(int32(0)),
		SymmetryLevel: new(int32(0)), LinearizationLevel: new(int32(0)),
	})
}

// inRounds asks each question with a little time, and asks those that stay open again with more, so that one hard
// question does not starve the others. It returns the questions that were never answered. It gives up when every open
// question ended well before its time, since then some other limit stops them.
func inRounds[Q any](
	ctx context.Context, questions []Q, ask func(context.Context, Q) (answered bool, err error),
) (open []Q, err error) {
	open = slices.Clone(questions)
	shortOfTime := true
	for patience := 100 * time.Millisecond; shortOfTime && ctx.Err() == nil && err == nil; patience *= 4 {
		shortOfTime = false
		open = slices.DeleteFunc(open, func(q Q) (answered bool) {
			if err != nil || ctx.Err() != nil {
				return false
			}
			short, cancel := context.WithTimeout(ctx, patience)
			defer cancel()
			start := time.Now()
			answered, err = ask(short, q)
			shortOfTime = shortOfTime || !answered && time.Since(start) > patience/4
			return answered
		})
	}
	return open, err
}
