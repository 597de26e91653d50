package search

import (
	"math"
	"math/bits"
	"sync"
)

// A walker is a Metropolis random walk over whole boards. Its energy is an augmented Lagrangian:
// half the weighted square of each goal's error, a multiplier times that error, and a penalty for each pair
// of equal poles that touch. The multipliers drift against errors that last, which frees the walk
// from local minima. Large boards with many clues are far easier for it than for the tree search.
type walker struct {
	g     *grid
	slots []walkSlot
	goals []goal
	plan  schedule

	touching      int32
	tries, sweeps int64 // the tries begun, and the sweeps left in this one
}

type walkSlot struct {
	terms  []term
	beside [3]int32 // by spin: the neighbours that have it
	spin   uint8
}

// Energies are whole numbers, so that a seed gives the same walk on every processor.
const (
	energyUnit  = 1024
	temperature = 0.2 * energyUnit
	touchCost   = 4 * energyUnit
)

// A schedule says how a try goes.
type schedule struct {
	sweeps              int64 // in the shortest try
	firstHeat, lastHeat int64 // in hundredths of the temperature
	inertia             int32 // the sweeps in which a lasting error doubles its force
}

// slotsToCool is the size from which cooling was seen to pay: about 32x32.
const slotsToCool = 500

// A small board needs heat to leave its local minima. A large one also needs cold, to meet all its goals at once.
var (
	steady  = schedule{sweeps: 8000, firstHeat: 100, lastHeat: 100, inertia: 12}
	cooling = schedule{sweeps: 3000, firstHeat: 130, lastHeat: 55, inertia: 32}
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
	w := &walker{g: g, slots: make([]walkSlot, len(g.slots)), plan: steady}
	if g.uses(Annealing) && len(g.slots) >= slotsToCool {
		w.plan = cooling
	}
	w.addGoals(g.p.RowPlus, g.p.RowMinus, 1, g.p.Width)
	w.addGoals(g.p.ColumnPlus, g.p.ColumnMinus, g.p.Width, 1)
	return w
}

// walk goes on for so much work. If it meets a solution, it leaves that in the saved phases,
// where the tree search finds it without a failure.
func (w *walker) walk(work int64) {
	g := w.g
	for end := g.spent + work; g.spent < end && g.spend(12*len(w.slots)); w.sweeps-- {
		if w.sweeps == 0 {
			w.startOver()
		}
		w.sweep()
		if w.adjust() && w.touching == 0 {
			for i, s := range w.slots {
				g.phase[i] = s.spin
			}
			return
		}
	}
}

func (w *walker) tryLength() int64 { return w.plan.sweeps * luby(w.tries) }

func (w *walker) startOver() {
	w.tries++
	w.sweeps = w.tryLength()
	w.touching = 0
	for i := range w.goals {
		goal := &w.goals[i]
		goal.over = -goal.want
		goal.force = -goal.want * goal.weight
	}
	for i := range w.slots {
		w.slots[i].spin = blank
		w.slots[i].beside = [3]int32{}
	}
	for i, spins := range w.g.spins.at {
		w.move(i, uint8(bits.Len8(spins)-1))
	}
}

// sweep offers each slot one of its other spins.
func (w *walker) sweep() {
	table := thresholds()
	heat := int32(w.plan.lastHeat + (w.plan.firstHeat-w.plan.lastHeat)*w.sweeps/w.tryLength())
	for i, allowed := range w.g.spins.at {
		s := &w.slots[i]
		random := w.g.rng.Uint64()
		spin := (s.spin + 1 + uint8(random&1)) % 3
		if allowed>>spin&1 == 1 && w.rise(s, spin) < table[random>>52]*heat/100 {
			w.move(i, spin)
			w.g.Moves++
		}
	}
}

// rise returns the change in energy if s took that spin.
func (w *walker) rise(s *walkSlot, spin uint8) int32 {
	rise := touchCost * (s.clashes(spin) - s.clashes(s.spin))
	for i := range s.terms {
		t := &s.terms[i]
		goal := &w.goals[t.goal]
		change := int32(t.adds[spin] - t.adds[s.spin])
		rise += change * (goal.force + change*goal.weight>>1)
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
	for i := range s.terms {
		t := &s.terms[i]
		goal := &w.goals[t.goal]
		change := int32(t.adds[spin] - t.adds[s.spin])
		goal.over += change
		goal.force += change * goal.weight
	}
	for _, neighbour := range w.g.slots[i].around() {
		w.slots[neighbour].beside[s.spin]--
		w.slots[neighbour].beside[spin]++
	}
	w.touching += s.clashes(spin) - s.clashes(s.spin)
	s.spin = spin
}

// adjust moves the multipliers, and reports whether every goal is met.
func (w *walker) adjust() bool {
	met := true
	for i := range w.goals {
		goal := &w.goals[i]
		goal.force += goal.drift * goal.over
		met = met && goal.over == 0
	}
	return met
}
