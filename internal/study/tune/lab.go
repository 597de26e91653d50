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
	"pipscp/puzzle"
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
	journal        *Journal
	kind           string
	space          Space
	base           config.Settings
	options        solver.Options // of the base
	spec           worker.Spec    // of the base
	jobs           []worker.Job   // by puzzle
	given          int            // how many puzzles are the user's; tight ones follow
	solvers        map[seeded]*worker.Solver
	threads        map[*candidate]int
	runs, timeouts float64
	answers        map[int]worker.Result // by puzzle: the first that decided it
	searched       map[int]solver.Status // by puzzle: what the search says, if a program called it infeasible
	dearest        float64               // the highest cost of a decided run
	fault          string                // the reason of the last run that failed
}

type seeded struct {
	*candidate
	seed int
}

// settings returns the settings of the start, with the values of p in the first stage and the seed moved on.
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
		l.solvers[key] = worker.NewSolver(l.spec, settings)
	}
	job := l.jobs[t.puzzle]
	job.Solver = l.solvers[key]
	// CP-SAT gives up a little before its limit, which must not count against a candidate.
	limit := time.Duration(1.3*t.cap*float64(time.Second)) + time.Millisecond
	// A race's cap is in the measure, which only a limit in the same unit can enforce.
	byWork := inWork(l.measure, l.spec.Program)
	enforceable := l.measure.IsWall() || l.measure.IsWork() && byWork || t.puzzle >= l.given
	switch {
	case t.cap == 0 || !enforceable:
	case byWork:
		if l.options.WorkLimit == 0 || limit.Seconds() < l.options.WorkLimit {
			job.WorkLimit = limit.Seconds()
		}
	case l.options.TimeLimit == 0 || limit < l.options.TimeLimit:
		job.TimeLimit = limit
	}
	return job
}

// recall begins a step, and returns what the journal has of it.
func (l *workerLab) recall(task ...any) (step string, done []entry, timeUp bool) {
	step, done = l.journal.next(task...)
	if len(done) == 0 {
		return step, nil, false
	}
	last := done[len(done)-1]
	l.set(last.Spent)
	if last.TimeUp {
		done = done[:len(done)-1]
	}
	return step, done, last.TimeUp
}

// note reads the clock, and puts an entry into the journal.
func (l *workerLab) note(step string, e entry) {
	e.Step, e.Spent = step, l.running()
	l.set(e.Spent)
	l.journal.add(e)
}

// run accounts for the results in the order of the trials, whether they come from the journal or from workers that
// finish in any order. So under a work clock, the budget runs out at the same trial with any number of jobs.
func (l *workerLab) run(trials []trial, until time.Duration) (outcomes []outcome, inTime bool, err error) {
	task := []any{until}
	for _, t := range trials {
		task = append(task, t.point, t.puzzle, t.seed, t.cap)
	}
	step, done, timeUp := l.recall(task...)
	ended := map[int]entry{}
	var stop error
	take := func(e entry) error {
		ended[e.Trial] = e
		for next := len(outcomes); stop == nil && next < len(trials) && ended[next].Status != ""; next++ {
			var o outcome
			if o, stop = l.account(ended[next], trials[next].puzzle, until); stop == nil {
				outcomes = append(outcomes, o)
			}
		}
		return stop
	}
	for _, e := range done {
		err = take(e)
	}
	if timeUp {
		return nil, false, nil
	}
	if err == nil {
		err = l.runRest(trials, ended, until, func(e entry) error {
			defer l.note(step, e) // the entry is noted only once its work is charged
			return take(e)
		})
	}
	switch {
	case err != nil && !errors.Is(err, context.DeadlineExceeded):
		return nil, false, err
	case len(outcomes) < len(trials):
		l.note(step, entry{TimeUp: true})
		return nil, false, nil
	}
	return outcomes, true, nil
}

