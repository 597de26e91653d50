package steps

import (
	"context"
	"slices"

	"pipscp/puzzle"
)

// These limit the work for a hint, its length, and the number of moves among which it takes the one with the fewest
// steps.
const (
	hintWork      = 20_000_000
	mostHintSteps = 40
	hintChoices   = 12
)

// Next returns a move that every completion of a position has, and the steps to it. The open moves are those that
// one completion adds. It gives up where it meets a free choice, or where the steps would be many.
func Next(ctx context.Context, p puzzle.Puzzle, position, open []puzzle.Move) (_ puzzle.Move, _ []Step, found bool) {
	r := newReasoner(ctx, p, position, hintWork)
	if r == nil {
		return puzzle.Move{}, nil, false
	}
	goal := valuesOf(r, slices.Concat(position, open))
	m := slices.Clone(r.start)
	moves := r.deduce(m)
	for !slices.ContainsFunc(open, func(mv puzzle.Move) bool { return r.settles(m, mv) }) {
		next, found := r.advance(m, goal)
		if !found || next[0].isChoice() {
			return puzzle.Move{}, nil, false
		}
		moves = append(moves, next...)
	}
	r.work = hintWork
	var best puzzle.Move
	var shortest []*move
	for i, mv := range r.firstSettled(moves, open) {
		if way := r.wayTo(mv, moves); i == 0 || length(way) < length(shortest) {
			best, shortest = mv, way
		}
	}
	steps := r.tell(shortest)
	if count, _ := Count(steps); count > mostHintSteps {
		return puzzle.Move{}, nil, false
	}
	return best, steps, true
}

func (r *reasoner) settles(m marks, mv puzzle.Move) bool {
	return !slices.ContainsFunc(r.marksOf(mv), func(made mark) bool { return m[made.variable] != made.values })
}

// firstSettled returns the first of the open moves that become certain along the way.
func (r *reasoner) firstSettled(way []*move, open []puzzle.Move) (settled []puzzle.Move) {
	m := slices.Clone(r.start)
	for i := 0; i <= len(way) && len(settled) < hintChoices; i++ {
		if i > 0 {
			m.remove(way[i-1].out)
		}
		for _, mv := range open {
			if len(settled) < hintChoices && r.settles(m, mv) && !slices.Contains(settled, mv) {
				settled = append(settled, mv)
			}
		}
	}
	return settled
}

// wayTo returns only those of the moves that lead to the target.
func (r *reasoner) wayTo(target puzzle.Move, moves []*move) []*move {
	need := r.nothing()
	for _, made := range r.marksOf(target) {
		need[made.variable] = r.start[made.variable] &^ made.values
	}
	moves = r.trim(r.start, moves, slices.Clone(need))
	moves = r.shorten(r.start, moves, func(_ []*move, m marks) bool { return r.settles(m, target) })
	return r.trim(r.start, moves, need)
}
