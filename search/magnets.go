package search

import (
	"math"
	"math/bits"
	"slices"

	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
)

// On a chessboard, a magnet has its + on the dark cell or on the light one: its spin is up or
// down. Equal poles touch exactly where an up slot borders a down one.
const (
	up = iota
	down
	blank
	anySpin = 1<<up | 1<<down | 1<<blank
)

// A grid is Magnets in the middle of a search. A single cell is a slot that can only be blank.
type grid struct {
	*run
	p      *magnets.Puzzle
	slotOf []int32 // by cell
	slots  []slot
	lines  []line // the rows and columns that have a clue

	spins      reversible[uint8] // by slot: a bit for each spin that it may have
	marks      []int
	dirtyLines queue
	failed     bool

	phase []uint8 // by slot: the spin to try first
	steps []step  // scratch space for a line
}

type slot struct {
	neighbours [6]int32
	lines      [3]int32
	degree     uint8
	lineCount  uint8
	weight     float32 // failures
}

func newGrid(r *run, p *magnets.Puzzle) *grid {
	g := &grid{run: r, p: p, slotOf: make([]int32, len(p.Layout))}
	n := 0
	for i := range g.slotOf {
		if j := p.Partner(i); j >= i {
			g.slotOf[i], g.slotOf[j] = int32(n), int32(n)
			n++
		}
	}
	g.slots = make([]slot, n)
	g.spins = newReversible[uint8](n)
	g.phase = make([]uint8, n)
	for i, s := range g.slotOf {
		g.spins.at[s] = anySpin
		if (i+1)%p.Width != 0 {
			g.link(s, g.slotOf[i+1])
		}
		if i+p.Width < len(g.slotOf) {
			g.link(s, g.slotOf[i+p.Width])
		}
	}
	g.addLines()
	for i, s := range g.slotOf {
		if p.Layout[i] == '*' {
			g.restrict(s, 1<<blank)
		}
		if p.Given != "" && p.Given[i] != magnets.Open {
			g.restrict(s, 1<<slices.Index(g.poles(i), p.Given[i]))
		}
	}
	return g
}

var (
	darkPoles  = []byte{magnets.Plus, magnets.Minus, magnets.Blank}
	lightPoles = []byte{magnets.Minus, magnets.Plus, magnets.Blank}
)

// poles returns what a cell holds, by the spin of its slot.
func (g *grid) poles(cell int) []byte {
	if g.p.Cell(cell).Dark() {
		return darkPoles
	}
	return lightPoles
}

func (s *slot) around() []int32 { return s.neighbours[:s.degree] }

func (g *grid) link(a, b int32) {
	if x, y := &g.slots[a], &g.slots[b]; a != b && !slices.Contains(x.around(), b) {
		x.neighbours[x.degree] = b
		y.neighbours[y.degree] = a
		x.degree++
		y.degree++
	}
}

func decided(spins uint8) bool { return spins&(spins-1) == 0 }

// restrict leaves a slot only those spins. A magnet denies its neighbours the opposite spin.
func (g *grid) restrict(s int32, allowed uint8) {
	spins := g.spins.at[s] & allowed
	slot := &g.slots[s]
	if spins == g.spins.at[s] || g.failed {
		return
	}
	if spins == 0 {
		g.failed = true
		slot.weight++
		return
	}
	g.spins.set(int(s), spins)
	for _, l := range slot.lines[:slot.lineCount] {
		g.dirtyLines.add(int(l))
	}
	if spins == 1<<up || spins == 1<<down {
		for _, neighbour := range slot.around() {
			g.restrict(neighbour, spins|1<<blank)
		}
	}
}

func (g *grid) propagate() bool {
	g.spend(len(g.slots))
	for !g.failed && !g.stopped && g.dirtyLines.length > 0 {
		g.reviseLine(&g.lines[g.dirtyLines.next()])
	}
	return !g.failed && !g.stopped
}

func (g *grid) push() { g.marks = append(g.marks, len(g.spins.trail)) }

func (g *grid) pop() {
	g.spins.undo(g.marks[len(g.marks)-1])
	g.marks = g.marks[:len(g.marks)-1]
	g.failed = false
	g.dirtyLines.clear()
}

func (g *grid) take(d decision)   { g.restrict(d.variable, 1<<d.value) }
func (g *grid) refuse(d decision) { g.restrict(d.variable, anySpin&^(1<<d.value)) }

// choose takes the slot with the highest ratio of failures to choices (dom/wdeg), and the spin that the slot had last
// (phase saving).
func (g *grid) choose() (decision, bool) {
	best := -1
	most := float32(math.Inf(-1))
	for s, spins := range g.spins.at {
		if decided(spins) {
			g.phase[s] = uint8(bits.TrailingZeros8(spins))
			continue
		}
		slot := &g.slots[s]
		weight := slot.weight
		for _, l := range slot.lines[:slot.lineCount] {
			weight += 1 + g.lines[l].weight
		}
		if score := weight / float32(bits.OnesCount8(spins)); score > most && (best < 0 || g.uses(Ordering)) {
			best, most = s, score
		}
	}
	if best < 0 {
		return decision{}, false
	}
	spin := int(g.phase[best])
	if g.spins.at[best]>>spin&1 == 0 {
		spin = bits.Len8(g.spins.at[best]) - 1
	}
	return decision{variable: int32(best), value: int32(spin)}, true
}

func (g *grid) restart() {
	for s := range g.slots {
		g.slots[s].weight *= decay
	}
	for l := range g.lines {
		g.lines[l].weight *= decay
	}
}

func (g *grid) solution() puzzle.Solution {
	cells := make([]byte, len(g.slotOf))
	for i, s := range g.slotOf {
		cells[i] = g.poles(i)[bits.TrailingZeros8(g.spins.at[s])]
	}
	return g.p.Rows(string(cells))
}
