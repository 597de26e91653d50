package search

import (
	"slices"

	"pipscp/internal/encode/linear"
	"pipscp/internal/encode/regional"
	"pipscp/puzzle/pips"
)

// coreSize is about the number of the core's variables, without the cost of making them.
func (b *board) coreSize() int { return len(b.slots) * len(b.box) }

// coreShare is high up to the game's 20 dominoes, where backtracking seldom finishes what it has long failed at.
// On a large board a restart often does, and the core is slow.
func (b *board) coreShare() float64 {
	smallness := min(1, 20/float64(b.p.Size()))
	return 30 * smallness * smallness
}

func (b *board) firstSpell() float64 { return 1 }

// decided returns what the board has decided so far, as far as the model can say it.
func (b *board) decided(m *linear.Model) (known state, possible bool) {
	parts := m.Parts.(*linear.PipsParts)
	for cell, domain := range b.domain.at {
		r := parts.RegionOf[cell]
		if !domain.single() || parts.Regions[r].Op == pips.Equal && cell != parts.Regions[r].Cells[0] {
			continue
		}
		rank, inBox := slices.BinarySearch(parts.Pips, domain.min())
		if !inBox {
			return state{}, false
		}
		known.counted = append(known.counted, parts.Holds[r][rank])
	}
	for i, border := range parts.Borders {
		for k, slot := range border.Slots {
			if s := b.cover.at[slot[0]]; s == uncovered || b.slots[s] != parts.Slots[border.Indices[k]] {
				continue
			}
			first, second := b.domain.at[slot[0]].min(), b.domain.at[slot[1]].min()
			if border.First == border.Second {
				first, second = min(first, second), max(first, second)
			}
			turn := slices.IndexFunc(border.Turns, func(t regional.Turn) bool { return t.First == first && t.Second == second })
			if turn < 0 {
				return state{}, false
			}
			known.counted = append(known.counted, parts.Used[border.Indices[k]], parts.Laid[i][turn])
		}
	}
	return known, true
}
