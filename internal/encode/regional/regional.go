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
	Options
	// Regions has the puzzle's regions, [Clamped], and then one more for the cells without a rule, which may be empty.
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
	// Turns are the turns that the rules leave possible. Within a region, both ways round count as one turn.
	Turns []Turn
}

// A Turn is a kind of domino, as an index into the box, with its pips for the two cells of a slot.
type Turn struct {
	Kind, First, Second int
	// Screened marks one that breaks a rule on its border, and is kept only for a proof.
	Screened bool
}

// Turns returns each kind of domino both ways round. A double has one turn, so turning it makes nothing new.
func Turns(box []pips.Stock) (turns []Turn) {
	for kind, stock := range box {
		low, high := stock.Domino[0], stock.Domino[1]
		turns = append(turns, Turn{Kind: kind, First: low, Second: high})
		if low != high {
			turns = append(turns, Turn{Kind: kind, First: high, Second: low})
		}
	}
	return turns
}

// Clamped returns the regions with their targets cut down to a small range. A target that lies beyond every possible
// sum means the same as a target that lies just beyond.
func Clamped(regions []pips.Region) []pips.Region {
	regions = slices.Clone(regions)
	for i, r := range regions {
		regions[i].Target = min(max(r.Target, -1), len(r.Cells)*pips.MaxPip+1)
	}
	return regions
}

// Options say what a map must keep of the bare rules.
type Options struct {
	// ForProof keeps every turn, and the targets as they are, since a proof can take nothing for granted.
	ForProof bool
	// EachSlot makes each slot a border with all its turns, so that no two placements are taken for one.
	EachSlot bool
}

// New sorts some slots of a puzzle by the regions that they join.
func New(p *pips.Puzzle, slots []pips.Slot, options Options) *Map {
	m := &Map{Puzzle: p, Options: options, Regions: Clamped(p.Regions), Box: p.Box(), Halves: p.Halves()}
	if options.ForProof {
		m.Regions = slices.Clone(p.Regions)
	}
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
		if between[pair] == nil || options.EachSlot {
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
			turnedRound := b.First == b.Second && t.First > t.Second && !options.EachSlot
			t.Screened = !allows(b.Slots[0], t)
			if !turnedRound && (options.ForProof || !t.Screened) {
				b.Turns = append(b.Turns, t)
			}
		}
	}
	return m
}

// Arrangements yields each way to put the dominoes of each border on its used slots. laid says how many dominoes of a
// turn lie on a border. The slots are indices into those that the map was made from.
func (m *Map) Arrangements(used func(slot int) bool, laid func(border, turn int) int) iter.Seq[puzzle.Solution] {
	type place struct {
		*Border
		slot pips.Slot
		left []int // by turn: those still to lay on its border
	}
	var places []place
	for i, b := range m.Borders {
		left := make([]int, len(b.Turns))
		spare := 0
		for t := range left {
			left[t] = laid(i, t)
			spare += left[t]
		}
		for k, slot := range b.Slots {
			if used(b.Indices[k]) {
				places = append(places, place{b, slot, left})
				spare--
			}
		}
		if spare != 0 { // an outside solver's answer can be anything
			return func(func(puzzle.Solution) bool) {}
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
