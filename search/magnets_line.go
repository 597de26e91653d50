package search

import (
	"math/bits"

	"pipscp/puzzle/magnets"
)

// A line is a row or column with its clues, either of which may be missing.
type line struct {
	segments    []segment
	plus, minus int
	weight      float32 // failures
}

// A segment is the part of a slot that lies in a line.
type segment struct {
	slot  int32
	shape uint8
}

// The shapes of segment, and the + and - that each gives its line, by spin.
const (
	darkCell = iota
	lightCell
	wholeSlot
)

var gives = [3][3]struct{ plus, minus int }{
	darkCell:  {up: {1, 0}, down: {0, 1}},
	lightCell: {up: {0, 1}, down: {1, 0}},
	wholeSlot: {up: {1, 1}, down: {1, 1}},
}

func (g *grid) addLines() {
	p := g.p
	g.lines = make([]line, 0, p.Width+p.Height)
	segments := make([]segment, 0, 2*len(p.Layout))
	add := func(plus, minus, index, first, stride, length int) {
		if plus == magnets.NoClue && minus == magnets.NoClue {
			return
		}
		start := len(segments)
		for k := range length {
			s := g.slotOf[first+k*stride]
			if k > 0 && segments[len(segments)-1].slot == s {
				segments[len(segments)-1].shape = wholeSlot
				continue
			}
			segments = append(segments, segment{s, uint8((index + k) % 2)})
			g.slots[s].lines[g.slots[s].lineCount] = int32(len(g.lines))
			g.slots[s].lineCount++
		}
		g.failed = g.failed || max(plus, minus) > (length+1)/2
		g.lines = append(g.lines, line{segments: segments[start:], plus: plus, minus: minus})
	}
	for y := range p.Height {
		add(p.RowPlus[y], p.RowMinus[y], y, y*p.Width, 1, p.Width)
	}
	for x := range p.Width {
		add(p.ColumnPlus[x], p.ColumnMinus[x], x, x, p.Width, p.Height)
	}
	g.dirtyLines, g.steps = fullQueue(len(g.lines)), make([]step, 0, max(p.Width, p.Height))
}

// A step is an undecided segment, in the dynamic programme over its line.
type step struct {
	segment
	spins   uint8
	touches bool      // the step before is its neighbour
	reach   [3]uint64 // by spin: the counts that the line can have after this step
}

// lacks returns the + and - that a line still needs, and leaves its undecided segments in g.steps.
func (g *grid) lacks(l *line) (plus, minus int) {
	plus, minus, g.steps = l.plus, l.minus, g.steps[:0]
	touches := false
	for _, segment := range l.segments {
		if spins := g.spins.at[segment.slot]; decided(spins) {
			given := gives[segment.shape][bits.TrailingZeros8(spins)]
			plus, minus, touches = plus-given.plus, minus-given.minus, false
		} else {
			g.steps, touches = append(g.steps, step{segment: segment, spins: spins, touches: touches}), true
		}
	}
	return plus, minus
}

// reviseLine keeps the spins that lie in some way to fill the line. That takes in what Tatham's
// solver does rule by rule: full lines, odd gaps, and counting the slots that must hold a magnet.
func (g *grid) reviseLine(l *line) {
	plus, minus := g.lacks(l)
	g.spend(20 * len(l.segments))
	if len(g.steps) > 0 && !g.uses(Propagation) {
		return
	}
	const all = ^uint64(0)
	possible := false
	switch stride := plus + 2; {
	case l.minus == magnets.NoClue:
		possible = g.filter(1, 0, plus, all)
	case l.plus == magnets.NoClue:
		possible = g.filter(0, 1, minus, all)
	case min(plus, minus) < 0:
	case stride*(minus+1) <= 64:
		// Both counts fit one word, as a table with a spare column that catches one + too many.
		valid := all
		for row := range minus + 1 {
			valid &^= 1 << (row*stride + plus + 1)
		}
		possible = g.filter(1, stride, plus+stride*minus, valid)
	default:
		possible = g.filter(1, 0, plus, all) && g.filter(0, 1, minus, all) && (plus+minus > 63 || g.filter(1, 1, plus+minus, all))
	}
	for i := 0; i < len(g.steps) && possible; i++ {
		g.restrict(g.steps[i].slot, g.steps[i].spins)
	}
	if !possible || g.failed {
		g.failed = true
		l.weight++
	}
}

// filter keeps the spins with which the steps can add up to target, where a + is worth so much
// and a - so much. It runs forwards and then backwards, over bit sets of the sums.
func (g *grid) filter(perPlus, perMinus, target int, valid uint64) bool {
	if target < 0 || len(g.steps) == 0 {
		return target == 0
	}
	worth := [3][2]uint{
		darkCell:  {up: uint(perPlus), down: uint(perMinus)},
		lightCell: {up: uint(perMinus), down: uint(perPlus)},
		wholeSlot: {up: uint(perPlus + perMinus), down: uint(perPlus + perMinus)},
	}
	var u, d, z uint64 = 0, 0, 1
	for i := range g.steps {
		s := &g.steps[i]
		if !s.touches {
			u, d, z = 0, 0, u|d|z
		}
		u, d, z = (u|z)<<worth[s.shape][up]&valid&has(s.spins, up), (d|z)<<worth[s.shape][down]&valid&has(s.spins, down), (u|d|z)&has(s.spins, blank)
		s.reach = [3]uint64{u, d, z}
	}
	u, d, z = 1<<target, 1<<target, 1<<target
	for i := len(g.steps) - 1; i >= 0; i-- {
		s := &g.steps[i]
		u, d, z = u&s.reach[up], d&s.reach[down], z&s.reach[blank]
		if s.spins = uint8(min(u, 1)<<up | min(d, 1)<<down | min(z, 1)<<blank); s.spins == 0 {
			return false
		}
		u, d = u>>worth[s.shape][up], d>>worth[s.shape][down]
		if u, d, z = u|z, d|z, u|d|z; !s.touches {
			u, d = z, z
		}
	}
	return true
}

// has returns all ones if spin is among spins, and else none.
func has(spins, spin uint8) uint64 { return -uint64(spins >> spin & 1) }
