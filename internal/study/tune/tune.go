// Package tune finds fast settings for a set of puzzles by iterated racing, and measures the
// gain on puzzles that it kept out of the race.
package tune

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"pipscp/internal/prose"
	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/study/stats"
	"pipscp/internal/study/worker"
	"pipscp/internal/sys/digest"
	"pipscp/internal/sys/progress"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// maxPuzzles is how many puzzles of each kind are kept, which is more than a race gets through.
const maxPuzzles = 5000

// A Tuning searches a space round some settings. Each kind of puzzle is tuned apart, with
// an equal share of the budget, since the kinds want different parameters.
type Tuning struct {
	Settings config.Settings
	Solver   worker.Spec // of the start
	Space    Space
	Start    time.Time
	Measure  record.Measure
	Budget   time.Duration // counted in work if [Tuning.CountsWork] is true
	Cores    int
	Log      io.Writer
	Journal  Journal

	puzzles map[string][]worker.Job // by kind
	ids     map[string]bool
	met     map[string]int // by kind: the distinct puzzles so far
	rng     *rand.Rand
	cut     int // how many were added, if the rest were left out
}

// Add offers a puzzle for the tuning. A repeated puzzle is left out, so that none is both raced and held out. Of very
// many puzzles, a random sample is kept.
func (t *Tuning) Add(job worker.Job) {
	if t.puzzles == nil {
		seed, _ := t.Settings.Get(format.Kinds()[0], "seed")
		t.puzzles, t.ids, t.met = map[string][]worker.Job{}, map[string]bool{}, map[string]int{}
		t.rng = rand.New(rand.NewPCG(uint64(seed.(int64)), 0))
	}
	kind := job.Puzzle.Kind()
	if t.ids[job.ID] {
		return
	}
	t.ids[job.ID] = true
	t.met[kind]++
	if t.met[kind] <= maxPuzzles {
		t.puzzles[kind] = append(t.puzzles[kind], job)
	} else if i := t.rng.IntN(t.met[kind]); i < maxPuzzles {
		t.puzzles[kind][i] = job
	}
}

// Full reports whether the puzzles still to come must be left out, since a quarter of a budget of time went on
// reading. A tuning that is resumed stops reading where it did before.
func (t *Tuning) Full() bool {
	full := len(t.ids) >= 1000 && time.Since(t.Start) > t.Budget/4
	if len(t.Journal.earlier) > 0 {
		full = t.Journal.head.Cut > 0 && len(t.ids) >= t.Journal.head.Cut
	}
	if full {
		t.cut = len(t.ids)
	}
	return full
}

// identity returns a digest of all that gives the runs their meaning. It leaves out the command, which already names
// the journal.
func (t *Tuning) identity() string {
	parts := []any{t.Settings.Fingerprint(), t.Solver.Fingerprint, t.Settings.JSON(), t.Space, t.Measure, t.Budget, t.met}
	for _, kind := range format.Kinds() {
		if t.byClock(kind) {
			parts = append(parts, record.CPUModel(), t.Cores)
		}
		for _, job := range t.puzzles[kind] {
			parts = append(parts, digest.Of(job.ID, job.Puzzle)) // the ID leaves out the order, which steers a search
		}
	}
	return digest.Of(parts...)
}

// Idle returns a notice for each key of the space that cannot matter for any puzzle that was added. It refuses a key
// whose technique is gone from the search, if that key would otherwise matter.
func (t *Tuning) Idle() (notices []string, _ error) {
	kinds := slices.Sorted(maps.Keys(t.puzzles))
	for _, d := range t.Space {
		for _, kind := range kinds {
			if t.Space.whyIdle(t.Settings, kind, d.Key) == config.Removed {
				return nil, fmt.Errorf("%s cannot be varied, since %s; remove it", d.Key, config.Removed)
			}
		}
		matters := func(kind string) bool { return t.Space.thatMatters(t.Settings, kind).index(d.Key) >= 0 }
		if len(kinds) > 0 && !slices.ContainsFunc(kinds, matters) {
			notices = append(notices, d.Key+" is not varied: "+t.Space.whyIdle(t.Settings, kinds[0], d.Key))
		}
	}
	return notices, nil
}

// CountsWork reports whether the budget is counted in work, so that the machine's speed plays no part.
func (t *Tuning) CountsWork() bool {
	for _, options := range t.Settings.Options(io.Discard) {
		if options.WorkLimit == 0 {
			return false
		}
	}
	return inWork(t.Measure, t.Solver.Program)
}

