package prove

import (
	"pipscp/internal/encode/zeroone"
	"pipscp/puzzle/magnets"
)

// A line is a clue on a row or a column.
type line struct {
	magnets.Clue
	fact fact
}

// prepareMagnets tries the linear relaxation of the clues alone, which sees that each magnet counts once
// on each side of the board. It then adds up what holds within a line.
func prepareMagnets(d *derivation, parts *zeroone.MagnetsParts) {
	clues := d.given(parts.Clues...)
	d.Relax(clues, nil, d.goOn)
	d.DropRelaxation() // below the root it costs more than it finds

	pluses := map[[2]int]line{} // by the first and the last cell
	for k, clue := range parts.Puzzle.Clues() {
		if clue.Given {
			continue
		}
		l := line{clue, clues[k]}
		ends := [2]int{clue.Cells[0], clue.Cells[len(clue.Cells)-1]}
		deriveRoom(d, parts, l)
		plus, paired := pluses[ends]
		switch {
		case clue.Pole == magnets.Plus:
			pluses[ends] = l
		case paired:
			deriveBalance(d, parts, plus, l)
		}
	}
}

// notBoth returns nothing for a single cell, which is known to be blank.
func notBoth(d *derivation, parts *zeroone.MagnetsParts, a, b zeroone.Var) []part {
	id, ok := parts.NotBoth[[2]zeroone.Var{min(a, b), max(a, b)}]
	if !ok {
		return nil
	}
	return times(1, d.given(id)...)
}

// deriveRoom refutes a clue for more than every other cell.
func deriveRoom(d *derivation, parts *zeroone.MagnetsParts, l line) {
	if l.Count <= (len(l.Cells)+1)/2 {
		return
	}
	sum := times(1, l.fact)
	for i := 1; i < len(l.Cells); i += 2 {
		sum = append(sum, notBoth(d, parts, parts.Holds(l.Cells[i-1], l.Pole), parts.Holds(l.Cells[i], l.Pole))...)
	}
	d.use(d.sum(sum))
}

// deriveBalance says that a slot within a line gives it as many + as -, and refutes more poles than cells.
func deriveBalance(d *derivation, parts *zeroone.MagnetsParts, plus, minus line) {
	d.use(d.sum(times(1, plus.fact), times(-1, minus.fact)))
	if plus.Count+minus.Count <= len(plus.Cells) {
		return
	}
	sum := times(1, plus.fact, minus.fact)
	for _, cell := range plus.Cells {
		sum = append(sum, notBoth(d, parts, parts.Holds(cell, magnets.Plus), parts.Holds(cell, magnets.Minus))...)
	}
	d.use(d.sum(sum))
}
