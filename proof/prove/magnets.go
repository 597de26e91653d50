package prove

import (
	"pipscp/proof/internal/zeroone"
	"pipscp/puzzle/magnets"
)

// A side is the clues for one pole in the rows, or in the columns.
type side struct {
	pole byte
	rows bool
}

type line struct {
	magnets.Clue
	id zeroone.ID
}

func deriveMagnetsFacts(d *derivation, parts *zeroone.MagnetsParts) {
	p, rules := parts.Puzzle, parts.Puzzle.Rules()
	lines := map[side][]line{}
	for k, clue := range p.Clues() {
		if s := (side{clue.Pole, rules[k].At.X < 0 || rules[k].At.X == p.Width}); !clue.Given {
			lines[s] = append(lines[s], line{clue, parts.Clues[k]})
		}
	}
	sides := []side{{magnets.Plus, false}, {magnets.Minus, false}, {magnets.Plus, true}, {magnets.Minus, true}}
	all := func(s side, factor int) (sum []multiple) {
		for _, l := range lines[s] {
			sum = append(sum, multiple{l.id, factor})
		}
		return sum
	}
	d.comment("each magnet counts once on each side")
	for _, s := range sides {
		for _, other := range sides {
			if n := len(lines[s]); n > 0 && n*len(lines[s][0].Cells) == len(p.Layout) && other != s {
				d.equation(append(all(s, 1), all(other, -1)...)...)
			}
		}
	}
	d.comment("a line has only so much room, and a slot within it gives it as many + as -")
	for _, s := range sides {
		for _, l := range lines[s] {
			deriveRoom(d, parts, l)
			for _, other := range lines[side{magnets.Minus, s.rows}] {
				if s.pole == magnets.Plus && other.Cells[0] == l.Cells[0] {
					deriveBalance(d, parts, l, other)
				}
			}
		}
	}
}

func notBoth(parts *zeroone.MagnetsParts, a, b zeroone.Var) multiple {
	if id, ok := parts.NotBoth[[2]zeroone.Var{min(a, b), max(a, b)}]; ok {
		return multiple{id, 1}
	}
	return multiple{} // a single cell, which is known to be blank
}

// deriveRoom refutes a clue for more than every other cell.
func deriveRoom(d *derivation, parts *zeroone.MagnetsParts, l line) {
	if l.Count <= (len(l.Cells)+1)/2 {
		return
	}
	sum := times(1, l.id)
	for i := 1; i < len(l.Cells); i += 2 {
		sum = append(sum, notBoth(parts, parts.Holds(l.Cells[i-1], l.Pole), parts.Holds(l.Cells[i], l.Pole)))
	}
	d.atLeast(sum...)
}

func deriveBalance(d *derivation, parts *zeroone.MagnetsParts, plus, minus line) {
	d.equation(multiple{plus.id, 1}, multiple{minus.id, -1})
	if plus.Count+minus.Count <= len(plus.Cells) {
		return
	}
	sum := times(1, plus.id, minus.id)
	for _, cell := range plus.Cells {
		sum = append(sum, notBoth(parts, parts.Holds(cell, magnets.Plus), parts.Holds(cell, magnets.Minus)))
	}
	d.atLeast(sum...)
}
