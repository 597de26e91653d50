package tune

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/study/stats"
	"pipscp/solver"
)

var errAllCrashed = errors.New("every candidate crashed")

// A Verdict is what tuning found for one kind of puzzle.
type Verdict struct {
	Kind                          string
	Training, HeldOut, Candidates int
	// Values has the best settings in the space, and Changes lists those that differ from the start.
	Values  config.Values
	Changes []Change
	// SpeedUp is on the held-out puzzles alone. It has no pairs if it was not measured.
	SpeedUp stats.Ratio
	// Start and Best say how the start and the winner did on the held-out puzzles.
	Start, Best Figures
	// Lost is how many held-out puzzles the best left undecided more often than the start.
	Lost int
	// Weaker is how many candidates were dropped for leaving undecided what the start decides.
	Weaker int
	// Vetted is how many of the training puzzles the best was checked on.
	Vetted int
	// Easy is how many puzzles the start ran, if none was hard for it, and else 0.
	Easy int
	// Solvable is how many puzzles were decided, if none was impossible, and else 0.
	Solvable int
	// TightStart and TightBest say how the start and the winner did on generated tight puzzles.
	TightStart, TightBest Figures
	// Timeouts is the share of the runs that reached the time limit.
	Timeouts float64
	// Engine is the engine of the start.
	Engine solver.Engine
	// Measure is what the speed-up and the worths are in.
	Measure record.Measure
	// InWork means that the figures are of deterministic work.
	InWork bool
	// ByClock means that the budget or a limit went by the clock.
	ByClock bool
	// Stopped means that tuning was interrupted, so Values is the best so far.
	Stopped bool
}

// A Change is one setting that tuning changed.
type Change struct {
	Key      string
	From, To any
	// Worth is the factor by which the cost of the training puzzles grows without the change, or 0 if that was not
	// measured.
	Worth float64
	// AtLeast means that this measurement was cut short.
	AtLeast bool
}

// Gain reports whether the held-out puzzles show that the best settings are faster, and decide no less.
func (v Verdict) Gain() bool {
	return v.Lost == 0 && v.SpeedUp.Low > 1 && v.SpeedUp.Value > worthKeeping
}

// worthKeeping is the least speed-up that is not put down to the machine's noise.
const worthKeeping = 1.03

// tuneKind chooses a winner, measures it on a third of the puzzles that were held out, and tries it on tight puzzles.
// Even with an error, the verdict has the best settings so far.
func tuneKind(
	l lab, space Space, puzzles int, until time.Duration, rng *rand.Rand, report func(races, candidates int),
) (v Verdict, err error) {
	order, start := rng.Perm(puzzles), l.now()
	heldOut := order[:min(max(puzzles/3, stats.MinPairs), puzzles/2)]
	r := &racer{
		lab: l, space: space, rng: rng, training: order[len(heldOut):], known: map[string]*candidate{}, report: report,
	}
	r.byStart = map[instance]outcome{}
	r.start, _ = r.candidateAt(make(point, len(space)))
	r.elites = []*candidate{r.start}
	at := func(share float64) time.Duration { return start + time.Duration(share*float64(until-start)) }

	v = Verdict{Training: len(r.training), HeldOut: len(heldOut)}
	best, worths, err := r.choose(&v, at)
	if err == nil {
		err = r.holdOut(&v, best, heldOut, at(0.93))
	}
	if err == nil && v.Gain() {
		err = r.tryTight(&v, best, until)
	}
	v.Vetted, v.Easy = best.vetted, r.easyPuzzles()
	for _, c := range r.known {
		if c.weaker {
			v.Weaker++
		}
	}
	v.Values = space.values(best.point)
	for i, value := range best.point {
		if change := worths[i]; value != 0 {
			change.Key, change.From, change.To = space[i].Key, space[i].Values[0], space[i].Values[value]
			v.Changes = append(v.Changes, change)
		}
	}
	slices.SortStableFunc(v.Changes, func(a, b Change) int { return cmp.Compare(b.Worth, a.Worth) })
	return v, err
}

// choose returns the winner on the training puzzles, and the worth of its changes.
func (r *racer) choose(v *Verdict, at func(share float64) time.Duration) (*candidate, map[int]Change, error) {
	err := r.iterate(at(0.55))
	v.Candidates = len(r.known)
	best, worths := r.standing(r.elites)[0], map[int]Change{}
	if err == nil {
		best, err = r.ablate(best, worths, at(0.7))
	}
	// A winner that fails its vetting gives way to the next elite, and at last to the start.
	for err == nil && best != r.start {
		err = r.vet(best, at(0.78))
		if !best.barred() {
			break
		}
		best, worths = r.standing(r.elites)[0], nil
	}
	return best, worths, err
}

// ablate takes back each change in turn. It notes what that costs, and leaves out the changes that earn nothing.
func (r *racer) ablate(best *candidate, worths map[int]Change, until time.Duration) (*candidate, error) {
	for i := len(r.space) - 1; i >= 0; i-- {
		if best.point[i] == 0 {
			continue
		}
		left := len(slices.DeleteFunc(slices.Clone(best.point[:i+1]), func(value int) bool { return value == 0 }))
		without, _ := r.candidateAt(r.space.with(best.point, i, 0))
		change, idle, err := r.weigh(best, without, r.now()+(until-r.now())/time.Duration(left), until)
		if err != nil {
			return best, err
		}
		worths[i] = change
		if idle {
			best = without
		}
	}
	return best, nil
}

// weigh runs the best candidate afresh, side by side with one that lacks a change, until the clock reads enough. It
// returns the worth of the change, and reports whether the two seem equally fast.
func (r *racer) weigh(best, without *candidate, enough, until time.Duration) (change Change, idle bool, err error) {
	const most = 2.0
	clear(best.runs)
	clear(without.runs)
	instances := r.hardFirst(r.seen)
	for n := 0; n < len(instances) && r.now() < enough; {
		n = min(len(instances), n+max(stats.MinPairs, n/4))
		so := instances[:n]
		alive, inTime, err := r.measure([]*candidate{best}, so, 0, until)
		if len(alive) > 0 {
			alive, inTime, err = r.measure([]*candidate{without}, so, 2*most*best.total(so), until)
		}
		if !inTime || best.barred() || without.barred() {
			return change, false, err
		}
		if len(alive) == 0 {
			return Change{Worth: most, AtLeast: true}, false, nil
		}
		change.Worth = without.total(so) / best.total(so)
		idle = change.Worth < worthKeeping ||
			change.Worth < 1.15 && stats.Slower(without.costsOn(so), best.costsOn(so)) > confidence
		idle = idle && without.timeouts(so) <= best.timeouts(so)
	}
	return change, idle, nil
}
