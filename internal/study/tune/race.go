package tune

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"pipscp/internal/study/stats"
)

// A lab runs trials. Tests put simulated costs in the place of the workers.
type lab interface {
	// run returns an outcome for each trial, unless the time is up first.
	run(trials []trial, until time.Duration) (outcomes []outcome, inTime bool, err error)
	now() time.Duration
	// tight adds a few tight puzzles, if their kind has any and time allows, and returns their numbers.
	tight(until time.Duration) ([]int, error)
}

// An instance is a puzzle with a seed.
type instance struct{ puzzle, seed int }

type trial struct {
	*candidate
	instance
	cap float64 // in the measure, or for a tight puzzle in seconds; 0 for none
}

type outcome struct {
	cost            float64 // PAR-2, in the measure
	seconds         float64 // as measured, and in work if the measure is deterministic
	capped, crashed bool
	timedOut        bool // at the limit, not at a cap
}

func (o outcome) decided() bool { return !o.capped && !o.crashed && !o.timedOut }

type candidate struct {
	point
	runs    map[instance]outcome
	crashed bool
	weaker  bool // it left undecided what the start decides
	vetted  int  // how many of the training puzzles it was checked on
}

func (c *candidate) barred() bool { return c.crashed || c.weaker }

func (c *candidate) timeouts(instances []instance) (n int) {
	for _, in := range instances {
		if c.runs[in].timedOut {
			n++
		}
	}
	return n
}

func (c *candidate) costsOn(instances []instance) []float64 {
	costs := make([]float64, len(instances))
	for i, in := range instances {
		costs[i] = c.runs[in].cost
	}
	return costs
}

func (c *candidate) total(instances []instance) float64 { return floats.Sum(c.costsOn(instances)) }

// A racer is iterated racing with capping, after irace (López-Ibáñez and others, 2016; Pérez
// Cáceres and others, 2017).
type racer struct {
	lab
	space    Space
	rng      *rand.Rand
	training []int // puzzles
	known    map[string]*candidate
	start    *candidate
	byStart  map[instance]outcome // the start's latest runs that no cap cut short
	hard     []instance           // every race begins with these, on which a candidate did far worse than the start
	seen     []instance           // the other instances of the last race
	elites   []*candidate         // the best first
	report   func(races, candidates int)
}

const (
	maxElites  = 3
	challenges = 10   // new candidates in each race
	confidence = 0.05 // the p-value at which a candidate is dropped
)

func (r *racer) candidateAt(p point) (c *candidate, isNew bool) {
	key := fmt.Sprint(p)
	if c, ok := r.known[key]; ok {
		return c, false
	}
	r.known[key] = &candidate{point: p, runs: map[instance]outcome{}}
	return r.known[key], true
}

// standing returns the candidates that are not barred or, failing any, the start.
func (r *racer) standing(candidates []*candidate) []*candidate {
	candidates = slices.DeleteFunc(slices.Clone(candidates), (*candidate).barred)
	if len(candidates) == 0 {
		return []*candidate{r.start}
	}
	return candidates
}

// iterate races until the time is up. Each race has more instances, and draws its candidates
// nearer to the elites.
func (r *racer) iterate(until time.Duration) error {
	start := r.now()
	var vetting time.Duration
	for races := 1; r.now() < until; races++ {
		r.elites = r.standing(r.elites)
		field := slices.Clone(r.elites)
		left := float64(until-r.now()) / float64(until-start)
		for tries := 0; len(field) < len(r.elites)+challenges && tries < 10*challenges; tries++ {
			parent := r.elites[min(r.rng.IntN(len(r.elites)), r.rng.IntN(len(r.elites)))]
			changes := 1 + r.rng.IntN(2+int(left*left*float64(len(r.space))/3))
			// When nothing new is near, a candidate that has lost before gets another chance.
			c, isNew := r.candidateAt(r.space.near(parent.point, changes, left, r.rng))
			if (isNew || tries > 5*challenges) && !c.barred() && !slices.Contains(field, c) {
				field = append(field, c)
			}
		}
		if done, err := r.race(field, r.moreInstances(), until); err != nil || !done {
			return err
		}
		r.report(races, len(r.known))
		// Vetting between races lets later races learn from the puzzles that earlier ones missed. It gets at most a fifth of
		// the time.
		before := r.now()
		allowed := (until-start)/5 - vetting
		if err := r.vet(r.elites[0], min(until, before+allowed/3)); err != nil {
			return err
		}
		vetting += r.now() - before
	}
	return nil
}