// byClock reports whether the machine's speed has a part in tuning a kind of puzzle.
func (t *Tuning) byClock(kind string) bool {
	return !t.CountsWork() || t.Settings.Options(io.Discard)[kind].TimeLimit > 0
}

// check refuses a kind of puzzle that cannot be tuned.
func (t *Tuning) check(kind string, options solver.Options) error {
	if len(t.puzzles[kind]) < 2 {
		return fmt.Errorf(`one puzzle of %s cannot be both raced and held out; `+
			`a gain can show from %d, and "pipscp generate" makes more`, kind, 2*stats.MinPairs)
	}
	if options.TimeLimit == 0 && options.WorkLimit == 0 {
		return errors.New("tuning needs a time limit or a work limit, since a timeout costs twice that")
	}
	if t.Solver.Program.Command != nil {
		return checkProgramMeasure(t.Measure, t.Solver.Program)
	}
	return checkMeasure(t.Measure, options.Engine, t.Settings.Workers())
}

func (t *Tuning) spaceFor(kind string) Space {
	return t.Space.from(t.Settings, kind, t.Cores, fixedBy(t.Measure)...)
}

// Run returns a verdict for each kind of puzzle. If ctx ends, it returns the verdicts so far and the cause.
func (t *Tuning) Run(ctx context.Context) (verdicts []Verdict, err error) {
	kinds, options := slices.Sorted(maps.Keys(t.puzzles)), t.Settings.Options(t.Log)
	if len(kinds) == 0 {
		return nil, errors.New("there is no puzzle to tune on")
	}
	for _, kind := range kinds {
		if err := t.check(kind, options[kind]); err != nil {
			return nil, err
		}
	}
	varies := func(kind string) bool {
		return slices.ContainsFunc(t.spaceFor(kind), func(d dimension) bool { return d.Range != nil || len(d.Values) > 1 })
	}
	if !slices.ContainsFunc(kinds, varies) {
		return nil, errors.New("the space has nothing to vary: each key is of no use to this engine or these puzzles, " +
			"is fixed by a flag, the measure or the cores, or has only the start's value; change the space or the flags")
	}
	var budget clock = &wallClock{start: t.Start}
	if t.CountsWork() {
		budget = &workClock{}
	}
	budget.set(t.Journal.begin(head{Identity: t.identity(), Cut: t.cut, Spent: budget.running()}, t.Budget))
	var state atomic.Value
	state.Store("starting")
	_, stop := progress.Show(t.Log, func() (float64, string) {
		spent := budget.running()
		left := max(0, t.Budget-spent).Round(time.Second)
		return float64(spent) / float64(t.Budget), fmt.Sprintf("%s, %v left", state.Load(), left)
	})
	defer stop()
	pool := worker.NewPool(t.Cores)
	defer pool.Close()
	for i, kind := range kinds {
		l := &workerLab{
			clock: budget, ctx: ctx, measure: t.Measure, pool: pool, journal: &t.Journal, kind: kind,
			space: t.spaceFor(kind), base: t.Settings, options: options[kind], spec: t.Solver,
			jobs: t.puzzles[kind], given: len(t.puzzles[kind]), solvers: map[seeded]*worker.Solver{},
			threads: map[*candidate]int{}, answers: map[int]worker.Result{}, searched: map[int]solver.Status{},
		}
		until := l.now() + (t.Budget-l.now())/time.Duration(len(kinds)-i)
		v, err := tuneKind(l, l.space, len(l.jobs), until, t.rng, func(races, candidates int) {
			state.Store(fmt.Sprintf("%s: %s, %s", kind, prose.Count(races, "race"), prose.Count(candidates, "candidate")))
		})
		if errors.Is(err, errAllCrashed) && l.fault != "" {
			err = fmt.Errorf("%w: %s", err, l.fault)
		}
		v.Kind, v.Stopped, v.Timeouts = kind, err != nil, l.timeouts/max(l.runs, 1)
		v.Solvable, v.Measure = l.solvable(l.given), t.Measure
		v.Engine = options[kind].Engine
		v.ByClock, v.InWork = t.byClock(kind), inWork(t.Measure, t.Solver.Program)
		verdicts = append(verdicts, v)
		if err != nil {
			return verdicts, err
		}
	}
	return verdicts, nil
}
