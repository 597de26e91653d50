package search

import (
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

// A board is Pips in the middle of a search. It keeps the pips that each cell may still show,
// and for each slot a bit set of the turns that may still lie there. Turn 2k is domino k with
// its low half on the dark cell, and turn 2k+1 is the other way round, unless it is a double.
type board struct {
	*run
	p       *pips.Puzzle
	box     []pips.Stock
	halves  []int
	total   int
	cells   []cell
	slots   []pips.Slot
	regions []region

	// Each of the sets of turns below takes this many words.
	words   int
	showing [2][]uint64 // by colour and pip: the turns that put the pip on a cell of that colour
	under   []uint64    // by n: the turns with fewer than n pips
	pipOf   [][2]uint8  // by turn and colour

	live   reversible[uint64] // by slot and word
	domain reversible[pipSet] // by cell
	cover  reversible[int32]  // by cell: the slot of the domino on it, or uncovered
	left   reversible[int32]  // by kind of domino: how many are in the box
	sums   reversible[span]   // by region
	marks  [][5]int

	dirtyCells, dirtyRegions queue
	failed                   bool

	supply
	matching
	ordering
}

const uncovered = -1

type cell struct {
	slots, mates [4]int32
	degree       int32
	colour       int32 // 0 is dark
	region       int32
}

// A span is the least and the most that the pips of a region may add up to.
type span struct{ lo, hi int }

func newBoard(r *run, p *pips.Puzzle) *board {
	b := &board{run: r, p: p, box: p.Box(), halves: p.Halves(), total: p.Total(), slots: p.Slots()}
	b.failed = !p.Balanced()
	b.words = (2*len(b.box) + 63) / 64
	b.cells = make([]cell, len(p.Cells))
	for s, slot := range b.slots {
		for colour, i := range slot {
			c := &b.cells[i]
			c.slots[c.degree] = int32(s)
			c.mates[c.degree] = int32(slot[1-colour])
			c.colour = int32(colour)
			c.degree++
		}
	}
	b.live = newReversible[uint64](len(b.slots) * b.words)
	b.left = newReversible[int32](len(b.box))
	b.domain = newReversible[pipSet](len(b.cells))
	b.cover = newReversible[int32](len(b.cells))
	for i := range b.cells {
		b.domain.at[i] = below(len(b.halves))
		b.cover.at[i] = uncovered
	}
	b.marks = make([][5]int, 0, len(b.box))
	b.dirtyCells = fullQueue(len(b.cells))
	b.addRegions()
	b.addTurns()
	b.supply = newSupply(b)
	b.matching = newMatching(len(b.cells))
	b.ordering = newOrdering(b)
	return b
}

func (b *board) addTurns() {
	top := len(b.halves) - 1
	sets := func(n int) []uint64 { return make([]uint64, n*b.words) }
	b.showing = [2][]uint64{sets(top + 1), sets(top + 1)}
	b.under = sets(2*top + 2)
	b.pipOf = make([][2]uint8, 2*len(b.box))
	doubles := sets(1)
	for t := range b.pipOf {
		stock := b.box[t/2]
		w := t / 64
		bit := uint64(1) << (t % 64)
		dark := stock.Domino[t%2]
		light := stock.Domino[1-t%2]
		if dark == light && t%2 == 1 {
			continue
		} else if dark == light {
			doubles[w] |= bit
		}
		b.pipOf[t] = [2]uint8{uint8(dark), uint8(light)}
		b.left.at[t/2] = int32(stock.Count)
		b.showing[0][dark*b.words+w] |= bit
		b.showing[1][light*b.words+w] |= bit
		b.under[(dark+light+1)*b.words+w] |= bit
	}
	for i := b.words; i < len(b.under); i++ {
		b.under[i] |= b.under[i-b.words]
	}
	for s, slot := range b.slots {
		turns := b.turnsOf(s)
		copy(turns, b.under[len(b.under)-b.words:])
		r := b.cells[slot[0]].region
		if r != b.cells[slot[1]].region || !b.uses(Propagation) {
			continue
		}
		for w := range turns {
			switch b.regions[r].Op {
			case pips.Equal:
				turns[w] &= doubles[w]
			case pips.Different:
				turns[w] &^= doubles[w]
			default:
			}
		}
	}
}

func (b *board) turnsOf(slot int) []uint64 { return b.live.at[slot*b.words : (slot+1)*b.words] }

func (b *board) isLive(slot int32) bool {
	for _, word := range b.turnsOf(int(slot)) {
		if word != 0 {
			return true
		}
	}
	return false
}

func (b *board) push() {
	b.marks = append(b.marks, [5]int{
		len(b.live.trail), len(b.domain.trail), len(b.cover.trail), len(b.left.trail), len(b.sums.trail),
	})
}

func (b *board) pop() {
	mark := b.marks[len(b.marks)-1]
	b.marks = b.marks[:len(b.marks)-1]
	b.live.undo(mark[0])
	b.domain.undo(mark[1])
	b.cover.undo(mark[2])
	b.left.undo(mark[3])
	b.sums.undo(mark[4])
	b.dirtyCells.clear()
	b.dirtyRegions.clear()
	b.failed = false
}

// propagate runs the cheap deductions to a fixed point before each dearer one.
func (b *board) propagate() bool {
	for !b.failed && b.spend(20*b.words*b.words) {
		switch {
		case b.dirtyRegions.length > 0:
			b.reviseRegion(b.dirtyRegions.next())
		case b.dirtyCells.length > 0:
			b.reviseCell(b.dirtyCells.next())
		case !b.spend(len(b.cells) * (b.words + len(b.halves))):
		case b.uses(Totals) && b.changes(b.shareTotal):
		case b.uses(Supply) && (b.changes(b.shareHalves) || b.changes(b.placeDominoes)):
		default:
			return !b.uses(Tiling) || b.tileable()
		}
	}
	return false
}

func (b *board) changes(deduce func()) bool {
	deduce()
	return b.failed || b.dirtyCells.length+b.dirtyRegions.length > 0
}

func (b *board) solution() puzzle.Solution {
	solution := make(pips.Solution, 0, len(b.cells)/2)
	for i, s := range b.cover.at {
		if j := b.slots[s][0] + b.slots[s][1] - i; j > i {
			solution = append(solution, pips.Place(b.domain.at[i].min(), b.p.Cells[i], b.domain.at[j].min(), b.p.Cells[j]))
		}
	}
	return solution
}
