package explain

import (
	"context"
	"errors"
	"slices"

	"pipscp/puzzle"
	"pipscp/solver"
)

// tightenings returns the tightenings that may be used. They stand in the same order for every solution.
func (s *setter) tightenings(solution puzzle.Solution) []puzzle.Tightening {
	if s.lastResort {
		return s.Tightenings(solution)
	}
	return slices.DeleteFunc(s.Tightenings(solution), isLastResort)
}

// A reading is the value of each tightening in one solution.
type reading []int32

func (s *setter) read(solution puzzle.Solution) (r reading) {
	for _, t := range s.tightenings(solution) {
		r = append(r, int32(t.Value))
	}
	return r
}

func (s *setter) readAll(solutions []puzzle.Solution) (readings []reading) {
	for _, solution := range solutions {
		readings = append(readings, s.read(solution))
	}
	return readings
}

// cover is the greedy method for set cover: it chooses the tightening that rules out the most rivals, until no
// more can be ruled out. It also returns how many are left, which read just as the kept solution does.
func cover(kept reading, rivals []reading) (chosen []int, alike int) {
	rivals = slices.Clone(rivals)
	for {
		ruledOut := make([]int, len(kept))
		for _, rival := range rivals {
			for k, value := range kept {
				if rival[k] != value {
					ruledOut[k]++
				}
			}
		}
		if len(kept) == 0 || slices.Max(ruledOut) == 0 {
			return chosen, len(rivals)
		}
		k := slices.Index(ruledOut, slices.Max(ruledOut))
		chosen = append(chosen, k)
		rivals = slices.DeleteFunc(rivals, func(rival reading) bool { return rival[k] != kept[k] })
	}
}

// rivals returns some other solutions that those tightenings leave, and whether it is certain that there is none.
func (s *setter) rivals(
	ctx context.Context, kept puzzle.Solution, tightenings []puzzle.Tightening, most int,
) (rivals []puzzle.Solution, unique bool, err error) {
	p, _ := s.Tighten(kept, tightenings...)
	found, complete, err := s.list(ctx, p, most+1)
	rivals = slices.DeleteFunc(slices.Clone(found), func(r puzzle.Solution) bool { return r.String() == kept.String() })
	if complete && len(rivals) == len(found) {
		err = errors.Join(solver.ErrWrongSolution, errors.New("a count missed the solution that was to be kept"))
	}
	return rivals, complete && len(found) == 1 && err == nil, err
}

// An attempt tries to make one solution the only one. It ends with a repair, with a twin of that solution, or with
// neither if time ran out.
type attempt struct {
	Repair
	minimal bool
	twin    puzzle.Solution
}

// singleOut adds tightenings until the kept solution is the only one, and then leaves out each that is not needed. A
// tightening never adds a solution, so one that was needed once stays needed. A tightening is left out only after a
// count has shown that the rest are enough, so the repair is right whenever time runs out.
func (s *setter) singleOut(ctx context.Context, kept puzzle.Solution, known []reading) (attempt, error) {
	twins, unique, err := s.rivals(ctx, kept, s.tightenings(kept), 1)
	if len(twins) > 0 {
		return attempt{twin: twins[0]}, err
	}
	if !unique {
		return attempt{}, err
	}
	chosen, err := s.gather(ctx, kept, known)
	if err != nil {
		return attempt{}, err
	}
	slices.Reverse(chosen) // the last were chosen for the least
	open, err := inRounds(ctx, chosen, func(ctx context.Context, t puzzle.Tightening) (bool, error) {
		fewer := without(chosen, t)
		rivals, unique, err := s.rivals(ctx, kept, fewer, 1)
		if unique {
			chosen = fewer
		}
		return unique || len(rivals) > 0, err
	})
	p, steps := s.Tighten(kept, chosen...)
	return attempt{Repair: Repair{Steps: steps, Puzzle: p, Solution: kept}, minimal: len(open) == 0}, err
}

// gather returns tightenings that leave only the kept solution. If half of the time is not enough to choose some, it
// returns them all.
func (s *setter) gather(
	ctx context.Context, kept puzzle.Solution, known []reading,
) (chosen []puzzle.Tightening, _ error) {
	half, cancel := s.share(ctx, 2)
	defer cancel()
	all := s.tightenings(kept)
	for {
		more, _ := cover(s.read(kept), known)
		for _, k := range more {
			chosen = append(chosen, all[k])
		}
		rivals, unique, err := s.rivals(half, kept, chosen, mostRivals)
		switch {
		case unique || err != nil:
			return chosen, err
		case len(rivals) == 0:
			return append(chosen, without(all, chosen...)...), nil
		}
		known = s.readAll(rivals)
	}
}