// runRest runs the trials that have not ended. One that is broken off is not given to done.
func (l *workerLab) runRest(trials []trial, ended map[int]entry, until time.Duration, done func(entry) error) error {
	ctx, cancel := l.within(l.ctx, until)
	defer cancel()
	byThreads := map[int][]worker.Job{}
	for i, t := range trials {
		if ended[i].Status == "" {
			job := l.job(t)
			job.Tag = i
			byThreads[l.threads[t.candidate]] = append(byThreads[l.threads[t.candidate]], job)
		}
	}
	report := func(job worker.Job, result worker.Result) ([]worker.Job, error) {
		r, err := record.Parse(result.Line)
		if err != nil {
			return nil, err
		}
		err = cmp.Or(l.spec.CheckSources(), checkMeasured(l.measure, &r), l.confirm(ctx, &r, trials[job.Tag].puzzle))
		if err != nil {
			return nil, err
		}
		if r.Status == record.Error {
			l.fault = r.Reason
		}
		o := outcomeOf(l.measure, &r, l.spec.Program)
		e := entry{
			Trial: job.Tag, Status: r.Status, Capped: job.TimeLimit > 0 || job.WorkLimit > 0,
			Cost: o.cost, Seconds: o.seconds, Price: priceOf(&r, l.options.Engine.UsesCPSAT() || l.spec.Program.Engine != ""),
		}
		if r.Decided() && r.Status != l.answers[trials[job.Tag].puzzle].Status {
			e.Record = string(result.Line)
		}
		return nil, done(e)
	}
	for _, threads := range slices.Sorted(maps.Keys(byThreads)) {
		if err := l.pool.Share(threads).Run(ctx, slices.Values(byThreads[threads]), report); err != nil {
			return err
		}
	}
	return nil
}

// confirm has the search check a program's "infeasible", since otherwise a value that makes the program give up would
// win. What the search leaves open under the same limits counts as undecided, as it does in a comparison.
func (l *workerLab) confirm(ctx context.Context, r *record.Record, puzzle int) error {
	if !r.IsProgram() || r.Status != record.Infeasible {
		return nil
	}
	if l.searched[puzzle] == "" {
		result, err := solver.Solve(ctx, l.jobs[puzzle].Puzzle, l.options)
		if err := cmp.Or(context.Cause(ctx), err); err != nil {
			return err
		}
		l.searched[puzzle] = result.Status
	}
	if l.searched[puzzle] == solver.Solved {
		return fmt.Errorf("%s calls %s infeasible, but it has a solution:\n%s", r.Solver, r.Name, record.JSON(r))
	}
	r.Status = string(l.searched[puzzle])
	return nil
}

// account charges a run to the budget, and returns its outcome if it ended by until.
func (l *workerLab) account(e entry, puzzle int, until time.Duration) (outcome, error) {
	if !l.spend(e.Price, until) {
		return outcome{}, context.DeadlineExceeded
	}
	o := outcome{cost: e.Cost, seconds: e.Seconds}
	if e.Status != record.Solved && e.Status != record.Infeasible {
		if l.spec.Program.Command != nil {
			o.cost = max(o.cost, l.dearest) // a program that is killed reports no stats
		}
		o.cost = 2 * cmp.Or(l.measure.Limit(l.options.TimeLimit.Seconds(), l.options.WorkLimit), o.cost)
		o.crashed = e.Status == record.Error
		o.capped = !o.crashed && e.Capped
		o.timedOut = !o.crashed && !o.capped
	} else {
		l.dearest = max(l.dearest, o.cost)
	}
	l.runs++
	if o.timedOut {
		l.timeouts++
	}
	return o, l.crossCheck(puzzle, worker.Result{Status: e.Status, Line: []byte(e.Record)})
}

func (l *workerLab) tight(until time.Duration) (numbers []int, _ error) {
	const most = 12
	if l.kind != tightKind {
		return nil, nil
	}
	// They are made one by one, so that those which were ready in time can be used.
	for seed := uint64(0); seed < most && l.spend(tightPrice, until); seed++ {
		p, err := l.makeTight(seed, until)
		if p == nil {
			return numbers, err // the verdict says if there were none
		}
		numbers = append(numbers, len(l.jobs))
		l.jobs = append(l.jobs, worker.NewJob(format.Entry{Name: fmt.Sprint("tight-", seed), Puzzle: p}, nil))
	}
	return numbers, nil
}

// makeTight returns nil if the time is up first. A puzzle that the journal says was in time is made again.
func (l *workerLab) makeTight(seed uint64, until time.Duration) (puzzle.Puzzle, error) {
	step, done, timeUp := l.recall("tight", seed, until)
	if timeUp {
		return nil, nil
	}
	ctx, cancel := l.within(l.ctx, until)
	defer cancel()
	if done != nil {
		ctx = context.WithoutCancel(ctx)
	}
	puzzles, err := generate.Tight(ctx, seed, 1)
	if done == nil && l.ctx.Err() != nil {
		return nil, context.Cause(l.ctx)
	} else if done == nil {
		l.note(step, entry{TimeUp: err != nil})
	}
	if len(puzzles) == 0 {
		return nil, nil
	}
	return puzzles[0], nil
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
