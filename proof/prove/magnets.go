package prove

import (
	"pipscp/internal/encode/linear"
	"pipscp/internal/encode/zeroone"
)

// prepareMagnets finds the strong model's rules in the bare ones, which have the same variables.
func prepareMagnets(d *derivation, bare *zeroone.MagnetsParts, strong *linear.Model) {
	parts := strong.Parts.(*linear.MagnetsParts)
	facts := make([]fact, len(strong.Rows))
	for row, pair := range parts.Pairs {
		facts[row] = d.model[bare.NotBoth[pair]]
	}
	for k, row := range parts.Clues {
		facts[row] = d.model[bare.Clues[k]]
	}
	d.PlainShare = 3
	d.follow(strong, facts)
	for _, r := range strong.Relaxations() {
		d.Relax(pick(facts, r.Rows), pick(facts, r.Lazy), d.goOn)
	}
}
