package model

import (
	"context"

	"pipscp/cpsat"
	"pipscp/internal/encode/linear"
	"pipscp/internal/encode/regional"
	"pipscp/puzzle/pips"
)

// addCells gives the regional model the Booleans of the boolean one, and has them add up to its counts.
// From then on, a solution of the model stands for one placement, so a constraint on cells holds exactly.
func (m *Model) addCells(p *pips.Puzzle) error {
	before := *m
	parts := m.strong.Parts.(*linear.PipsParts)
	cells := newPipsModel(m, p)
	cells.slots = parts.Slots
	if !cells.coverable() { // the model has no solution as it is
		return nil
	}
	ctx := context.Background() // that of Build may have ended
	placements, err := cells.screened(ctx, cells.regions, booleanBytes)
	if err != nil {
		m.cells = nil
		return err
	}
	m.beforeCells, m.sizeBeforeCells = &before, m.size()
	m.grid = nil
	laid, err := cells.addPlacements(ctx, placements)
	if err != nil {
		return err
	}
	type turnOnSlot struct{ slot, first, second int }
	literals := map[turnOnSlot]cpsat.BoolVar{}
	for i, pl := range placements {
		literals[turnOnSlot{pl.slot, pl.First, pl.Second}] = laid[i]
	}
	for s, ways := range cells.inSlot {
		m.b.AddExactlyOne(append(ways, m.strong.literal(parts.Used[s]).Not())...)
	}
	for i, border := range parts.Borders {
		for k, t := range border.Turns {
			count := cpsat.NewLinearExpr()
			for _, s := range border.Indices {
				for _, way := range waysOn(parts, border, s, t) {
					count.Add(literals[turnOnSlot{s, way[0], way[1]}])
				}
			}
			m.b.AddEquality(count, m.strong.vars[parts.Laid[i][k]])
		}
	}
	return nil
}

// waysOn returns the ways in which a border's turn can lie on one of its slots, each with the dark cell's pip first.
func waysOn(parts *linear.PipsParts, border *regional.Border, slot int, t regional.Turn) []pips.Domino {
	switch {
	case border.First == border.Second && t.First != t.Second:
		return []pips.Domino{{t.First, t.Second}, {t.Second, t.First}}
	case parts.RegionOf[parts.Slots[slot][0]] == border.First:
		return []pips.Domino{{t.First, t.Second}}
	}
	return []pips.Domino{{t.Second, t.First}}
}

// asOf returns the model as it was when r was solved: r cannot be read by cells that were added later.
func (m *Model) asOf(r *cpsat.Response) *Model {
	if m.beforeCells != nil && len(r.GetSolution()) <= m.sizeBeforeCells {
		return m.beforeCells
	}
	return m
}
