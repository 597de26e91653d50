// Package regional looks at Pips region by region, for all engines alike.
//
// No rule asks where in its region a pip lies. So two dominoes that join the same two regions can change
// places, and one within a region can be turned round. An engine that only chooses a tiling, and counts
// the dominoes of each turn between each two regions, need not refute each such arrangement on its own,
// and has a small linear relaxation.
package regional

import (
	"iter"
	"slices"

	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

// A Map is a puzzle's regions and the borders between them.
type Map struct {
	*pips.Puzzle
	// Regions are [Clamped], and then one more that holds the cells without a rule, if only none.
	Regions  []pips.Region
	RegionOf []int // by cell
	Borders  []*Border
	Box      []pips.Stock
	Halves   []int
}

// A Border is the slots between two regions, or within one.
type Border struct {
	First, Second int         // the regions
	Slots         []pips.Slot // each with its cell of the first region in front
	Indices       []int       // of those, among the slots that the map was made from
	// Turns are those that the rules leave possible. Within a region, a domino has one.
	Turns []Turn
	// Capacity bounds how many dominoes lie on it.
	Capacity int
}

// A Turn is a kind of domino, as an index into the box, with its pips for the two cells of a slot.
type Turn struct{ Kind, First, Second int }

// Turns returns each kind of domino both ways round. A double has one turn, so turning it makes nothing new.
func Turns(box []pips.Stock) (turns []Turn) {
	for kind, stock := range box {
		low, high := stock.Domino[0], stock.Domino[1]
		turns = append(turns, Turn{kind, low, high})
		if low != high {
			turns = append(turns, Turn{kind, high, low})
		}
	}
	return turns
}

// Clamped returns the regions with small targets. One beyond every possible sum means the same as one just beyond.
func Clamped(regions []pips.Region) []pips.Region {
	regions = slices.Clone(regions)
	for i, r := range regions {
		regions[i].Target = min(max(r.Target, -1), len(r.Cells)*pips.MaxPip+1)
	}
	return regions
}

// New sorts some slots of a puzzle, which must have a domino, by the regions that they join.
func New(p *pips.Puzzle, slots []pips.Slot) *Map {
	m := &Map{Puzzle: p, Regions: Clamped(p.Regions), Box: p.Box(), Halves: p.Halves()}
	m.RegionOf = slices.Repeat([]int{len(p.Regions)}, len(p.Cells))
	for i, r := range p.Regions {
		for _, cell := range r.Cells {
			m.RegionOf[cell] = i
		}
	}
	free := pips.Region{Rule: pips.Rule{Op: pips.Greater, Target: -1}}
	for cell, region := range m.RegionOf {
		if region == len(p.Regions) {
			free.Cells = append(free.Cells, cell)
		}
	}
	m.Regions = append(m.Regions, free)

	between := map[[2]int]*Border{}
	for s, slot := range slots {
		if m.RegionOf[slot[0]] > m.RegionOf[slot[1]] {
			slot = pips.Slot{slot[1], slot[0]}
		}
		pair := [2]int{m.RegionOf[slot[0]], m.RegionOf[slot[1]]}
		if between[pair] == nil {
			between[pair] = &Border{First: pair[0], Second: pair[1]}
			m.Borders = append(m.Borders, between[pair])
		}
		b := between[pair]
		b.Slots = append(b.Slots, slot)
		b.Indices = append(b.Indices, s)
	}
	allows := Screen(p, p.Regions)
	turns := Turns(m.Box)
	for _, b := range m.Borders {
		for _, t := range turns {
			turnedRound := b.First == b.Second && t.First > t.Second
			if !turnedRound && allows(b.Slots[0], t) {
				b.Turns = append(b.Turns, t)
			}
		}
		b.Capacity = m.capacity(b)
	}
	return m
}

// capacity goes by the cells on either side and, where all would have to be the same domino, by the box.
func (m *Map) capacity(b *Border) int {
	firsts, seconds := map[int]bool{}, map[int]bool{}
	for _, slot := range b.Slots {
		firsts[slot[0]], seconds[slot[1]] = true, true
	}
	most := min(len(firsts), len(seconds))
	if m.Regions[b.First].Op != pips.Equal || m.Regions[b.Second].Op != pips.Equal {
		return most
	}
	copies := 0
	for _, t := range b.Turns {
		copies = max(copies, m.Box[t.Kind].Count)
	}
	return min(most, copies)
}

// Most bounds how many dominoes of one turn lie on a border.
func (m *Map) Most(b *Border, t Turn) int { return min(m.Box[t.Kind].Count, len(b.Slots)) }

// Holding says how a region holds a pip: in at most so many groups, each of so many halves.
// An all-equal region takes one group for all its cells, and any other takes halves singly.
func (m *Map) Holding(region, pip int) (groups, size int) {
	r := m.Regions[region]
	most := min(m.Halves[pip], len(r.Cells))
	switch r.Op {
	case pips.Equal:
		return most / len(r.Cells), len(r.Cells)
	case pips.Different:
		return min(most, 1), 1
	default:
		return most, 1
	}
}

// An EqualSide is the turns, as indices, that put one pip into an all-equal region from one border.
// If any is laid, the whole region shows that pip.
type EqualSide struct {
	Region, Pip int
	Turns       []int
}

// EqualSides returns those of a border. Without them, a linear relaxation would let a region of three
// cells take a third of each of three pips.
func (m *Map) EqualSides(b *Border) (sides []EqualSide) {
	for side, region := range slices.Compact([]int{b.First, b.Second}) {
		if m.Regions[region].Op != pips.Equal {
			continue
		}
		withPip := make([][]int, len(m.Halves))
		for i, t := range b.Turns {
			pip := [2]int{t.First, t.Second}[side]
			withPip[pip] = append(withPip[pip], i)
		}
		for pip, turns := range withPip {
			if turns != nil {
				sides = append(sides, EqualSide{region, pip, turns})
			}
		}
	}
	return sides
}

// Arrangements yields each way to put so many dominoes of each turn on the used slots of each border.
// The slots are indices into those that the map was made from.
func (m *Map) Arrangements(used func(slot int) bool, laid func(border, turn int) int) iter.Seq[puzzle.Solution] {
	type place struct {
		*Border
		slot pips.Slot
		left []int // by turn: those still to lay on its border
	}
	var places []place
	for i, b := range m.Borders {
		left := make([]int, len(b.Turns))
		for t := range left {
			left[t] = laid(i, t)
		}
		for k, slot := range b.Slots {
			if used(b.Indices[k]) {
				places = append(places, place{b, slot, left})
			}
		}
	}
	solution := make(pips.Solution, len(places))
	var fill func(n int, yield func(puzzle.Solution) bool) bool
	fill = func(n int, yield func(puzzle.Solution) bool) bool {
		if n == len(places) {
			return yield(slices.Clone(solution).Sorted())
		}
		at := places[n]
		more := true
		first, second := m.Cells[at.slot[0]], m.Cells[at.slot[1]]
		for i := 0; i < len(at.Turns) && more; i++ {
			if at.left[i] == 0 {
				continue
			}
			t := at.Turns[i]
			at.left[i]--
			solution[n] = pips.Place(t.First, first, t.Second, second)
			more = fill(n+1, yield)
			if more && at.First == at.Second && t.First != t.Second {
				solution[n] = pips.Place(t.Second, first, t.First, second)
				more = fill(n+1, yield)
			}
			at.left[i]++
		}
		return more
	}
	return func(yield func(puzzle.Solution) bool) { fill(0, yield) }
}
