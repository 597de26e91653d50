package linear

import (
	"slices"

	"pipscp/puzzle/magnets"
)

// A line is a row or a column of the board, with the model's rows for its clues. A missing clue has none.
type line struct {
	cells       []int
	plus, minus []int
}

func (l line) clued() bool { return l.plus != nil && l.minus != nil }

func (b magnetsBuilder) addImplied(clues []magnets.Clue) {
	for _, lines := range b.lines(clues) {
		for _, l := range lines {
			b.addRoom(l)
		}
		b.addFluxes(lines)
	}
}

// lines returns the columns, and the rows.
func (b magnetsBuilder) lines(clues []magnets.Clue) [2][]line {
	all := [2][]line{make([]line, b.p.Width), make([]line, b.p.Height)}
	next := 0 // the clues come side by side, in this order
	for side, counts := range [][]int{b.p.ColumnPlus, b.p.ColumnMinus, b.p.RowPlus, b.p.RowMinus} {
		for k, count := range counts {
			if count == magnets.NoClue {
				continue
			}
			l := &all[side/2][k]
			l.cells = clues[next].Cells
			if clues[next].Pole == magnets.Plus {
				l.plus = b.Clues[next : next+1]
			} else {
				l.minus = b.Clues[next : next+1]
			}
			next++
		}
	}
	return all
}

// notBoth returns nothing for a single cell and its neighbour, since the first is known to be blank.
func (b magnetsBuilder) notBoth(x, y Var) []Multiple {
	if row := slices.Index(b.Pairs, pairOf(x, y)); row >= 0 {
		return times(1, row)
	}
	return nil
}

// addRoom refutes a clue for more than every other cell, and two clues for more poles than cells.
func (b magnetsBuilder) addRoom(l line) {
	var poles int64
	for _, row := range slices.Concat(l.plus, l.minus) {
		clue := b.Rows[row]
		poles += clue.Bound
		if clue.Bound <= int64(len(l.cells)+1)/2 {
			continue
		}
		parts := times(1, row)
		for i := 1; i < len(clue.Terms); i += 2 {
			parts = append(parts, b.notBoth(clue.Terms[i-1].Variable, clue.Terms[i].Variable)...)
		}
		b.add(b.sum(parts))
	}
	if l.clued() && poles > int64(len(l.cells)) {
		parts := times(1, l.plus[0], l.minus[0])
		for _, cell := range l.cells {
			parts = append(parts, b.notBoth(b.Holds(cell, magnets.Plus), b.Holds(cell, magnets.Minus))...)
		}
		b.add(b.sum(parts))
	}
}

// addFluxes says what the clues imply for each border between two lines. A magnet that lies wholly on one
// side of it gives that side as many + as -. So the clues of one side fix by how much the + outnumber
// the - on the near ends of the slots that cross the border.
func (b magnetsBuilder) addFluxes(lines []line) {
	sweep := func(lines []line) (passed int) {
		var flux []int
		for ; passed < len(lines) && lines[passed].clued(); passed++ {
			l := lines[passed]
			flux = []int{b.add(b.sum(times(1, flux...), times(1, l.plus...), times(-1, l.minus...)))}
		}
		return passed
	}
	rest := slices.Clone(lines[sweep(lines):])
	slices.Reverse(rest)
	sweep(rest)
}
