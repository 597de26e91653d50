package search

import (
	"slices"

	"pipscp/internal/encode/linear"
	"pipscp/puzzle/magnets"
)

func (g *grid) coreSize() int { return len(g.slotOf) }

// coreShare is high at any size, since the core is the better of the two on every board that needs a search.
func (g *grid) coreShare() float64 { return 30 }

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
