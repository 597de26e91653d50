package tune

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"pipscp/internal/config"
	"pipscp/internal/stats"
)

var errAllCrashed = errors.New("every candidate crashed")

// A Verdict is what tuning found for one kind of puzzle.
type Verdict struct {
	Kind                          string
	Training, HeldOut, Candidates int
	// Values is the best settings of the space, and Changes those in which they differ from the start.
	Values  config.Values
	Changes []Change
	// SpeedUp is on the held-out puzzles alone. It has no pairs if it was not measured.
	SpeedUp stats.Ratio
	// Timeouts is the share of the runs that reached the time limit.
	Timeouts float64
	// Stopped means that tuning was interrupted, so Values is the best so far.
	Stopped bool
}

// A Change is one setting that tuning changed.
type Change struct {
	Key      string
	From, To any
	// Worth is how many times as long the training puzzles take without it, or 0 if that was not measured.
	Worth float64
	// AtLeast means that this measurement was cut short.
	AtLeast bool
}

// Gain reports whether the held-out puzzles show that the best settings are faster.
func (v Verdict) Gain() bool { return v.SpeedUp.Low > 1 && v.SpeedUp.Value > worthKeeping }

// worthKeeping is the least speed-up that is not put down to the machine's noise.
const worthKeeping = 1.03

// tuneKind spends the time that is left on racing, on ablation and on the held-out puzzles, which
// are a third of all. Even with an error, the verdict has the best so far.
func tuneKind(l lab, space Space, puzzles int, until time.Duration, rng *rand.Rand, report func(races, candidates int)) (v Verdict, err error) {
	order, start := rng.Perm(puzzles), l.now()
	heldOut := order[:min(max(puzzles/3, stats.MinPairs), puzzles/2)]
	r := &racer{lab: l, space: space, rng: rng, training: order[len(heldOut):], known: map[string]*candidate{}, report: report}
	base, _ := r.candidateAt(make(point, len(space)))
	r.elites = []*candidate{base}
	at := func(share float64) time.Duration { return start + time.Duration(share*float64(until-start)) }

	err = r.iterate(at(0.6))
	best, worths := r.elites[0], map[int]Change{}
	v = Verdict{Training: len(r.training), HeldOut: len(heldOut), Candidates: len(r.known)}
	if err == nil {
		best, err = r.ablate(best, worths, at(0.8))
	}
	if err == nil && best != base {
		v.SpeedUp, err = r.holdOut(base, best, heldOut, until)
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
		if worths[i] = change; idle {
			best = without
		}
	}
	return best, nil
}

// weigh runs both afresh and side by side until it has had enough time, and reports whether they seem as fast.
func (r *racer) weigh(best, without *candidate, enough, until time.Duration) (change Change, idle bool, err error) {
	const most = 2.0
	clear(best.costs)
	clear(without.costs)
	for n := 0; n < len(r.seen) && r.now() < enough; {
		n = min(len(r.seen), n+max(stats.MinPairs, n/4))
		so := r.seen[:n]
		alive, inTime, err := r.measure([]*candidate{best}, so, 0, until)
		if len(alive) > 0 {
			alive, inTime, err = r.measure([]*candidate{without}, so, 2*most*best.total(so), until)
		}
		if !inTime || best.crashed || without.crashed {
			return change, false, err
		}
		if len(alive) == 0 {
			return Change{Worth: most, AtLeast: true}, false, nil
		}
		change.Worth = without.total(so) / best.total(so)
		idle = change.Worth < worthKeeping || change.Worth < 1.15 && stats.Slower(without.costsOn(so), best.costsOn(so)) > confidence
	}
	return change, idle, nil
}

// holdOut runs both on puzzles that took no part in the choice, in turns, with up to five seeds.
func (r *racer) holdOut(base, best *candidate, puzzles []int, until time.Duration) (stats.Ratio, error) {
	totals := [2][]float64{make([]float64, len(puzzles)), make([]float64, len(puzzles))}
	measured := 0
	for n := 0; n < 5*len(puzzles); n += 2 {
		var trials []trial
		for k := n; k < n+2; k++ {
			in := instance{puzzles[k%len(puzzles)], k / len(puzzles)}
			trials = append(trials, trial{base, in, 0}, trial{best, in, 0})
		}
		trials[2], trials[3] = trials[3], trials[2]
		outcomes, inTime, err := r.run(trials, until)
		if err != nil {
			return stats.Ratio{}, err
		} else if !inTime {
			break
		}
		for i, t := range trials {
			side := slices.Index([]*candidate{base, best}, t.candidate)
			if totals[side][(n+i/2)%len(puzzles)] += outcomes[i].cost; outcomes[i].crashed && t.candidate == best {
				return stats.Ratio{}, nil
			}
		}
		measured = min(n+2, len(puzzles))
	}
	return stats.TotalRatio(totals[0][:measured], totals[1][:measured]), nil
}
