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

// These are the shapes that a segment can have. The table gives has the + and - that each shape puts into its line, by
// spin.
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
	g.dirtyLines = fullQueue(len(g.lines))
	g.steps = make([]step, 0, max(p.Width, p.Height))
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
	plus = l.plus
	minus = l.minus
	g.steps = g.steps[:0]
	touches := false
	for _, segment := range l.segments {
		if spins := g.spins.at[segment.slot]; decided(spins) {
			given := gives[segment.shape][bits.TrailingZeros8(spins)]
			plus -= given.plus
			minus -= given.minus
			touches = false
		} else {
			g.steps = append(g.steps, step{segment: segment, spins: spins, touches: touches})
			touches = true
		}
	}
	return plus, minus
}

// reviseLine keeps only the spins that occur in some way to fill the line. That covers what Tatham's solver does rule
// by rule: full lines, odd gaps, and counting the slots that must hold a magnet.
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
		// The table is too large, so each count is taken alone, and then their sum if that fits a word.
		possible = g.filter(1, 0, plus, all) &&
			g.filter(0, 1, minus, all) &&
			(plus+minus > 63 || g.filter(1, 1, plus+minus, all))
	}
	for i := 0; i < len(g.steps) && possible; i++ {
		g.restrict(g.steps[i].slot, g.steps[i].spins)
	}
	if !possible || g.failed {
		g.failed = true
		l.weight++
	}
}

// filter keeps the spins with which the steps can add up to target, and reports whether there is a way.
// A + is worth perPlus and a - perMinus. A set of sums is a word, in which bit n stands for the sum n,
// so a shift adds to each sum. Only the sums in valid count.
//
// Let reach(i, s) be the sums that steps 0 to i can have when step i has the spin s. Of two steps that touch,
// one cannot be up and the other down, for like poles would meet. So, from the sum 0 before the first step,
//
//	reach(i, up)    = (reach(i-1, up)   ∪ reach(i-1, blank)) + worth(i, up)
//	reach(i, down)  = (reach(i-1, down) ∪ reach(i-1, blank)) + worth(i, down)
//	reach(i, blank) =  reach(i-1, up)   ∪ reach(i-1, down) ∪ reach(i-1, blank)
//
// A step that does not touch the one before takes all three sets of that one, as if it were blank. A spin
// that a step has lost reaches nothing. The first pass works reach out. The second runs the same rules
// backwards from target, and a step keeps a spin if some sum in its reach leads there.
func (g *grid) filter(perPlus, perMinus, target int, valid uint64) bool {
	if target < 0 || len(g.steps) == 0 {
		return target == 0
	}
	worth := [3][2]uint{
		darkCell:  {up: uint(perPlus), down: uint(perMinus)},
		lightCell: {up: uint(perMinus), down: uint(perPlus)},
		wholeSlot: {up: uint(perPlus + perMinus), down: uint(perPlus + perMinus)},
	}

	// Forwards: the sums so far, by the spin of the last step.
	var ifUp, ifDown uint64
	ifBlank := uint64(1)
	for i := range g.steps {
		s := &g.steps[i]
		ifAny := ifUp | ifDown | ifBlank
		beforeUp := ifUp | ifBlank
		beforeDown := ifDown | ifBlank
		if !s.touches {
			beforeUp = ifAny
			beforeDown = ifAny
		}
		ifUp = (beforeUp << worth[s.shape][up]) & valid & has(s.spins, up)
		ifDown = (beforeDown << worth[s.shape][down]) & valid & has(s.spins, down)
		ifBlank = ifAny & has(s.spins, blank)
		s.reach = [3]uint64{up: ifUp, down: ifDown, blank: ifBlank}
	}

	// Backwards: the sums after this step from which the later steps lead to target, by its spin.
	ifUp = 1 << target
	ifDown = 1 << target
	ifBlank = 1 << target
	for i := len(g.steps) - 1; i >= 0; i-- {
		s := &g.steps[i]
		ifUp &= s.reach[up]
		ifDown &= s.reach[down]
		ifBlank &= s.reach[blank]
		s.spins = uint8(min(ifUp, 1)<<up | min(ifDown, 1)<<down | min(ifBlank, 1)<<blank)
		if s.spins == 0 {
			return false
		}
		beforeUp := ifUp >> worth[s.shape][up]
		beforeDown := ifDown >> worth[s.shape][down]
		ifUp = beforeUp | ifBlank
		ifDown = beforeDown | ifBlank
		ifBlank |= beforeUp | beforeDown
		if !s.touches {
			ifUp = ifBlank
			ifDown = ifBlank
		}
	}
	return true
}

// has returns all ones if spin is among spins, and else none.
func has(spins, spin uint8) uint64 { return -uint64(spins >> spin & 1) }
