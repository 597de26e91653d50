package prove

import (
	"pipscp/internal/encode/linear"
	"pipscp/internal/encode/zeroone"
)

// prepareMagnets finds the strong model's rules in the bare ones, which have the same variables. It tries the
// linear relaxation of the clues alone, which sees that each magnet counts once on each side of the board.
func prepareMagnets(d *derivation, bare *zeroone.MagnetsParts, strong *linear.Model) {
	parts := strong.Parts.(*linear.MagnetsParts)
	facts := make([]fact, len(strong.Rows))
	for row, pair := range parts.Pairs {
		facts[row] = d.model[bare.NotBoth[pair]]
	}
	for k, row := range parts.Clues {
		facts[row] = d.model[bare.Clues[k]]
	}
	d.follow(strong, facts)
	_, whole, _ := strong.Relaxation()
	d.Relax(pick(facts, parts.Clues), nil, d.goOn)
	d.Relax(pick(facts, whole), nil, d.goOn)
	d.DropRelaxation() // below the root it costs more than it finds
}
