package search

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// A gridCounter counts grids. Several tilings can show one grid, so it decides only the pips,
// cell by cell, and carries along every way to tile the cells so far: the subset construction
// of an automaton that reads grids.
type gridCounter struct {
	*board
	cache *cache
	read  []bool
	key   []byte
	bytes int64 // in the prefixes on the stack
}

// A prefix is one way to tile the cells that were read: a bit for each of them that still waits
// for its other half, and then two bytes for each kind of domino that say how many were used.
type prefix string

func (p prefix) waits(cell int32) bool { return p[cell/8]>>(cell%8)&1 == 1 }

func countGrids(b *board, c *cache) tally {
	g := gridCounter{board: b, cache: c, read: make([]bool, len(b.cells))}
	return g.count([]prefix{prefix(make([]byte, g.usedAt(len(b.box))))})
}

func (g *gridCounter) usedAt(kind int) int { return (len(g.cells)+7)/8 + 2*kind }

func (g *gridCounter) count(prefixes []prefix) tally {
	if len(prefixes) == 0 {
		return tally{}
	}
	size := int64(len(prefixes) * (2*len(prefixes[0]) + 32))
	g.bytes += size
	defer func() { g.bytes -= size }()
	if g.bytes > g.cache.limit() {
		g.stopped = true
	}
	return g.cache.remember(g.describe(prefixes), func() (n tally) {
		g.Nodes++
		if !g.propagate() || g.cache.isDeadEnd() {
			g.Failures++
			return n
		}
		i := g.nextCell()
		if i < 0 {
			return one
		}
		g.read[i] = true
		for pips := g.domain.at[i]; !pips.empty() && !g.stopped; pips = pips.rest() {
			g.push()
			g.restrict(i, only(pips.min()))
			n = n.plus(g.count(g.extend(prefixes, i)))
			g.pop()
			g.cache.atLeast(n)
			if n.isZero() && g.cache.isDeadEnd() {
				break
			}
		}
		g.read[i] = false
		return n
	})
}

// nextCell keeps the border of the cells that were read short, since prefixes differ only there.
func (g *gridCounter) nextCell() int {
	best := -1
	least := math.MaxInt
	for i := range g.cells {
		if g.read[i] {
			continue
		}
		c := &g.cells[i]
		score := g.domain.at[i].size()
		for k, mate := range c.mates[:c.degree] {
			if g.usable(i, c.slots[k]) && !g.read[mate] {
				score += 2
			} else if g.usable(i, c.slots[k]) {
				score -= 4
			}
		}
		if score < least {
			best, least = i, score
		}
	}
	return best
}

func (g *gridCounter) usable(cell int, slot int32) bool {
	return g.cover.at[cell] == slot || g.isLive(slot)
}

// extend reads cell i. In each longer prefix, the cell either waits for its other half, or completes a domino with a
// neighbour that was waiting.
func (g *gridCounter) extend(prefixes []prefix, i int) (longer []prefix) {
	c := &g.cells[i]
	var next []byte
	keep := func() {
		stranded := func(j int32) bool { return next[j/8]>>(j%8)&1 == 1 && !g.canWait(int(j)) }
		if !stranded(int32(i)) && !slices.ContainsFunc(c.mates[:c.degree], stranded) {
			longer = append(longer, prefix(next))
		}
	}
	for _, p := range prefixes {
		if !g.spend(10 * len(p)) {
			return nil
		}
		next = append(next[:0], p...)
		next[i/8] |= 1 << (i % 8)
		keep()
		for k, mate := range c.mates[:c.degree] {
			if !p.waits(mate) || !g.usable(i, c.slots[k]) {
				continue
			}
			kind, found := g.kindOf(g.domain.at[i].min(), g.domain.at[mate].min())
			if !found {
				continue
			}
			next = append(next[:0], p...)
			next[mate/8] &^= 1 << (mate % 8)
			if used := binary.LittleEndian.Uint16(next[g.usedAt(kind):]); int(used) < g.box[kind].Count {
				binary.LittleEndian.PutUint16(next[g.usedAt(kind):], used+1)
				keep()
			}
		}
	}
	slices.Sort(longer)
	return slices.Compact(longer)
}

func (g *gridCounter) canWait(i int) bool {
	c := &g.cells[i]
	for k, mate := range c.mates[:c.degree] {
		if !g.read[mate] && g.usable(i, c.slots[k]) {
			return true
		}
	}
	return false
}

func (b *board) kindOf(x, y int) (kind int, found bool) {
	for w := range b.words {
		if turn := b.showing[0][x*b.words+w] & b.showing[1][y*b.words+w]; turn != 0 {
			return 32*w + bits.TrailingZeros64(turn)/2, true
		}
	}
	return 0, false
}

// describe returns all that the rest of the count depends on.
func (g *gridCounter) describe(prefixes []prefix) []byte {
	g.key = g.appendRegions(g.key[:0], func(i int) bool { return g.read[i] })
	g.key = binary.AppendUvarint(g.key, uint64(len(prefixes)))
	for _, p := range prefixes {
		g.key = append(g.key, p...)
	}
	for i := range g.cells {
		if slices.ContainsFunc(prefixes, func(p prefix) bool { return p.waits(int32(i)) }) {
			g.key = append(g.key, byte(g.domain.at[i].min()))
		}
	}
	return g.key
}
