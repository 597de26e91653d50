package tune

import (
	"fmt"
	"time"

	"pipscp/internal/study/stats"
	"pipscp/internal/sys/display"
)

// Figures sums up some runs. One that is undecided counts with the time that it was given.
type Figures struct {
	Runs, Undecided int
	Total, Worst    float64 // in seconds
}

func (f *Figures) add(o outcome) {
	f.Runs++
	f.Total += o.seconds
	f.Worst = max(f.Worst, o.seconds)
	if !o.decided() {
		f.Undecided++
	}
}

func (f Figures) String() string {
	over := ""
	if f.Undecided > 0 {
		over = "over "
	}
	return fmt.Sprintf("mean %s, worst %s, %d of %d runs undecided",
		over+display.Seconds(f.Total/float64(f.Runs)), over+display.Seconds(f.Worst), f.Undecided, f.Runs)
}

// holdOut runs the start and the best candidate in turns, with up to five seeds, on puzzles that took no part in the
// choice. If the start is itself the best, it runs alone with one seed.
func (r *racer) holdOut(v *Verdict, best *candidate, puzzles []int, until time.Duration) error {
	sides, runs := []*candidate{r.start, best}, 5*len(puzzles)
	if best == r.start {
		sides, runs = sides[:1], len(puzzles)
	}
	figures := []*Figures{&v.Start, &v.Best}
	costs := [2][]float64{make([]float64, len(puzzles)), make([]float64, len(puzzles))}
	undecided := [2][]int{make([]int, len(puzzles)), make([]int, len(puzzles))}
	var err error
	for n := range runs {
		place := n % len(puzzles)
		trials := make([]trial, len(sides))
		for side, c := range sides {
			trials[(side+n)%len(sides)] = trial{c, instance{puzzles[place], n / len(puzzles)}, 0}
		}
		var outcomes []outcome
		var inTime bool
		outcomes, inTime, err = r.run(trials, until)
		if err != nil || !inTime {
			break
		}
		for side, c := range sides {
			o := outcomes[(side+n)%len(sides)]
			figures[side].add(o)
			costs[side][place] += o.cost
			c.crashed = c.crashed || o.crashed
			if !o.decided() {
				undecided[side][place]++
			}
		}
	}
	for place := range puzzles {
		if undecided[1][place] > undecided[0][place] {
			v.Lost++
		}
	}
	if err == nil && best != r.start && !best.crashed {
		measured := min(v.Best.Runs, len(puzzles))
		v.SpeedUp = stats.TotalRatio(costs[0][:measured], costs[1][:measured])
	}
	return err
}

// tightKind is the kind of puzzle of which tight ones can be made quickly.
const tightKind = "pips"

// tryTight runs the start and the best candidate on generated tight puzzles, on which settings that suit loose puzzles
// can hang. No run gets more than a quarter of the time that is left, so that a hanging run counts as undecided and
// does not merely use up the budget.
func (r *racer) tryTight(v *Verdict, best *candidate, until time.Duration) error {
	puzzles, err := r.tight(r.now() + (until-r.now())/2)
	if err != nil {
		return err
	}
	for _, puzzle := range puzzles {
		in, most := instance{puzzle, 0}, (until-r.now()).Seconds()/4
		if most < hardSeconds {
			break
		}
		// The lab is called directly, since these puzzles say nothing of how hard the user's are.
		outcomes, inTime, err := r.lab.run([]trial{{r.start, in, most}, {best, in, most}}, until)
		if err != nil || !inTime {
			return err
		}
		v.TightStart.add(outcomes[0])
		v.TightBest.add(outcomes[1])
	}
	return nil
}

func (v Verdict) slowerOnTight() bool {
	return v.TightBest.Undecided > v.TightStart.Undecided || muchSlower(v.TightBest.Total, v.TightStart.Total)
}
