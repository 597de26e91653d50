package search

import (
	"slices"

	"pipscp/internal/encode/linear"
	"pipscp/puzzle/magnets"
)

func (g *grid) coreSize() int { return len(g.slotOf) }

// evenSlots is the size, 24x24, at which the core gets as much work as the rest.
const evenSlots = 288

// coreShare falls quickly with the size. The core decides most small boards first, but its effort grows
// exponentially, and the walk's does not.
func (g *grid) coreShare() float64 {
	smallness := evenSlots / float64(len(g.slots))
	return min(30, smallness*smallness*smallness)
}

// decided returns the cells that must be +, and those that cannot be.
func (g *grid) decided(m *linear.Model) (known state, possible bool) {
	parts := m.Parts.(*linear.MagnetsParts)
	for cell, s := range g.slotOf {
		plus := uint8(1) << slices.Index(g.poles(cell), magnets.Plus)
		if spins := g.spins.at[s]; spins == plus {
			known.counted = append(known.counted, parts.Holds(cell, magnets.Plus))
		} else if spins&plus == 0 {
			known.absent = append(known.absent, parts.Holds(cell, magnets.Plus))
		}
	}
	return known, true
}
