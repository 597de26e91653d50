package explain

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"pipscp/internal/sys/activity"
	"pipscp/internal/task/draw"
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
	mostWalked = 2000    // solutions that are tried where there are too many to list
	usualTries = 20      // solutions for which a repair is made, in order to choose the best
)

// A setter looks for the changes that single out one solution of a draft.
type setter struct {
	explainer
	rng        *rand.Rand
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
	s.rng = rand.New(rand.NewPCG(uint64(options.Seed), 0))
	s.limitFrom(start)
	activity.Stage(ctx, "several solutions; looking for changes that leave one")
	err = s.mend(ctx, &d, entry.Format, repairs)
	d.Elapsed = time.Since(start)
	return d, err
}

func (s *setter) mend(ctx context.Context, d *Draft, formatName string, wanted int) error {
	some, cancel := s.share(ctx, 4)
	defer cancel()
	listed, complete, err := s.list(some, s.Puzzle, min(mostListed, mostPieces/s.Size()))
	if err != nil {
		return err
	}
	if len(listed) < 2 {
		listed = []puzzle.Solution{d.Solution, d.Second}
	}
	d.Count.SetInt64(int64(len(listed)))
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
	if len(s.tightenings(d.Solution)) == 0 { // the rules say all that they can
		d.Twins, d.Hopeless = []puzzle.Solution{d.Solution, d.Second}, true
		return nil
	}
	early, cancel := s.share(ctx, 4)
	defer cancel()
	known := s.readAll(listed)
	order, most := ranked(early, listed, known), mostWalked
	if d.Complete {
		most = len(order)
	}
	var made []attempt
	kept, twinned := order[0], 0
	for try := 1; ctx.Err() == nil; try++ {
		a, err := s.singleOut(ctx, kept, known)
		switch {
		case err != nil:
			return err
		case a.twin != nil:
			d.Twins = []puzzle.Solution{kept, a.twin}
			twinned++
		case a.Puzzle != nil:
			made = append(made, a)
		}
		if try == most || made != nil && (try >= max(wanted, usualTries) || early.Err() != nil) {
			break
		}
		if d.Complete {
			kept = order[try]
		} else if kept, err = s.walk(ctx, kept, a.twin); err != nil {
			return err
		}
	}
	d.Hopeless = d.Complete && twinned == len(listed)
	if made != nil {
		d.Repairs, d.Minimal = best(made, wanted)
		d.Twins = nil
	}
	return nil
}

// best prefers repairs that are known to be minimal, then those of few steps, and then those that add few rules.
// It returns several only if each is a single step.
func best(made []attempt, wanted int) (repairs []Repair, minimal bool) {
	minimal = slices.ContainsFunc(made, func(a attempt) bool { return a.minimal })
	for _, a := range made {
		if a.minimal == minimal {
			repairs = append(repairs, a.Repair)
		}
	}
	slices.SortFunc(repairs, func(a, b Repair) int {
		return cmp.Or(len(a.Steps)-len(b.Steps), len(a.Puzzle.Rules())-len(b.Puzzle.Rules()),
			cmp.Compare(a.String(), b.String()))
	})
	repairs = slices.CompactFunc(repairs, func(a, b Repair) bool { return a.String() == b.String() })
	n := 1
	for n < min(wanted, len(repairs)) && len(repairs[n].Steps) == 1 {
		n++
	}
	return repairs[:n], minimal
}

// ranked sorts the solutions by how few tightenings set each apart from the others. Those for which there was no time
// come last.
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

// walk returns a solution that differs from the last one only near two cells. It is for a draft with too many solutions
// to list. Nearly every solution of a large board has a twin, so one of the cells is chosen where the last solution
// differs from its twin.
func (s *setter) walk(ctx context.Context, last, twin puzzle.Solution) (puzzle.Solution, error) {
	faces := s.Diagram(nil).Faces
	a, b := faces[s.rng.IntN(len(faces))].Cell, faces[s.rng.IntN(len(faces))].Cell
	if twin != nil {
		differences := draw.Differences(s.Puzzle, last, twin)
		a = differences[s.rng.IntN(len(differences))]
	}
	held := slices.DeleteFunc(s.Tightenings(last), func(t puzzle.Tightening) bool {
		return t.Cell == nil || near(a, *t.Cell) || near(b, *t.Cell)
	})
	nearby, _, err := s.rivals(ctx, last, held, mostRivals)
	if len(nearby) == 0 {
		return last, err
	}
	s.rng.Shuffle(len(nearby), func(i, j int) { nearby[i], nearby[j] = nearby[j], nearby[i] })
	return ranked(ctx, nearby, s.readAll(nearby))[0], err
}

func near(a, b puzzle.Cell) bool { return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) <= 2 }

// list returns up to that many solutions, and whether they are all.
func (s *setter) list(ctx context.Context, p puzzle.Puzzle, most int) ([]puzzle.Solution, bool, error) {
	options := solver.CountOptions{Options: s.options, UpTo: uint64(most)}
	var found []puzzle.Solution
	tally, err := solver.All(ctx, p, options, func(solution puzzle.Solution) bool {
		found = append(found, solution)
		return true
	})
	return found, tally.Complete, err
}
