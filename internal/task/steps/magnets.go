package steps

import (
	"fmt"
	"slices"
	"strings"

	"pipscp/internal/prose"
	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
)

// A sign is what a cell of Magnets holds.
type sign = int

const (
	plus sign = iota
	minus
	blank
)

// signs has the character of each sign.
const signs = string(magnets.Plus) + string(magnets.Minus) + string(magnets.Blank)

// opposite returns the sign at the other end of a slot.
func opposite(s sign) sign { return [...]sign{minus, plus, blank}[s] }

// opposites returns the marks at the other end of a slot.
func opposites(s set) set { return s&only(blank) | s&only(plus)<<1 | s&only(minus)>>1 }

// The levels of the deductions of Magnets.
const (
	givenLevel = iota
	poleLevel
	metLevel
	roomLevel
	blanksLevel
	waysLevel
)

// A magnetsGame has a variable for each slot, whose value is the sign at its left or top end.
type magnetsGame struct {
	p      *magnets.Puzzle
	slots  [][2]int // the cells of each, the left or top one first
	slotOf []int    // by cell
}

// noSlot is the slot of a single cell.
const noSlot = -1

func newMagnets(p *magnets.Puzzle) game {
	g := &magnetsGame{p: p, slotOf: slices.Repeat([]int{noSlot}, len(p.Layout))}
	for cell := range len(p.Layout) {
		if partner := p.Partner(cell); partner > cell {
			g.slotOf[cell] = len(g.slots)
			g.slotOf[partner] = len(g.slots)
			g.slots = append(g.slots, [2]int{cell, partner})
		}
	}
	return g
}

func (g *magnetsGame) blank() marks { return slices.Repeat(marks{below(len(signs))}, len(g.slots)) }

func (g *magnetsGame) marksOf(mv puzzle.Move) []mark {
	first := mv.Cells[0].Y*g.p.Width + mv.Cells[0].X
	return []mark{{g.slotOf[first], only(strings.Index(signs, mv.Shows[0]))}}
}

func (g *magnetsGame) cells(slot int) []puzzle.Cell { return g.places(g.slots[slot][:]) }

func (g *magnetsGame) exclusions(slot, value int) []Exclusion {
	ends := g.cells(slot)
	return []Exclusion{{ends[0], symbol(value)}, {ends[1], symbol(opposite(value))}}
}

func (g *magnetsGame) claim(slot int, values set) string {
	first := g.name(g.slots[slot][0])
	second := g.name(g.slots[slot][1])
	switch values {
	case only(blank):
		return fmt.Sprintf("%s and %s are blank", first, second)
	case only(plus), only(minus):
		return fmt.Sprintf("%s is %s and %s is %s", first, state(values), second, state(opposites(values)))
	}
	return first + " is " + choices(values)
}

func (g *magnetsGame) deductions() []deduction {
	var all []deduction
	for rule, clue := range g.p.Clues() {
		if clue.Given {
			all = append(all, g.given(rule, clue))
		}
	}
	for slot := range g.slots {
		all = append(all, g.poles(slot))
	}
	for _, l := range g.lines() {
		all = append(all, l.deductions()...)
	}
	slices.SortStableFunc(all, func(a, b deduction) int { return a.level - b.level })
	return all
}

// may returns the signs that a cell may still hold.
func (g *magnetsGame) may(m marks, cell int) set {
	switch slot := g.slotOf[cell]; {
	case slot == noSlot:
		return only(blank)
	case cell == g.slots[slot][0]:
		return m[slot]
	default:
		return opposites(m[slot])
	}
}

// keep leaves a cell only those signs, and reports whether it has any left.
func (g *magnetsGame) keep(m marks, cell int, kept set) bool {
	slot := g.slotOf[cell]
	if slot == noSlot {
		return kept.has(blank)
	}
	if cell != g.slots[slot][0] {
		kept = opposites(kept)
	}
	m[slot] &= kept
	return m[slot] != 0
}

