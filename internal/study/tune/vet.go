package tune

import (
	"cmp"
	"slices"
	"time"
)

// run has the lab run the trials, and remembers how the start did.
func (r *racer) run(trials []trial, until time.Duration) ([]outcome, bool, error) {
	outcomes, inTime, err := r.lab.run(trials, until)
	for i, o := range outcomes {
		if trials[i].candidate == r.start && !o.capped {
			r.byStart[trials[i].instance] = o
		}
	}
	return outcomes, inTime, err
}

// startOn returns how the start does on an instance, and runs it only if that is not known.
func (r *racer) startOn(in instance, until time.Duration) (_ outcome, inTime bool, err error) {
	if o, known := r.byStart[in]; known {
		return o, true, nil
	}
	_, inTime, err = r.run([]trial{{r.start, in, 0}}, until)
	return r.byStart[in], inTime, err
}

// holdToStart bars a candidate that timed out on an instance which the start decides.
func (r *racer) holdToStart(c *candidate, in instance, until time.Duration) (inTime bool, err error) {
	if c == r.start {
		return true, nil
	}
	o, inTime, err := r.startOn(in, until)
	if inTime && o.decided() {
		c.weaker = true
		r.noteHard(in)
	}
	return inTime, err
}

func (r *racer) noteHard(in instance) {
	if !slices.Contains(r.hard, in) {
		r.hard = append(r.hard, in)
	}
}

// vet runs a candidate on every training puzzle that time allows, since a race sees only some puzzles and hard ones are
// rare. If the start is far quicker on one of the candidate's slowest puzzles, that puzzle and the start join the next
// race.
func (r *racer) vet(c *candidate, until time.Duration) error {
	const block, suspects = 8, 3
	var ran []instance
	for c.vetted < len(r.training) && !c.barred() {
		var instances []instance
		for _, puzzle := range r.training[c.vetted:min(c.vetted+block, len(r.training))] {
			instances = append(instances, instance{puzzle, 0})
		}
		_, inTime, err := r.measure([]*candidate{c}, instances, 0, until)
		if err != nil {
			return err
		}
		if !inTime {
			break
		}
		c.vetted += len(instances)
		ran = append(ran, instances...)
	}
	slices.SortFunc(ran, func(a, b instance) int { return cmp.Compare(c.runs[b].cost, c.runs[a].cost) })
	for _, in := range ran[:min(suspects, len(ran))] {
		o, inTime, err := r.startOn(in, until)
		if err != nil || !inTime {
			return err
		}
		if !muchSlower(c.runs[in].cost, o.cost) || c.runs[in].decided() && c.runs[in].seconds <= hardSeconds {
			continue
		}
		r.noteHard(in)
		if !slices.Contains(r.elites, r.start) {
			r.elites = append(r.elites, r.start)
		}
	}
	return nil
}

// hardSeconds is the time from which a puzzle counts as hard.
const hardSeconds = 0.1

// muchSlower reports whether one time is above another by more than luck and noise explain.
func muchSlower(seconds, other float64) bool { return seconds > 3*other && seconds > hardSeconds }

// easyPuzzles returns how many puzzles the start ran, or 0 if one of them was hard for it.
func (r *racer) easyPuzzles() int {
	puzzles := map[int]bool{}
	for in, o := range r.byStart {
		if !o.decided() || o.seconds >= hardSeconds {
			return 0
		}
		puzzles[in.puzzle] = true
	}
	return len(puzzles)
}
