package search

import (
	"slices"

	"pipscp/internal/encode/linear"
	"pipscp/puzzle/magnets"
)

func (g *grid) coreSize() int { return len(g.slotOf) }

// coreShare is high at any size, since the core is the better of the two once backtracking has failed.
func (g *grid) coreShare() float64 { return 30 }

// firstSpell is long on a loose board, which lacks a third of its clues or more. Backtracking mostly solves such a
// board within about ten descents, and the work of a descent grows with the square of the number of cells.
func (g *grid) firstSpell() float64 {
	clues := slices.Concat(g.p.RowPlus, g.p.RowMinus, g.p.ColumnPlus, g.p.ColumnMinus)
	missing := 0
	for _, clue := range clues {
		if clue == magnets.NoClue {
			missing++
		}
	}
	if 3*missing < len(clues) {
		return 1
	}
	return max(1, float64(len(g.slotOf))/40)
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
