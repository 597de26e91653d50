package generate

import (
	"math/rand/v2"
	"slices"

	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
)

func (s Magnets) ladder(rng *rand.Rand) ladder { return s.plant(rng, false).(*magnetsDraft).ladder() }

// ladder shows the clues one by one. The clues that are shown at tightness 0 are true of the filling. Poles are moved
// among the other clues, and the first of those to be shown is false of it. The ladder is nil if no pole can move.
func (d *magnetsDraft) ladder() ladder {
	shown := newRamp(d.rng, 15, 100)
	loosest := shown.of(len(d.order), 0)
	later := d.order[loosest:]
	counted := d.counted()
	clues := d.miscounted(later)
	first := slices.IndexFunc(later, func(k int) bool { return clues[k].Count != counted[k].Count })
	if first < 0 {
		return nil
	}
	later[0], later[first] = later[first], later[0]
	return func(tightness float64) puzzle.Puzzle {
		n := shown.of(len(d.order), tightness)
		if tightness > 0 {
			n = max(n, loosest+1)
		}
		var kept []magnets.Clue
		for _, k := range d.order[:n] {
			kept = append(kept, clues[k])
		}
		return d.board.WithClues(kept)
	}
}

// miscounted returns every clue, with about one pole for 12 cells moved between two of the movable ones.
// A pole stays on its side, so the totals agree, and no move leaves a plain reason against the board.
func (d *magnetsDraft) miscounted(movable []int) []magnets.Clue {
	clues := d.counted()
	sameSide := func(a, b int) bool {
		return clues[a].Pole == clues[b].Pole && (a < 2*d.Width) == (b < 2*d.Width) // columns come first
	}
	moves := max(len(d.poles)/12, 1)
	for tries := 100 * moves; tries > 0 && moves > 0; tries-- {
		from, to := pick(d.rng, movable), pick(d.rng, movable)
		if from == to || !sameSide(from, to) || clues[from].Count == 0 {
			continue
		}
		moved := slices.Clone(clues)
		moved[from].Count--
		moved[to].Count++
		if d.board.WithClues(moved).Obstacle() == "" {
			clues = moved
			moves--
		}
	}
	return clues
}