// moreInstances returns the instances of the last race and a few more, shuffled. It takes every puzzle with one seed
// before it takes any with the next.
func (r *racer) moreInstances() []instance {
	instances := slices.Clone(r.seen)
	for n := len(instances); n < len(r.seen)+max(4, 12-len(r.seen)); n++ {
		instances = append(instances, instance{r.training[n%len(r.training)], n / len(r.training)})
	}
	r.rng.Shuffle(len(instances), func(i, j int) { instances[i], instances[j] = instances[j], instances[i] })
	return instances
}

// race runs the field on ever longer blocks of the instances, and drops the losers after each.
func (r *racer) race(field []*candidate, drawn []instance, until time.Duration) (done bool, err error) {
	instances := r.hardFirst(drawn)
	// A machine's speed drifts and a winner was lucky, so times from earlier races do not count.
	for _, c := range field {
		clear(c.runs)
	}
	for n := 0; n < len(instances); {
		n = min(len(instances), n+max(3, n/2))
		so := instances[:n]
		leader, inTime, err := r.measure(field[:1], so, 0, until)
		if err != nil || !inTime {
			return false, err
		}
		bound := 0.0
		if len(leader) > 0 {
			bound = (1.2 + 3/float64(n)) * leader[0].total(so) // luck counts for less and less
		}
		others, inTime, err := r.measure(field[1:], so, bound, until)
		if err != nil || !inTime {
			return false, err
		}
		if len(leader)+len(others) == 0 {
			if r.start.crashed {
				return false, errAllCrashed
			}
			field = r.standing(nil)
			continue
		}
		field = dropLosers(append(leader, others...), so)
		switch champion := r.elites[0]; {
		case len(r.seen) == 0 && n >= stats.MinPairs:
			r.elites = field[:1:1] // the best so far, should there be no time to finish one race
		case len(r.seen) > 0 && n < len(instances) && !champion.barred() && !slices.Contains(field, champion):
			field = append(field, champion) // it has shown more than these few instances can tell
		}
	}
	r.elites, r.seen = field[:min(len(field), maxElites)], drawn
	return true, nil
}

func (r *racer) hardFirst(instances []instance) []instance {
	isHard := func(in instance) bool { return slices.Contains(r.hard, in) }
	return slices.Concat(r.hard, slices.DeleteFunc(slices.Clone(instances), isHard))
}

// dropLosers sorts the field by timeouts and then by time, and drops those that are slower than the best beyond doubt.
func dropLosers(field []*candidate, so []instance) []*candidate {
	slices.SortStableFunc(field, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.timeouts(so), b.timeouts(so)), cmp.Compare(a.total(so), b.total(so)))
	})
	best := field[0].costsOn(so)
	return slices.DeleteFunc(field, func(c *candidate) bool {
		return len(so) >= stats.MinPairs && stats.Slower(c.costsOn(so), best) < confidence
	})
}

// measure runs the candidates on those instances that they have not run yet. It returns the candidates that are not
// barred and whose total stays below the bound, where a bound of 0 is none. A run is capped at what is left of the
// bound, so the costs of the survivors are never cut short.
func (r *racer) measure(
	candidates []*candidate, instances []instance, bound float64, until time.Duration,
) (_ []*candidate, inTime bool, err error) {
	var trials []trial
	out, spent := map[*candidate]bool{}, make([]float64, len(candidates))
	for i, c := range candidates {
		spent[i] = c.total(instances)
	}
	for _, in := range instances {
		for i, c := range candidates {
			if _, known := c.runs[in]; known {
				continue
			}
			if left := bound - spent[i]; bound == 0 || left > 0 {
				trials = append(trials, trial{c, in, max(0, left)})
			}
		}
	}
	outcomes, inTime, err := r.run(trials, until)
	if err != nil || !inTime {
		return nil, inTime, err
	}
	for i, t := range trials {
		o := outcomes[i]
		if o.capped || o.crashed {
			out[t.candidate], t.crashed = true, t.crashed || o.crashed
		} else {
			t.runs[t.instance] = o
		}
	}
	for i, t := range trials {
		if !outcomes[i].timedOut {
			continue
		}
		inTime, err = r.holdToStart(t.candidate, t.instance, until)
		if err != nil || !inTime {
			return nil, inTime, err
		}
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool {
		return out[c] || c.weaker || bound > 0 && c.total(instances) >= bound
	}), true, nil
}
