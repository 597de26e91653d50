package generate

import (
	"math/rand/v2"

	"pipscp/puzzle"
)

// A sketch is a puzzle with nothing planted. It does not change once made.
type sketch interface {
	puzzle() puzzle.Puzzle
	// moved returns a sketch of the same shape with one small change, or nil if the change that it drew is not allowed.
	moved(rng *rand.Rand) sketch
}

// openSketch draws a sketch that has no plain reason against it.
func (g *generator) openSketch(shape Shape) (sketch, error) {
	return g.firstOpen(func() sketch { return shape.sketch(g.rng) })
}

// firstOpen returns the first sketch from draw that has no plain reason against it.
func (g *generator) firstOpen(draw func() sketch) (sketch, error) {
	for attempt := 0; attempt < attempts && g.ctx.Err() == nil; attempt++ {
		if s := draw(); s != nil && s.puzzle().Obstacle() == "" {
			return s, nil
		}
	}
	return nil, errGaveUp
}

func pick[T any](rng *rand.Rand, items []T) T { return items[rng.IntN(len(items))] }

// upOrDown returns 1 or -1.
func upOrDown(rng *rand.Rand) int { return 2*rng.IntN(2) - 1 }
