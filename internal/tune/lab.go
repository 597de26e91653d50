package tune

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"pipscp/internal/config"
	"pipscp/internal/generate"
	"pipscp/internal/record"
	"pipscp/internal/worker"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// ErrContradiction means that one candidate solved a puzzle that another called infeasible.
var ErrContradiction = errors.New("two candidates contradict each other, which is a bug in a solver")

// A workerLab runs trials on the workers of batches.
type workerLab struct {
	ctx            context.Context
	start          time.Time
	pool           *worker.Pool
	kind           string
	space          Space
	base           config.Settings
	options        solver.Options // of the base
	jobs           []worker.Job   // by puzzle
	solvers        map[seeded]*worker.Solver
	threads        map[*candidate]int
	runs, timeouts float64
	answers        map[int]worker.Result // by puzzle: the first that decided it
}

type seeded struct {
	*candidate
	seed int
}

func (l *workerLab) now() time.Duration { return time.Since(l.start) }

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
	if limit := time.Duration(1.3*t.cap*float64(time.Second)) + time.Millisecond; t.cap > 0 && limit < l.options.TimeLimit {
		job.TimeLimit = limit
	}
	return job
}

func (l *workerLab) run(trials []trial, until time.Duration) ([]outcome, bool, error) {
	ctx, cancel := context.WithDeadline(l.ctx, l.start.Add(until))
	defer cancel()
	byThreads := map[int][]worker.Job{}
	for i, t := range trials {
		job := l.job(t)
		job.Tag = i
		byThreads[l.threads[t.candidate]] = append(byThreads[l.threads[t.candidate]], job)
	}
	outcomes := make([]outcome, len(trials))
	for _, threads := range slices.Sorted(maps.Keys(byThreads)) {
		err := l.pool.Share(threads).Run(ctx, slices.Values(byThreads[threads]), func(job worker.Job, result worker.Result) error {
			outcomes[job.Tag] = l.outcomeOf(job, result)
			return l.crossCheck(trials[job.Tag].puzzle, result)
		})
		if errors.Is(err, context.DeadlineExceeded) {
			return nil, false, nil
		} else if err != nil {
			return nil, false, err
		}
	}
	return outcomes, true, nil
}

func (l *workerLab) outcomeOf(job worker.Job, result worker.Result) outcome {
	penalty := 2 * l.options.TimeLimit.Seconds()
	switch l.runs++; result.Status {
	case record.Error:
		return outcome{cost: penalty, seconds: result.Seconds, crashed: true}
	case record.Unknown:
		if job.TimeLimit == 0 {
			l.timeouts++
		}
		return outcome{cost: penalty, seconds: result.Seconds, capped: job.TimeLimit > 0, timedOut: job.TimeLimit == 0}
	}
	return outcome{cost: result.Seconds, seconds: result.Seconds}
}

func (l *workerLab) tight(until time.Duration) (numbers []int) {
	const most = 12
	if l.kind != tightKind {
		return nil
	}
	ctx, cancel := context.WithDeadline(l.ctx, l.start.Add(until))
	defer cancel()
	// They are made one by one, so that those which were ready in time can be used.
	for seed := range uint64(most) {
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
