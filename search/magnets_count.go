package search

import (
	"cmp"
	"encoding/binary"
	"slices"

	"pipscp/puzzle/magnets"
)

// A partCounter splits the undecided slots into parts that share no border and no clue, counts
// each alone, and multiplies. A placement and a grid are the same thing in Magnets.
type partCounter struct {
	*grid
	cache              *cache
	key                []byte
	slotSeen, lineSeen []int64
	rank               []int // by slot: its place in the sweep
	stamp              int64
}

func (g *grid) count(c *cache) tally {
	counter := partCounter{
		grid: g, cache: c, rank: make([]int, len(g.slots)),
		slotSeen: make([]int64, len(g.slots)), lineSeen: make([]int64, len(g.lines)),
	}
	// Sub-problems differ only along the front of the sweep, so that front should span the shorter side of the board.
	all := make([]int32, len(g.slots))
	for i, s := range slices.Backward(g.slotOf) {
		all[s] = s
		counter.rank[s] = i
		if g.p.Width > g.p.Height {
			counter.rank[s] = i%g.p.Width*g.p.Height + i/g.p.Width
		}
	}
	return counter.countAll(all, true)
}

// countAll counts the ways to decide some slots. They are the whole problem if no other slot is undecided.
func (g *partCounter) countAll(slots []int32, whole bool) tally {
	g.Nodes++
	// The core sees the whole board. Asked about one part, it could blame that for a dead end in another part.
	if !g.propagate() || whole && g.cache.isDeadEnd() {
		g.Failures++
		return tally{}
	}
	product := one
	parts := g.split(slots)
	for i := 0; i < len(parts) && !product.isZero(); i++ {
		product = product.times(g.countPart(parts[i], whole && i == len(parts)-1))
	}
	return product
}

func (g *partCounter) countPart(part []int32, last bool) tally {
	return g.cache.remember(g.describe(part), func() (n tally) {
		for spin := range uint8(3) {
			if g.spins.at[part[0]]>>spin&1 == 1 && !g.stopped {
				g.push()
				g.restrict(part[0], 1<<spin)
				n = n.plus(g.countAll(part, last))
				g.pop()
				if last {
					g.cache.atLeast(n)
				}
			}
		}
		return n
	})
}

// split returns the connected parts of the undecided slots, the small ones first.
func (g *partCounter) split(slots []int32) (parts [][]int32) {
	g.stamp++
	g.spend(100 * len(slots))
	found := make([]int32, 0, len(slots))
	visit := func(s int32) {
		if g.slotSeen[s] != g.stamp && !decided(g.spins.at[s]) {
			g.slotSeen[s] = g.stamp
			found = append(found, s)
		}
	}
	for _, first := range slots {
		start := len(found)
		visit(first)
		for next := start; next < len(found); next++ {
			slot := &g.slots[found[next]]
			for _, neighbour := range slot.around() {
				visit(neighbour)
			}
			g.newLines(slot, func(l *line) {
				for _, segment := range l.segments {
					visit(segment.slot)
				}
			})
		}
		if part := found[start:]; len(part) > 0 {
			slices.SortFunc(part, func(a, b int32) int { return cmp.Compare(g.rank[a], g.rank[b]) })
			parts = append(parts, part)
		}
	}
	slices.SortStableFunc(parts, func(a, b []int32) int { return len(a) - len(b) })
	return parts
}

// newLines visits the lines of a slot that were not seen since the last stamp.
func (g *partCounter) newLines(slot *slot, visit func(*line)) {
	for _, l := range slot.lines[:slot.lineCount] {
		if g.lineSeen[l] != g.stamp {
			g.lineSeen[l] = g.stamp
			visit(&g.lines[l])
		}
	}
}

// describe returns the slots of a part, their spins, and what their clues still need.
func (g *partCounter) describe(part []int32) []byte {
	g.stamp++
	g.key = g.key[:0]
	last := 0
	for _, s := range part {
		g.key = binary.AppendUvarint(g.key, uint64(g.rank[s]-last)<<3|uint64(g.spins.at[s]))
		last = g.rank[s]
		g.newLines(&g.slots[s], func(l *line) {
			plus, minus := g.lacks(l)
			if l.plus != magnets.NoClue {
				g.key = append(g.key, byte(plus))
			}
			if l.minus != magnets.NoClue {
				g.key = append(g.key, byte(minus))
			}
		})
	}
	return g.key
}
