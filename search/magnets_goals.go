package search

import "pipscp/puzzle/magnets"

// A goal is a sum over slots that has the same value in every solution.
type goal struct {
	want, over int32 // its value, and its error
	weight     int32 // of half the square of the error
	drift      int32 // of the multiplier in a sweep, for each unit of error
	force      int32 // its weighted error, plus its multiplier
}

// A term is what a slot adds to a goal, by spin.
type term struct {
	goal int32
	adds [3]int8
}

// The weights of the goals. They are even, so that half a square is whole.
const (
	clueWeight  = energyUnit
	polesWeight = energyUnit * 13 / 32
	fluxWeight  = energyUnit * 13 / 16
)

// addGoals adds the goals of the rows or of the columns. Cells are along apart within a line, and across
// apart from one line to the next.
//
// A magnet has as much + as -. So what the lines before a border have more of + than of - lies in the magnets
// that cross it: that is the border's flux. With the flux on both of its sides, a line's number of poles
// implies its two clues. These goals suit the walk far better, since an error in the flux can be mended
// where it is, while errors in the clues must wander from line to line until they cancel.
func (w *walker) addGoals(plus, minus []int, along, across int) {
	flux := map[int]int{}
	if w.g.uses(Flux) {
		flux = fluxes(plus, minus)
	}
	for k := range plus {
		var cells, crossing []int
		for i := range len(w.g.slotOf) / len(plus) {
			cell := k*across + i*along
			cells = append(cells, cell)
			if w.g.p.Partner(cell) == cell+across {
				crossing = append(crossing, cell)
			}
		}
		_, knownBefore := flux[k]
		after, knownAfter := flux[k+1]
		if knownAfter && k+1 < len(plus) {
			w.addGoal(crossing, 1, -1, after, fluxWeight)
		}
		if knownBefore && knownAfter && plus[k] != magnets.NoClue && minus[k] != magnets.NoClue {
			w.addGoal(cells, 1, 1, plus[k]+minus[k], polesWeight)
			continue
		}
		if plus[k] != magnets.NoClue {
			w.addGoal(cells, 1, 0, plus[k], clueWeight)
		}
		if minus[k] != magnets.NoClue {
			w.addGoal(cells, 0, 1, minus[k], clueWeight)
		}
	}
}

// fluxes returns the flux before line k, for each k that has every clue on one side of it.
func fluxes(plus, minus []int) map[int]int {
	clued := func(k int) bool { return plus[k] != magnets.NoClue && minus[k] != magnets.NoClue }
	flux := map[int]int{0: 0, len(plus): 0}
	for k := 0; k < len(plus) && clued(k); k++ {
		flux[k+1] = flux[k] + plus[k] - minus[k]
	}
	for k := len(plus) - 1; k >= 0 && clued(k); k-- {
		flux[k] = flux[k+1] - plus[k] + minus[k]
	}
	return flux
}

// addGoal has the cells add up to want, where a + is worth so much and a - so much.
// The two cells of a slot must follow each other.
func (w *walker) addGoal(cells []int, perPlus, perMinus int8, want int, weight int32) {
	id := int32(len(w.goals))
	w.goals = append(w.goals, goal{want: int32(want), weight: weight, drift: weight / w.plan.inertia})
	for _, cell := range cells {
		s := &w.slots[w.g.slotOf[cell]]
		if len(s.terms) == 0 || s.terms[len(s.terms)-1].goal != id {
			s.terms = append(s.terms, term{goal: id})
		}
		adds := &s.terms[len(s.terms)-1].adds
		for spin, pole := range w.g.poles(cell) {
			switch pole {
			case magnets.Plus:
				adds[spin] += perPlus
			case magnets.Minus:
				adds[spin] += perMinus
			}
		}
	}
}
