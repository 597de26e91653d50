package pips

import (
	"slices"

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
		around := [...]puzzle.Cell{{X: c.X, Y: c.Y - 1}, {X: c.X - 1, Y: c.Y}, {X: c.X + 1, Y: c.Y}, {X: c.X, Y: c.Y + 1}}
		for _, near := range around {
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

// TilingSlots returns the slots that lie in some tiling of the board, and none if there
// is no tiling. A tiling is a perfect matching of dark to light cells, and a slot is in
// one exactly if it is in this one or on a cycle that alternates with it (Berge).
func (p *Puzzle) TilingSlots() []Slot {
	m := newMatching(p)
	if m.complete() != nil || slices.Contains(m.mate, unmatched) {
		return nil
	}
	component := m.components()
	usable := make([]Slot, 0, len(m.slots))
	for _, s := range m.slots {
		if component[s[0]] == component[m.mate[s[1]]] {
			usable = append(usable, s)
		}
	}
	return usable
}

const unmatched = -1

type matching struct {
	cells []puzzle.Cell
	slots []Slot
	first []int // the slots of dark cell i are slots[first[i]:first[i+1]]
	mate  []int
	seen  []int // the last root, plus 1, from which a cell was reached
}

func newMatching(p *Puzzle) *matching {
	n := len(p.Cells)
	m := &matching{p.Cells, p.Slots(), make([]int, n+1), slices.Repeat([]int{unmatched}, n), make([]int, n)}
	for _, s := range m.slots {
		m.first[s[0]+1]++
	}
	for i := range n {
		m.first[i+1] += m.first[i]
	}
	return m
}

func (m *matching) slotsOf(dark int) []Slot { return m.slots[m.first[dark]:m.first[dark+1]] }

// complete matches every dark cell, or returns dark cells that have too few neighbours.
func (m *matching) complete() (crowded []puzzle.Cell) {
	for root, c := range m.cells {
		if !c.Dark() || m.augment(root, root+1) {
			continue
		}
		for i, stamp := range m.seen {
			if stamp == root+1 {
				crowded = append(crowded, m.cells[i])
			}
		}
		return crowded
	}
	return nil
}

func (m *matching) augment(dark, stamp int) bool {
	m.seen[dark] = stamp
	for _, displace := range [...]bool{false, true} {
		for _, s := range m.slotsOf(dark) {
			rival := m.mate[s[1]]
			if rival == unmatched || displace && m.seen[rival] != stamp && m.augment(rival, stamp) {
				m.mate[dark] = s[1]
				m.mate[s[1]] = dark
				return true
			}
		}
	}
	return false
}

// components labels the strongly connected components (Tarjan) of the graph in which a
// dark cell points to the mates of its neighbours.
func (m *matching) components() []int {
	n := len(m.cells)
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
		for _, s := range m.slotsOf(v) {
			w := m.mate[s[1]]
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
	for v, c := range m.cells {
		if c.Dark() && low[v] == 0 {
			visit(v)
		}
	}
	return component
}
