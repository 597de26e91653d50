package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/study/worker"
	"pipscp/internal/task/generate"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// ErrContradiction means that one candidate solved a puzzle that another called infeasible.
var ErrContradiction = errors.New("two candidates contradict each other, which is a bug in a solver")

// A workerLab runs trials on the workers of batches.
type workerLab struct {
	clock
	ctx            context.Context
	measure        record.Measure
	pool           *worker.Pool
	kind           string
	space          Space
	base           config.Settings
	options        solver.Options // of the base
	jobs           []worker.Job   // by puzzle
	given          int            // how many puzzles are the user's; tight ones follow
	solvers        map[seeded]*worker.Solver
	threads        map[*candidate]int
	runs, timeouts float64
	answers        map[int]worker.Result // by puzzle: the first that decided it
}

type seeded struct {
	*candidate
	seed int
}

// settings returns those of the start, with the first stage as it is at p and the seed moved on.
func (l *workerLab) settings(p point, seed int) config.Settings {
	values := l.base.ForFirstStage(l.kind, l.space.values(p))
	values["seed"] = (int64(l.options.Seed) + int64(seed)) % (1 << 31)
	settings, _ := l.base.With(values, "the space") // they were checked
	return settings
}

func (l *workerLab) job(t trial) worker.Job {
	key := seeded{t.candidate, t.seed}
	if l.solvers[key] == nil {
		settings, threads := l.settings(t.point, t.seed).Within(worker.Cores())
		l.threads[t.candidate] = threads
		l.solvers[key] = worker.NewSolver(worker.Spec{}, settings)
	}
	job := l.jobs[t.puzzle]
	job.Solver = l.solvers[key]
	// CP-SAT gives up a little before its limit, which must not count against a candidate.
	limit := time.Duration(1.3*t.cap*float64(time.Second)) + time.Millisecond
	// A race's cap is in the measure, which only a limit in the same unit can enforce.
	enforceable := l.measure.IsWall() || l.measure.IsWork() || t.puzzle >= l.given
	switch {
	case t.cap == 0 || !enforceable:
	case !l.measure.IsTime():
		if l.options.WorkLimit == 0 || limit.Seconds() < l.options.WorkLimit {
			job.WorkLimit = limit.Seconds()
		}
	case l.options.TimeLimit == 0 || limit < l.options.TimeLimit:
		job.TimeLimit = limit
	}
	return job
}

// run takes the results in the order of the trials, in whatever order the workers finish. So under a
// work clock, the budget runs out at the same trial with any number of jobs.
func (l *workerLab) run(trials []trial, until time.Duration) ([]outcome, bool, error) {
	ctx, cancel := l.within(l.ctx, until)
	defer cancel()
	jobs, byThreads := make([]worker.Job, len(trials)), map[int][]worker.Job{}
	for i, t := range trials {
		jobs[i] = l.job(t)
		jobs[i].Tag = i
		byThreads[l.threads[t.candidate]] = append(byThreads[l.threads[t.candidate]], jobs[i])
	}
	var outcomes []outcome
	waiting := map[int]worker.Result{}
	done := func(job worker.Job, result worker.Result) error {
		waiting[job.Tag] = result
		for next := len(outcomes); waiting[next].Line != nil; next++ {
			result := waiting[next]
			delete(waiting, next)
			o, err := l.account(jobs[next], trials[next].puzzle, result, until)
			if err != nil {
				return err
			}
			outcomes = append(outcomes, o)
		}
		return nil
	}
	for _, threads := range slices.Sorted(maps.Keys(byThreads)) {
		err := l.pool.Share(threads).Run(ctx, slices.Values(byThreads[threads]), done)
		if errors.Is(err, context.DeadlineExceeded) {
			return nil, false, nil
		} else if err != nil {
			return nil, false, err
		}
	}
	return outcomes, true, nil
}

// account charges a run to the budget, and returns its outcome if it ended by until.
func (l *workerLab) account(job worker.Job, puzzle int, result worker.Result, until time.Duration) (outcome, error) {
	r, err := record.Parse(result.Line)
	if err != nil {
		return outcome{}, err
	}
	if !l.spend(priceOf(&r, l.options.Engine.UsesCPSAT()), until) {
		return outcome{}, context.DeadlineExceeded
	}
	o := outcomeOf(l.measure, &r)
	if !r.Decided() {
		o.cost = 2 * cmp.Or(l.measure.Limit(l.options.TimeLimit.Seconds(), l.options.WorkLimit), o.cost)
		o.crashed = r.Status == record.Error
		o.capped = !o.crashed && (job.TimeLimit > 0 || job.WorkLimit > 0)
		o.timedOut = !o.crashed && !o.capped
	}
	l.runs++
	if o.timedOut {
		l.timeouts++
	}
	return o, l.crossCheck(puzzle, result)
}

func (l *workerLab) tight(until time.Duration) (numbers []int) {
	const most = 12
	if l.kind != tightKind {
		return nil
	}
	ctx, cancel := l.within(l.ctx, until)
	defer cancel()
	// They are made one by one, so that those which were ready in time can be used.
	for seed := uint64(0); seed < most && l.spend(tightPrice, until); seed++ {
		puzzles, err := generate.Tight(ctx, seed, 1)
		if err != nil {
			break // the verdict says if there were none
		}
		numbers = append(numbers, len(l.jobs))
		entry := format.Entry{Name: fmt.Sprint("tight-", seed), Puzzle: puzzles[0]}
		l.jobs = append(l.jobs, worker.NewJob(entry, nil))
	}
	return numbers
}

// solvable returns how many of the first n puzzles were decided, or 0 if one of them was impossible.
func (l *workerLab) solvable(n int) (solved int) {
	for puzzle := range n {
		switch l.answers[puzzle].Status {
		case record.Infeasible:
			return 0
		case record.Solved:
			solved++
		}
	}
	return solved
}

func (l *workerLab) crossCheck(puzzle int, result worker.Result) error {
	if result.Status != record.Solved && result.Status != record.Infeasible {
		return nil
	}
	if first, known := l.answers[puzzle]; !known {
		l.answers[puzzle] = result
	} else if first.Status != result.Status {
		return fmt.Errorf("%w:\n%s%s", ErrContradiction, first.Line, result.Line)
	}
	return nil
}
