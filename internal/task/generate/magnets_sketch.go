package generate

import (
	"math/rand/v2"
	"slices"

	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
)

type magnetsSketch struct {
	board *magnets.Puzzle // for its layout
	// sides has every clue: + by column, - by column, + by row and - by row.
	sides [4][]hiddenClue
}

// A hiddenClue has a count even while the puzzle does not show it.
type hiddenClue struct {
	magnets.Clue
	shown bool
}

func (s Magnets) sketch(rng *rand.Rand) sketch {
	if s.AnyClues {
		s.Clues = float64(60+rng.IntN(41)) / 100
	}
	d := s.plant(rng, false).(*magnetsDraft)
	d.thin(rng.IntN(30))
	return d.sketch()
}

// sketch counts the clues of the filling, and then shifts poles until a clue that is shown is false of the filling.
// Hidden clues can make up for shifts, so it makes more shifts where more clues are hidden. The sketch is nil if no
// pole can be shifted.
func (d *magnetsDraft) sketch() sketch {
	clues := make([]hiddenClue, len(d.order))
	for i, clue := range d.counted() {
		clues[i].Clue = clue
	}
	for _, i := range d.order[:d.kept] {
		clues[i].shown = true
	}
	w, h := d.Width, d.Height
	k := &magnetsSketch{d.board, [4][]hiddenClue{clues[:w], clues[w : 2*w], clues[2*w : 2*w+h], clues[2*w+h:]}}
	planted := slices.Clone(clues)
	isFalse := func(i int) bool { return clues[i].Count != planted[i].Count }
	hidden := len(d.order) - d.kept
	shifts := 1 + d.rng.IntN(1+hidden*hidden/hiddenPairsPerShift)
	for range attempts * shifts {
		if k.shiftCount(d.rng) {
			shifts--
		}
		if shifts <= 0 && slices.ContainsFunc(d.order[:d.kept], isFalse) {
			return k
		}
	}
	return nil
}

// hiddenPairsPerShift is low enough for some boards with few clues to be impossible.
const hiddenPairsPerShift = 70

// thin takes about that percentage of the magnets off the board.
func (d *magnetsDraft) thin(percent int) {
	for i, pole := range d.poles {
		if pole == magnets.Plus && d.rng.IntN(100) < percent {
			d.poles[i], d.poles[d.board.Partner(i)] = magnets.Blank, magnets.Blank
		}
	}
}

func (k *magnetsSketch) puzzle() puzzle.Puzzle {
	var shown []magnets.Clue
	for _, clue := range slices.Concat(k.sides[:]...) {
		if clue.shown {
			shown = append(shown, clue.Clue)
		}
	}
	return k.board.WithClues(shown)
}

func (k *magnetsSketch) moved(rng *rand.Rand) sketch {
	next := *k
	for i, side := range k.sides {
		next.sides[i] = slices.Clone(side)
	}
	move := pick(rng, []func(*rand.Rand) bool{next.shiftCount, next.moveCount, next.showAnother})
	if !move(rng) {
		return nil
	}
	return &next
}

// shiftCount moves one pole from a line to another, which keeps the total of their side.
// It changes nothing unless the puzzle would show the change.
func (k *magnetsSketch) shiftCount(rng *rand.Rand) bool {
	side := pick(rng, k.sides[:])
	from, to := &side[rng.IntN(len(side))], &side[rng.IntN(len(side))]
	if from == to || from.Count == 0 || !from.shown && !to.shown {
		return false
	}
	from.Count--
	to.Count++
	return true
}

func (k *magnetsSketch) moveCount(rng *rand.Rand) bool {
	clue := k.anyClue(rng)
	clue.Count += upOrDown(rng)
	return clue.shown && clue.Count >= 0
}

// showAnother hides a clue and shows another, which keeps their share.
func (k *magnetsSketch) showAnother(rng *rand.Rand) bool {
	a, b := k.anyClue(rng), k.anyClue(rng)
	a.shown, b.shown = b.shown, a.shown
	return a.shown != b.shown
}

func (k *magnetsSketch) anyClue(rng *rand.Rand) *hiddenClue {
	side := pick(rng, k.sides[:])
	return &side[rng.IntN(len(side))]
}
