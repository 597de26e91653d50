package search

import "math/bits"

// This file keeps the cells' pips and the slots' turns consistent with each other.

// drop takes turns from one word of a slot.
func (b *board) drop(slot, w int, turns uint64) {
	if old := b.live.at[slot*b.words+w]; old&turns != 0 {
		b.live.set(slot*b.words+w, old&^turns)
		b.dirtyCells.add(b.slots[slot][0])
		b.dirtyCells.add(b.slots[slot][1])
	}
}

// closeSlots rules out all slots of a cell, except for the slot but.
func (b *board) closeSlots(i int, but int32) {
	c := &b.cells[i]
	for _, s := range c.slots[:c.degree] {
		for w := 0; w < b.words && s != but; w++ {
			b.drop(int(s), w, ^uint64(0))
		}
	}
}

// restrict leaves a cell only those pips.
func (b *board) restrict(i int, allowed pipSet) {
	if gone := b.domain.at[i].without(allowed); !gone.empty() {
		b.remove(i, gone)
	}
}

func (b *board) remove(i int, gone pipSet) {
	c := &b.cells[i]
	rest := b.domain.at[i].without(gone)
	if rest.empty() {
		b.failAt(i)
		return
	}
	b.setDomain(i, rest)
	for w := range b.words {
		var turns uint64
		for pips := gone; !pips.empty(); pips = pips.rest() {
			turns |= b.showing[c.colour][pips.min()*b.words+w]
		}
		for _, s := range c.slots[:c.degree] {
			b.drop(int(s), w, turns)
		}
	}
}

func (b *board) setDomain(i int, pips pipSet) {
	if b.domain.at[i] != pips {
		b.domain.set(i, pips)
		b.dirtyRegions.add(int(b.cells[i].region))
	}
}

// lay puts a domino on a slot, in a turn that is live there.
func (b *board) lay(slot, turn int) {
	for colour, i := range b.slots[slot] {
		b.cover.set(i, int32(slot))
		b.setDomain(i, only(int(b.pipOf[turn][colour])))
		b.closeSlots(i, uncovered)
	}
	kind := turn / 2
	b.left.set(kind, b.left.at[kind]-1)
	if b.left.at[kind] == 0 {
		w := turn / 64
		both := uint64(3) << (2 * kind % 64)
		for s := range b.slots {
			if b.live.at[s*b.words+w]&both != 0 {
				b.drop(s, w, both)
			}
		}
	}
}

// reviseCell keeps the pips that some turn can bring to a cell. If only one slot is left for the cell, the other cell
// of that slot loses its other slots. If only one turn is left on that slot, it is laid.
func (b *board) reviseCell(i int) {
	if b.cover.at[i] != uncovered {
		return
	}
	c := &b.cells[i]
	var pips pipSet
	var open uint
	turns := 0
	last := 0
	for w := range b.words {
		var union uint64
		for k, s := range c.slots[:c.degree] {
			if word := b.live.at[int(s)*b.words+w]; word != 0 {
				union |= word
				open |= 1 << k
			}
		}
		turns += bits.OnesCount64(union)
		for union != 0 {
			last = 64*w + bits.TrailingZeros64(union)
			pip := int(b.pipOf[last][c.colour])
			pips = pips.or(only(pip))
			union &^= b.showing[c.colour][pip*b.words+w]
		}
	}
	k := bits.TrailingZeros(open)
	switch {
	case open == 0:
		b.failAt(i)
		return
	case open == 1<<k && turns == 1:
		b.lay(int(c.slots[k]), last)
		return
	case open == 1<<k:
		b.closeSlots(int(c.mates[k]), c.slots[k])
	}
	b.setDomain(i, pips)
}
