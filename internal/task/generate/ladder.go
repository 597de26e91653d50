package generate

import (
	"fmt"
	"math"
	"math/rand/v2"

	"pipscp/puzzle"
)

// A ladder gives one puzzle at each tightness from 0 to 1. A tighter puzzle demands all that a looser one does, so it
// has no new solution. No counting argument rules any of them out.
//
// The ladders' constants were fitted to put the edge of solvability near the middle at every size.
type ladder func(tightness float64) puzzle.Puzzle

func (g *generator) tightened(shape Shape, tightness float64) (puzzle.Puzzle, error) {
	for attempt := 0; attempt < attempts && g.ctx.Err() == nil; attempt++ {
		if at := shape.ladder(g.rng); at != nil {
			return at(tightness), nil
		}
	}
	return nil, fmt.Errorf("%w: the board is too small to be tightened; try a larger size", ErrCannot)
}

// A ramp turns a tightness into a number of things. It works in whole numbers, so that all machines agree.
type ramp struct {
	// from and to are the percentages at a tightness of 0 and of 1. They may lie outside 0 to 100.
	from, to int64
	// rounding is drawn for each puzzle, so that the puzzles of a series do not all step at once.
	rounding int64
}

const rampSteps = 1_000_000

func newRamp(rng *rand.Rand, from, to int64) ramp { return ramp{from, to, rng.Int64N(100 * rampSteps)} }

// of returns how many of n things the tightness reaches.
func (r ramp) of(n int, tightness float64) int {
	step := int64(math.Round(tightness * rampSteps))
	share := r.from*rampSteps + (r.to-r.from)*step
	reached := (int64(n)*share + r.rounding) / (100 * rampSteps)
	return min(max(int(reached), 0), n)
}
