package search

import (
	"encoding/binary"
	"math/bits"

	"pipscp/puzzle/pips"
)

func (b *board) count(c *cache) tally {
	if b.ByGrids {
		return countGrids(b, c)
	}
	counter := placementCounter{board: b, cache: c}
	return counter.count()
}

// A placementCounter tries every way to cover one cell. It refuses nothing, so what is left of
// the puzzle depends only on the dominoes laid, and equal remainders share a count. That also
// splits the board: a finished part leaves no trace but the dominoes that it took.
type placementCounter struct {
	*board
	cache *cache
	key   []byte
}

func (b *placementCounter) count() tally {
	return b.cache.remember(b.describe(), func() (n tally) {
		b.Nodes++
		if !b.propagate() || b.cache.isDeadEnd() {
			b.Failures++
			return n
		}
		i := b.hardestCell(b.turnChoices)
		if i < 0 {
			return one
		}
		c := &b.cells[i]
		for _, s := range c.slots[:c.degree] {
			for w, word := range b.turnsOf(int(s)) {
				for ; word != 0 && !b.stopped; word &= word - 1 {
					b.push()
					b.lay(int(s), 64*w+bits.TrailingZeros64(word))
					n = n.plus(b.count())
					b.pop()
					b.cache.atLeast(n)
					if n.isZero() && b.cache.isDeadEnd() {
						return n
					}
				}
			}
		}
		return n
	})
}

// describe returns the open cells, the box, and what the regions still ask for.
func (b *placementCounter) describe() []byte {
	covered := func(i int) bool { return b.cover.at[i] != uncovered }
	b.key = b.appendRegions(b.key[:0], covered)
	for _, n := range b.left.at {
		b.key = binary.AppendUvarint(b.key, uint64(n))
	}
	return b.key
}

// appendRegions describes which cells are done, and what their pips mean for the others. It
// tells a broken rule from one that holds, as it may be asked before propagation.
func (b *board) appendRegions(key []byte, done func(cell int) bool) []byte {
	for r := range b.regions {
		region := &b.regions[r]
		var shown pipSet
		sum := 0
		open := len(region.Cells)
		flags := uint64(0)
		for k, i := range region.Cells {
			if done(i) {
				shown = shown.or(b.domain.at[i])
				sum += b.domain.at[i].min()
				open--
				flags |= 1 << (k % 8)
			}
			if k%8 == 7 || k == len(region.Cells)-1 {
				key = append(key, byte(flags))
				flags = 0
			}
		}
		switch filled := len(region.Cells) - open; {
		case filled == 0:
		case region.Op == pips.Sum:
			key = binary.AppendUvarint(key, uint64(sum))
		case region.Op == pips.Less:
			key = binary.AppendVarint(key, int64(min(region.Target-1-sum, open*(len(b.halves)-1))))
		case region.Op == pips.Greater:
			key = binary.AppendVarint(key, int64(max(region.Target+1-sum, 0)))
		case region.Op == pips.Equal && !shown.single(), region.Op == pips.Different && shown.size() < filled:
			key = append(key, 0)
		case open == 0:
			key = append(key, 1)
		default:
			key = binary.AppendUvarint(binary.AppendUvarint(append(key, 1), shown.lo), shown.hi)
		}
	}
	return key
}
