package model

import (
	"context"
	"iter"

	"pipscp/puzzle/pips"
)

// A placement is a turn on a slot, which is an index into the slots.
type placement struct {
	slot int
	turn
}

// screened returns the placements that the regions leave possible, by slot. It refuses a model for
// which CP-SAT would need too much memory, at so many bytes for each.
func (m *pipsModel) screened(ctx context.Context, regions []pips.Region, bytesEach int) ([]placement, error) {
	count := 0
	for range m.possible(ctx, regions) {
		count++
	}
	if err := m.checkSize(count, bytesEach); err != nil {
		return nil, err
	}
	placements := make([]placement, 0, count)
	for pl := range m.possible(ctx, regions) {
		placements = append(placements, pl)
	}
	return placements, ctx.Err()
}

func (m *pipsModel) possible(ctx context.Context, regions []pips.Region) iter.Seq[placement] {
	allows := m.screen(regions)
	return func(yield func(placement) bool) {
		for s := 0; s < len(m.slots) && ctx.Err() == nil; s++ {
			for _, t := range m.turns {
				if allows(m.slots[s], t) && !yield(placement{s, t}) {
					return
				}
			}
		}
	}
}

// screen returns a test of whether one placement, taken alone, can obey the regions.
func (m *pipsModel) screen(regions []pips.Region) func(pips.Slot, turn) bool {
	regionOf := make([]*pips.Region, len(m.p.Cells))
	for i, r := range regions {
		for _, cell := range r.Cells {
			regionOf[cell] = &regions[i]
		}
	}
	lowest, highest := m.box[0].Domino[0], len(m.halves)-1
	// reachable reports whether the rule can still hold when n cells add up to sum.
	reachable := func(r *pips.Region, n, sum int) bool {
		if r == nil || !r.Op.HasTarget() {
			return true
		}
		lo, hi := sum+(len(r.Cells)-n)*lowest, sum+(len(r.Cells)-n)*highest
		return [...]bool{pips.Sum: lo <= r.Target && r.Target <= hi, pips.Less: lo < r.Target, pips.Greater: hi > r.Target}[r.Op]
	}
	return func(slot pips.Slot, t turn) bool {
		switch r := regionOf[slot[0]]; {
		case r == nil || r != regionOf[slot[1]]:
			return reachable(r, 1, t.dark) && reachable(regionOf[slot[1]], 1, t.light)
		case r.Op.HasTarget():
			return reachable(r, 2, t.dark+t.light)
		default:
			return (t.dark == t.light) == (r.Op == pips.Equal)
		}
	}
}
