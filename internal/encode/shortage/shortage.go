// Package shortage finds reasons that a person can check why a puzzle has no solution. In Magnets, some
// lines need more of a pole than the slots can give. In Pips, some regions need more of something than the
// box holds.
//
// For Pips, each pip gets a small whole weight. A region needs the least weight that its rule allows, and no
// half serves twice. Simple weightings are tried first, and then those that a linear relaxation proposes.
// Every number in a reason is counted in integers, whoever proposed the weights.
package shortage

import (
	"context"
	"slices"

	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// A Reason is a sentence, and the rules that it speaks of, which cannot hold together.
type Reason struct {
	Text  string
	Rules []int // ascending indices into the puzzle's Rules
}

// A finder holds what does not depend on the weights.
type finder struct {
	*pips.Puzzle
	ended    func() bool // whether time has run out
	halves   []int
	holdings [][]holding // by region; none if there are too many to list
	slots    []pips.Slot // those of some tiling
}

// Find returns a reason with the fewest rules that it found, or the zero Reason.
// When ctx ends, it returns the best so far.
func Find(ctx context.Context, p puzzle.Puzzle) Reason {
	switch p := p.(type) {
	case *pips.Puzzle:
		return findInPips(ctx, p)
	case *magnets.Puzzle:
		return findInMagnets(ctx, p)
	}
	return Reason{}
}

// findInPips returns a reason of the simplest sort that has one, if the board can be tiled.
func findInPips(ctx context.Context, board *pips.Puzzle) Reason {
	if board.Keep(nil).Obstacle() != "" {
		return Reason{}
	}
	f := newFinder(ctx, board)
	if reason := f.byDoubles(); reason.Rules != nil {
		return reason
	}
	for _, sort := range []struct {
		weightings func() []weights
		argue      func(weights) Reason
	}{
		{f.runs, f.byCount},
		{f.slopes, f.byPips},
		{f.sets, f.byCount},
		{f.sets, f.byDominoes},
		{f.points, f.byPoints},
		{f.proposals, f.byPoints},
	} {
		var best Reason
		for _, w := range sort.weightings() {
			if ctx.Err() != nil {
				return best
			}
			best = shorter(best, sort.argue(w))
		}
		if best.Rules != nil {
			return best
		}
	}
	return Reason{}
}

func newFinder(ctx context.Context, p *pips.Puzzle) *finder {
	f := &finder{
		Puzzle:   p,
		ended:    func() bool { return ctx.Err() != nil },
		halves:   p.Halves(),
		holdings: make([][]holding, len(p.Regions)),
		slots:    p.TilingSlots(),
	}
	for r := 0; r < len(p.Regions) && ctx.Err() == nil; r++ {
		f.holdings[r] = holdings(p.Regions[r], f.halves)
	}
	return f
}

// shorter returns the reason with fewer rules, and the first if they have as many.
func shorter(a, b Reason) Reason {
	if a.Rules == nil || b.Rules != nil && len(b.Rules) < len(a.Rules) {
		return b
	}
	return a
}

// fewest drops regions, starting with those that need least, as long as the rest are still short of something. It
// returns nil if the regions were not short to begin with.
func (f *finder) fewest(regions, needs []int, short func(regions []int) bool) []int {
	if !short(regions) {
		return nil
	}
	order := slices.Clone(regions)
	slices.SortStableFunc(order, func(a, b int) int { return needs[a] - needs[b] })
	for _, region := range order {
		if f.ended() {
			break
		}
		rest := slices.DeleteFunc(slices.Clone(regions), func(r int) bool { return r == region })
		if short(rest) {
			regions = rest
		}
	}
	return regions
}

// regions returns the regions that pass a test.
func (f *finder) regions(pass func(region int) bool) (regions []int) {
	for r := range f.Regions {
		if pass(r) {
			regions = append(regions, r)
		}
	}
	return regions
}

func (f *finder) cells(regions ...int) (cells int) {
	for _, r := range regions {
		cells += len(f.Regions[r].Cells)
	}
	return cells
}

// sum adds up the numbers at those indices.
func sum(numbers, indices []int) (total int) {
	for _, i := range indices {
		total += numbers[i]
	}
	return total
}
