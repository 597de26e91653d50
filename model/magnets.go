package model

import (
	"context"

	"pipscp/internal/encode/linear"
	"pipscp/puzzle/magnets"
)

// buildMagnets starts from the strong model, which has a Boolean for each cell, "it is +". In the element
// model each slot also chooses its state: 0 is blank, 1 has + first, 2 has - first.
func (m *Model) buildMagnets(ctx context.Context, p *magnets.Puzzle) error {
	if err := m.translate(ctx, p); err != nil {
		return err
	}
	parts := m.strong.Parts.(*linear.MagnetsParts)
	for cell := 0; cell < len(p.Layout) && m.options.Encoding == Element; cell++ {
		if p.Partner(cell) > cell {
			state := named(m, m.b.NewIntVar(0, 2), "slot", p.Cell(cell))
			m.b.AddElement(state, []int64{0, 1, 0}, m.strong.vars[parts.Holds(cell, magnets.Plus)])
			m.b.AddElement(state, []int64{0, 0, 1}, m.strong.vars[parts.Holds(cell, magnets.Minus)])
		}
	}
	return nil
}
