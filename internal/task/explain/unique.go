package explain

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"time"

	"pipscp/internal/sys/activity"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// A Draft is a puzzle's count of placements, with the ways that were found to leave exactly one.
type Draft struct {
	solver.Tally
	// Repairs all have the same number of steps, and a count has shown that each leaves one solution.
	// If Minimal, then none of their steps can be left out.
	Repairs []Repair
	Minimal bool
	// Twins are two solutions that no new rule can tell apart, if such were met and there is no repair.
	Twins []puzzle.Solution
	// Hopeless means that every solution has a twin.
	Hopeless bool
}

// IsUnique reports whether the draft needs no change.
func (d Draft) IsUnique() bool { return d.Complete && d.Status == solver.Solved && d.Second == nil }

const (
	mostListed = 5000    // solutions of the draft, among which one is chosen to keep
	mostPieces = 200_000 // dominoes or slots in all of those, which bounds the memory
	mostRivals = 100     // solutions that are listed after each round of tightening
	mostDrawn  = 2000    // solutions that are tried where there are too many to list
	usualTries = 20      // solutions for which a repair is made, in order to choose the best
)

// A setter looks for the changes that single out one solution of a draft.
type setter struct {
	explainer
	lastResort bool // whether those tightenings may be used
}

// Unique counts the placements of an entry's puzzle and, if there are several, finds up to that many repairs
// that leave one, all within the time limit. The entry's format can hold each repaired puzzle.
func Unique(ctx context.Context, entry format.Entry, options solver.Options, repairs int) (d Draft, err error) {
	if options.Extend != nil {
		return d, errExtension
	}
	d.Tally, err = solver.All(ctx, entry.Puzzle, solver.CountOptions{Options: options, UpTo: 2}, nil)
	if err != nil || d.Second == nil {
		return d, err
	}
	start := time.Now().Add(-d.Elapsed)
	s := &setter{explainer: explainer{Puzzle: entry.Puzzle, options: options}}
	s.limitFrom(start)
	activity.Stage(ctx, "several solutions; looking for changes that leave one")
	err = s.mend(ctx, &d, entry.Format, repairs)
	d.Elapsed = time.Since(start)
	return d, err
}

func (s *setter) mend(ctx context.Context, d *Draft, formatName string, wanted int) error {
	some, cancel := s.share(ctx, 4)
	defer cancel()
	listed, complete, err := s.list(some, s.Puzzle, min(mostListed, mostPieces/s.Size()), 0)
	if err != nil {
		return err
	}
	d.Count.SetInt64(int64(max(2, len(listed))))
	d.Complete = complete
	all := s.Tightenings(d.Solution)
	tightest, _ := s.Tighten(d.Solution, all...)
	_, unfit := format.Text(tightest, formatName)
	rounds := []bool{false}
	if unfit == nil && slices.ContainsFunc(all, isLastResort) {
		rounds = append(rounds, true)
	}
	for i := 0; i < len(rounds) && err == nil && d.Repairs == nil; i++ {
		s.lastResort = rounds[i]
		part, cancel := s.share(ctx, time.Duration(len(rounds)-i))
		err = s.choose(part, d, listed, wanted)
		cancel()
	}
	return err
}

func isLastResort(t puzzle.Tightening) bool { return t.LastResort }

// choose makes a repair for each of several solutions, and gives the draft the best of them.
func (s *setter) choose(ctx context.Context, d *Draft, listed []puzzle.Solution, wanted int) error {
	early, cancel := s.share(ctx, 4)
	defer cancel()
	known := s.readAll(listed)
	candidates := s.drawn(ctx)
	if d.Complete {
		candidates = slices.Values(ranked(early, listed, known))
	}
	var minimal, others []Repair
	tried, twinned := 0, 0
	for kept := range candidates {
		tried++
		twins, unique, err := s.rivals(ctx, kept, s.tightenings(kept), 1)
		if unique {
			var repair Repair
			var isMinimal bool
			if repair, isMinimal, err = s.singleOut(ctx, kept, known); isMinimal {
				minimal = append(minimal, repair)
			} else {
				others = append(others, repair)
			}
		}
		if err != nil {
			return err
		}
		if len(twins) > 0 {
			twinned++
			d.Twins = []puzzle.Solution{kept, twins[0]}
		}
		enough := tried >= max(wanted, usualTries) || early.Err() != nil
		if ctx.Err() != nil || enough && len(minimal)+len(others) > 0 {
			break
		}
	}
	d.Hopeless = d.Complete && twinned == len(listed)
	if d.Minimal = minimal != nil; d.Minimal {
		others = minimal
	}
	if others != nil {
		d.Repairs, d.Twins = best(others, wanted), nil
	}
	return nil
}

// best returns those of the fewest steps, with the fewest rules first. Of longer ones than one step, it returns one.
func best(repairs []Repair, wanted int) []Repair {
	slices.SortFunc(repairs, func(a, b Repair) int {
		return cmp.Or(len(a.Steps)-len(b.Steps), len(a.Puzzle.Rules())-len(b.Puzzle.Rules()),
			cmp.Compare(a.String(), b.String()))
	})
	repairs = slices.CompactFunc(repairs, func(a, b Repair) bool { return a.String() == b.String() })
	n := 1
	for n < min(wanted, len(repairs)) && len(repairs[n].Steps) == 1 {
		n++
	}
	return repairs[:n]
}

// ranked puts all the solutions in the order of how few tightenings set them apart, as far as time allows.
func ranked(ctx context.Context, solutions []puzzle.Solution, readings []reading) []puzzle.Solution {
	needs, order := make([]int, len(solutions)), make([]int, len(solutions))
	for i := range solutions {
		needs[i], order[i] = math.MaxInt, i
		if ctx.Err() == nil {
			if chosen, alike := cover(readings[i], readings); alike == 1 {
				needs[i] = len(chosen)
			}
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(needs[i], needs[j]) })
	sorted := make([]puzzle.Solution, len(solutions))
	for k, i := range order {
		sorted[k] = solutions[i]
	}
	return sorted
}

// drawn yields a solution for each of many seeds, since those of one listing are nearly the same.
func (s *setter) drawn(ctx context.Context) iter.Seq[puzzle.Solution] {
	return func(yield func(puzzle.Solution) bool) {
		for seed := range int32(mostDrawn) {
			found, _, _ := s.list(ctx, s.Puzzle, 1, seed) // the same puzzle was listed without an error
			if len(found) == 0 || !yield(found[0]) {
				return
			}
		}
	}
}

// list returns up to that many solutions, and whether they are all.
func (s *setter) list(ctx context.Context, p puzzle.Puzzle, most int, seed int32) ([]puzzle.Solution, bool, error) {
	options := solver.CountOptions{Options: s.options, UpTo: uint64(most)}
	options.Seed ^= seed
	var found []puzzle.Solution
	tally, err := solver.All(ctx, p, options, func(solution puzzle.Solution) bool {
		found = append(found, solution)
		return true
	})
	return found, tally.Complete, err
}
