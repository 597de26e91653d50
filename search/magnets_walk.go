package search

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"pipscp/puzzle/magnets"
)

// A walker is a Metropolis random walk over whole boards. Its energy is an augmented Lagrangian:
// half the square of each clue's error, a multiplier times that error, and a penalty for each pair
// of equal poles that touch. The multipliers drift against errors that last, which frees the walk
// from local minima. Large boards with every clue are far easier for it than for the tree search.
type walker struct {
	g     *grid
	slots []walkSlot
	want  []int32 // by clue: its count
	over  []int32 // by clue: its error
	force []int32 // by clue: its error in energy units, plus its multiplier

	touching      int32
	tries, sweeps int64 // the tries begun, and the sweeps left in this one
}

type walkSlot struct {
	clues  [3][]int32 // by spin: those that it adds one to
	shared int32      // how many clues both magnets add to
	beside [3]int32   // by spin: the neighbours that have it
	spin   uint8
}

// Energies are whole numbers, so that a seed gives the same walk on every processor.
const (
	energyUnit  = 1024
	temperature = 0.2 * energyUnit
	touchCost   = 4 * energyUnit
	drift       = energyUnit / 12
	sweepsUnit  = 8000
)

// thresholds holds quantiles of the rise in energy that the walk accepts.
var thresholds = sync.OnceValue(func() *[4096]int32 {
	var table [4096]int32
	for i := range table {
		table[i] = int32(-temperature * math.Log((float64(i)+0.5)/float64(len(table))))
	}
	return &table
})

func newWalker(g *grid) *walker {
	w := &walker{g: g, slots: make([]walkSlot, len(g.slots))}
	for _, l := range g.lines {
		for pole, count := range []int{l.plus, l.minus} {
			if count != magnets.NoClue {
				w.addClue(l.segments, pole == 0, count)
			}
		}
	}
	w.over, w.force = make([]int32, len(w.want)), make([]int32, len(w.want))
	return w
}

func (w *walker) addClue(segments []segment, ofPlus bool, count int) {
	for _, segment := range segments {
		s := &w.slots[segment.slot]
		for spin, given := range gives[segment.shape] {
			if ofPlus && given.plus == 1 || !ofPlus && given.minus == 1 {
				s.clues[spin] = append(s.clues[spin], int32(len(w.want)))
			}
		}
		if segment.shape == wholeSlot {
			s.shared++
		}
	}
	w.want = append(w.want, int32(count))
}

// walk goes on for so much work. If it meets a solution, it leaves that in the saved phases,
// where the tree search finds it without a failure.
func (w *walker) walk(work int64) {
	g := w.g
	for end := g.spent + work; g.spent < end && g.spend(12*len(w.slots)); w.sweeps-- {
		if w.sweeps == 0 {
			w.startOver()
		}
		if w.sweep(); w.adjust() && w.touching == 0 {
			for i, s := range w.slots {
				g.phase[i] = s.spin
			}
			return
		}
	}
}

func (w *walker) startOver() {
	w.tries++
	w.sweeps, w.touching = sweepsUnit*luby(w.tries), 0
	for c, count := range w.want {
		w.over[c], w.force[c] = -count, -count*energyUnit
	}
	for i := range w.slots {
		w.slots[i].spin, w.slots[i].beside = blank, [3]int32{}
	}
	for i, spins := range w.g.spins.at {
		w.move(i, uint8(bits.Len8(spins)-1))
	}
}

// sweep offers each slot one of its other spins.
func (w *walker) sweep() {
	table := thresholds()
	for i, allowed := range w.g.spins.at {
		s, random := &w.slots[i], w.g.rng.Uint64()
		spin := (s.spin + 1 + uint8(random&1)) % 3
		if allowed>>spin&1 == 1 && w.rise(s, spin) < table[random>>52] {
			w.move(i, spin)
			w.g.Moves++
		}
	}
}

// rise returns the change in energy if s took that spin.
func (w *walker) rise(s *walkSlot, spin uint8) int32 {
	rise := touchCost * (s.clashes(spin) - s.clashes(s.spin))
	for _, c := range s.clues[s.spin] {
		rise += energyUnit/2 - w.force[c]
	}
	for _, c := range s.clues[spin] {
		rise += energyUnit/2 + w.force[c]
	}
	if spin != blank && s.spin != blank {
		rise -= energyUnit * s.shared
	}
	return rise
}

func (s *walkSlot) clashes(spin uint8) int32 {
	if spin == blank {
		return 0
	}
	return s.beside[up+down-spin]
}

func (w *walker) move(i int, spin uint8) {
	s := &w.slots[i]
	for _, c := range s.clues[s.spin] {
		w.over[c], w.force[c] = w.over[c]-1, w.force[c]-energyUnit
	}
	for _, c := range s.clues[spin] {
		w.over[c], w.force[c] = w.over[c]+1, w.force[c]+energyUnit
	}
	for _, neighbour := range w.g.slots[i].around() {
		w.slots[neighbour].beside[s.spin]--
		w.slots[neighbour].beside[spin]++
	}
	w.touching += s.clashes(spin) - s.clashes(s.spin)
	s.spin = spin
}

// adjust moves the multipliers, and reports whether every clue is met.
func (w *walker) adjust() bool {
	for c, over := range w.over {
		w.force[c] += drift * over
	}
	return !slices.ContainsFunc(w.over, func(over int32) bool { return over != 0 })
}