func (g *magnetsGame) places(cells []int) []puzzle.Cell {
	places := make([]puzzle.Cell, len(cells))
	for i, cell := range cells {
		places[i] = g.p.Cell(cell)
	}
	return places
}

// slotsOf returns the slots that hold some of the cells, once each.
func (g *magnetsGame) slotsOf(cells []int) []int {
	var slots []int
	for _, cell := range cells {
		if slot := g.slotOf[cell]; slot != noSlot && !slices.Contains(slots, slot) {
			slots = append(slots, slot)
		}
	}
	return slots
}

// given returns the deduction that writes in a given cell.
func (g *magnetsGame) given(rule int, clue magnets.Clue) deduction {
	cell := clue.Cells[0]
	shown := only(strings.IndexByte(signs, clue.Pole))
	return deduction{
		name: "given cell", level: givenLevel, obvious: true,
		rules: []int{rule}, cells: g.places(clue.Cells), reads: g.slotsOf(clue.Cells),
		apply: func(m marks) bool { return g.keep(m, cell, shown) },
		say: func(_, _ marks) string {
			fact := capital(g.name(cell)) + " is given as " + state(shown)
			if g.slotOf[cell] == noSlot {
				return fact + ", but a single cell stays blank."
			}
			return fact + ", which does not go with the other end of its slot."
		},
	}
}

// neighbours returns the cells of other slots that share a side with a cell.
func (g *magnetsGame) neighbours(cell int) []int {
	return slices.DeleteFunc(g.p.Neighbours(cell), func(next int) bool {
		return g.slotOf[next] == noSlot || g.slotOf[next] == g.slotOf[cell]
	})
}

// poles denies each pole of a placed magnet to the cells beside it.
func (g *magnetsGame) poles(slot int) deduction {
	ends := g.slots[slot]
	beside := [2][]int{g.neighbours(ends[0]), g.neighbours(ends[1])}
	return deduction{
		name: "like poles", level: poleLevel,
		cells: g.cells(slot), reads: g.slotsOf(slices.Concat(ends[:], beside[0], beside[1])),
		apply: func(m marks) bool {
			if m[slot] != only(plus) && m[slot] != only(minus) {
				return true
			}
			for i, end := range ends {
				for _, next := range beside[i] {
					if !g.keep(m, next, ^g.may(m, end)) {
						return false
					}
				}
			}
			return true
		},
		say: func(before, after marks) string { return g.sayPoles(slot, before, after) },
	}
}

func (g *magnetsGame) sayPoles(slot int, before, after marks) string {
	var sentences []string
	var settled []string
	var told []int // a slot that lies along this one touches both its ends, and loses the same value by each
	for _, end := range g.slots[slot] {
		pole := g.may(before, end)
		var denied, otherEnds []string
		for _, next := range g.neighbours(end) {
			had := g.may(before, next)
			if after == nil && had == pole {
				return fmt.Sprintf("%s and %s can both only be %s, but like poles cannot touch.",
					capital(g.name(end)), g.name(next), state(pole))
			}
			if after != nil && had != g.may(after, next) && !slices.Contains(told, g.slotOf[next]) {
				denied = append(denied, g.name(next))
				otherEnds = append(otherEnds, g.name(g.p.Partner(next)))
				told = append(told, g.slotOf[next])
				if left := after[g.slotOf[next]]; left.size() == 1 {
					settled = append(settled, g.claim(g.slotOf[next], left))
				}
			}
		}
		if len(denied) > 0 {
			sentences = append(sentences, fmt.Sprintf("%s can only be %s, so %s beside it cannot be %[2]s.",
				capital(g.name(end)), state(pole), prose.List(denied, "and")),
				fmt.Sprintf("%s, %s cannot be %s.", atOtherEnds(len(denied)), prose.List(otherEnds, "and"), state(opposites(pole))))
		}
	}
	if settled != nil {
		sentences = append(sentences, "With what is known of them, "+strings.Join(settled, "; ")+".")
	}
	return strings.Join(sentences, " ")
}
