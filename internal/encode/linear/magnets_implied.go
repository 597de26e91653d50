package linear

import (
	"slices"

	"pipscp/puzzle/implied"
	"pipscp/puzzle/magnets"
)

// A side has, for each column or for each row, the row of the model that counts one pole in it, or noRow.
type side []int

const noRow = -1

func (s side) rows() []int {
	return slices.DeleteFunc(slices.Clone(s), func(row int) bool { return row == noRow })
}

// split says that some counts of a line are the sum of its parts, unless one of those counts has no row.
func (b magnetsBuilder) split(counts side, parts []int) {
	if !slices.Contains(counts, noRow) {
		b.add(b.sum(times(1, counts...), times(-1, parts...)))
	}
}

func (b magnetsBuilder) addImplied() {
	sides := b.sides()
	if b.wants(implied.Totals) {
		b.addTotals(sides)
	}
	if b.wants(implied.Parity) {
		b.addParity(sides)
	}
	axes := [2]axis{
		{name: "column_%d", plus: sides[0], minus: sides[1], across: 1},
		{name: "row_%d", plus: sides[2], minus: sides[3], across: b.p.Width},
	}
	for i := range axes {
		a := &axes[i]
		for line := range a.plus {
			a.lines = append(a.lines, b.poles(2*i, line))
		}
		var crossings []crossing
		if b.wants(implied.Parts) {
			crossings = b.addCrossings(*a)
		}
		if b.wants(implied.Fluxes) {
			b.addFluxes(*a, crossings)
		}
	}
	if b.wants(implied.Blanks) {
		b.addPoles(axes)
	}
}

// sides returns the four sides: + and - by column, and then + and - by row. A missing clue gets an integer, unless that
// family is omitted.
func (b magnetsBuilder) sides() (sides [4]side) {
	p := b.p
	clues := b.Clues // they come side by side, in this order
	names := [...]string{"plus_in_column_%d", "minus_in_column_%d", "plus_in_row_%d", "minus_in_row_%d"}
	for i, counts := range [][]int{p.ColumnPlus, p.ColumnMinus, p.RowPlus, p.RowMinus} {
		for line, count := range counts {
			row := noRow
			if count != magnets.NoClue {
				row, clues = clues[0], clues[1:]
			} else if b.wants(implied.Missing) {
				poles := b.poles(i, line)
				row = b.define(b.newVar((len(poles)+1)/2, names[i], line), poles...)
			}
			sides[i] = append(sides[i], row)
		}
	}
	return sides
}

// poles returns the variables that a line counts on a side.
func (b magnetsBuilder) poles(side, line int) (poles []Var) {
	first, step, length := line, b.p.Width, b.p.Height
	if side >= 2 {
		first, step, length = line*b.p.Width, 1, b.p.Width
	}
	pole := [...]byte{magnets.Plus, magnets.Minus}[side%2]
	for k := range length {
		poles = append(poles, b.Holds(first+k*step, pole))
	}
	return poles
}

// longestSum bounds the terms of an implied sum, as a multiple of the length of a line. A missing clue that has no
// integer leaves its cells in the sum, and with a few of those the sum would never propagate.
const longestSum = 4

func (b magnetsBuilder) addIfShort(row Row) {
	trivial := len(row.Terms) == 0 && row.Bound == 0
	if !trivial && len(row.Terms) <= longestSum*max(b.p.Width, b.p.Height) {
		b.add(row)
	}
}

// addTotals says that each magnet counts once on each side.
func (b magnetsBuilder) addTotals(sides [4]side) {
	for i, one := range sides {
		for _, other := range sides[:i] {
			b.addIfShort(b.sum(times(1, one.rows()...), times(-1, other.rows()...)))
		}
	}
}
