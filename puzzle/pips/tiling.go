package pips

import (
	"slices"

	"pipscp/internal/engine/matching"
	"pipscp/puzzle"
)

// A Slot is two side-by-side cells, as indices. The first is dark on a chessboard.
type Slot [2]int

// Slots returns every place where a domino fits, ordered by the dark cell.
func (p *Puzzle) Slots() []Slot {
	slots := make([]Slot, 0, 2*len(p.Cells))
	for i, c := range p.Cells {
		if !c.Dark() {
			continue
		}
		for _, near := range c.Neighbours() {
			if j, ok := p.Index(near); ok {
				slots = append(slots, Slot{i, j})
			}
		}
	}
	return slots
}

// Balanced reports whether dark cells, light cells and dominoes are equal in number.
// Each domino covers one cell of each colour, so there is no solution otherwise.
func (p *Puzzle) Balanced() bool {
	return len(p.Cells) == 2*len(p.Dominoes) && p.darkCells() == len(p.Dominoes)
}

func (p *Puzzle) darkCells() int {
	dark := 0
	for _, c := range p.Cells {
		if c.Dark() {
			dark++
		}
	}
	return dark
}

// TilingSlots returns the slots that lie in some tiling of the board, and nil if there is no tiling.
func (p *Puzzle) TilingSlots() []Slot { return p.TilingSlotsAmong(p.Slots()) }

// TilingSlotsAmong is TilingSlots for the tilings that use only those slots, which must be in the order of Slots.
// A tiling is a perfect matching of dark to light cells. Given one, a slot lies in some tiling exactly if it is in
// that one or on a cycle that alternates with it (Berge).
func (p *Puzzle) TilingSlotsAmong(slots []Slot) []Slot {
	t := newTiler(p, slots)
	crowded := t.complete()
	if crowded != nil || slices.Contains(t.Mate, matching.Unmatched) {
		return nil
	}
	component := t.components()
	usable := make([]Slot, 0, len(slots))
	for _, s := range slots {
		if component[s[0]] == component[t.Mate[s[1]]] {
			usable = append(usable, s)
		}
	}
	return usable
}

// A tiler matches the dark cells of a board to the light ones.
type tiler struct {
	*matching.Matching
	cells      []puzzle.Cell
	neighbours [][]int // by dark cell
}

func newTiler(p *Puzzle, slots []Slot) *tiler {
	neighbours := make([][]int, len(p.Cells))
	lights := make([]int, len(slots)) // one array for all the lists, since the slots are ordered by dark cell
	for i, s := range slots {
		lights[i] = s[1]
		first := i - len(neighbours[s[0]])
		neighbours[s[0]] = lights[first : i+1]
	}
	return &tiler{matching.New(neighbours), p.Cells, neighbours}
}

// complete matches every dark cell, or returns dark cells that have too few neighbours.
func (t *tiler) complete() (crowded []puzzle.Cell) {
	for root, c := range t.cells {
		if c.Dark() && !t.Augment(root) {
			for _, i := range t.Crowded() {
				crowded = append(crowded, t.cells[i])
			}
			return crowded
		}
	}
	return nil
}

// components labels the strongly connected components (Tarjan) of the graph in which a
// dark cell points to the mates of its neighbours.
func (t *tiler) components() []int {
	n := len(t.cells)
	low := make([]int, n)
	component := make([]int, n)
	stack := make([]int, 0, n)
	clock := 0
	var visit func(v int)
	visit = func(v int) {
		clock++
		order := clock
		low[v] = order
		stack = append(stack, v)
		for _, light := range t.neighbours[v] {
			w := t.Mate[light]
			if low[w] == 0 {
				visit(w)
			}
			if component[w] == 0 {
				low[v] = min(low[v], low[w])
			}
		}
		for low[v] == order && component[v] == 0 {
			component[stack[len(stack)-1]] = order
			stack = stack[:len(stack)-1]
		}
	}
	for v, c := range t.cells {
		if c.Dark() && low[v] == 0 {
			visit(v)
		}
	}
	return component
}
