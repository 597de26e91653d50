package prove

import (
	"pipscp/internal/encode/linear"
	"pipscp/internal/encode/zeroone"
)

// bridgeMagnets finds the strong model's rules in the bare ones, which have the same variables for the cells.
func bridgeMagnets(d *derivation, bare *zeroone.MagnetsParts) {
	parts := d.model.Parts.(*linear.MagnetsParts)
	for _, cell := range d.model.Choices {
		d.means(cell, cell)
	}
	for i, pair := range parts.Pairs {
		d.bareFacts[i] = d.given(bare.NotBoth[pair])
	}
	for k, i := range parts.Clues {
		d.bareFacts[i] = d.given(bare.Clues[k])
	}
	for v, x := range d.variables {
		if r := x.definition; r != nil && r.Modulus == 0 && len(r.Terms) == 3 {
			a, b := r.Terms[0].Variable, r.Terms[1].Variable
			d.variables[v].atMostOne = bare.NotBoth[[2]linear.Var{min(a, b), max(a, b)}]
		}
	}
}
