package regional

import (
	"slices"

	"pipscp/puzzle/pips"
)

// Screen returns a test of whether one placement, taken alone, can obey those regions of a puzzle.
func Screen(p *pips.Puzzle, regions []pips.Region) func(pips.Slot, Turn) bool {
	regionOf := make([]*pips.Region, len(p.Cells))
	for i, r := range regions {
		for _, cell := range r.Cells {
			regionOf[cell] = &regions[i]
		}
	}
	halves := p.Halves()
	lowest := slices.IndexFunc(halves, func(count int) bool { return count > 0 })
	highest := len(halves) - 1
	// reachable reports whether the rule can still hold when n cells add up to sum.
	reachable := func(r *pips.Region, n, sum int) bool {
		if r == nil || !r.Op.HasTarget() {
			return true
		}
		lo, hi := sum+(len(r.Cells)-n)*lowest, sum+(len(r.Cells)-n)*highest
		switch r.Op {
		case pips.Less:
			return lo < r.Target
		case pips.Greater:
			return hi > r.Target
		default:
			return lo <= r.Target && r.Target <= hi
		}
	}
	return func(slot pips.Slot, t Turn) bool {
		switch r := regionOf[slot[0]]; {
		case r == nil || r != regionOf[slot[1]]:
			return reachable(r, 1, t.First) && reachable(regionOf[slot[1]], 1, t.Second)
		case r.Op.HasTarget():
			return reachable(r, 2, t.First+t.Second)
		default:
			return (t.First == t.Second) == (r.Op == pips.Equal)
		}
	}
}
