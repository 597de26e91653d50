package report

import (
	"cmp"
	"slices"
)

type outcome uint8

const (
	solved outcome = iota
	refuted
	timedOut
	failed
	wrong
)

func (o outcome) decided() bool { return o <= refuted }

// A Wrong is an answer that is known to be false.
type Wrong struct{ Solver, Puzzle, Reason string }

// Wrongs lists the wrong answers, one for each solver and puzzle.
func (r *Report) Wrongs() []Wrong { return r.wrongs }

func (r *Report) findWrongs() {
	for _, s := range r.puzzles {
		s.solvable = r.solvable[s.id]
		for _, c := range r.solvers {
			runs := s.runs[c]
			for i := range runs {
				if runs[i].outcome == refuted && s.solvable {
					runs[i].outcome, runs[i].reason = wrong, "it says infeasible, but there is a verified solution"
				}
				s.refuted = s.refuted || runs[i].outcome == refuted
			}
			if i := slices.IndexFunc(runs, func(r run) bool { return r.outcome == wrong }); i >= 0 {
				r.wrongs = append(r.wrongs, Wrong{c.name, s.name, runs[i].reason})
			}
		}
	}
}

// A score is how one solver did on one puzzle.
type score struct {
	outcome outcome // of the median run, or wrong if any was
	seconds float64 // of that run, or its limit if it was not decided
	par2    float64 // the mean over the runs, where an undecided one costs twice its limit
	cpu     float64 // the mean
}

// shortest stands in for a time of zero, which has no logarithm.
const shortest = 1e-7

func (r *Report) score() {
	longest := shortest // stands in for the limit of runs that had none
	for _, s := range r.puzzles {
		for _, runs := range s.runs {
			for _, run := range runs {
				longest, r.limits[run.limit] = max(longest, run.seconds), true
			}
		}
	}
	for _, s := range r.puzzles {
		for _, c := range r.solvers {
			s.scores = append(s.scores, scoreOf(s.runs[c], longest))
		}
	}
}

func scoreOf(runs []run, longest float64) score {
	anyWrong := slices.ContainsFunc(runs, func(r run) bool { return r.outcome == wrong })
	each := make([]score, len(runs))
	var par2, cpu float64
	for i, r := range runs {
		switch {
		case anyWrong:
			r.outcome = wrong
		case r.outcome.decided() && r.limit > 0 && r.seconds > r.limit:
			r.outcome = timedOut // an overrun must not beat a solver that stopped in time
		}
		seconds := max(r.seconds, shortest)
		if each[i] = (score{outcome: r.outcome, seconds: seconds, par2: seconds}); !r.outcome.decided() {
			each[i].seconds = cmp.Or(r.limit, longest)
			each[i].par2 = 2 * each[i].seconds
		}
		par2, cpu = par2+each[i].par2, cpu+r.cpu
	}
	slices.SortFunc(each, func(a, b score) int { return cmp.Compare(a.par2, b.par2) })
	median := each[len(each)/2]
	median.par2, median.cpu = par2/float64(len(runs)), cpu/float64(len(runs))
	return median
}

// best returns the score of the virtual best solver, which always picks the right one.
func (s *subject) best() score {
	return slices.MinFunc(s.scores, func(a, b score) int {
		return cmp.Or(cmp.Compare(max(a.outcome, refuted), max(b.outcome, refuted)), cmp.Compare(a.par2, b.par2))
	})
}
