package linear

import (
	"slices"

	"pipscp/puzzle/magnets"
)

// A side has, for each column or for each row, the row of the model that counts one pole in it, or noRow.
type side []int

const noRow = -1

func (s side) rows() []int {
	return slices.DeleteFunc(slices.Clone(s), func(row int) bool { return row == noRow })
}

func (b magnetsBuilder) addImplied() {
	sides := b.sides()
	b.addTotals(sides)
	b.addParity(sides)
	b.addFluxes(sides[0], sides[1])
	b.addFluxes(sides[2], sides[3])
	if !b.options.NoBlanks {
		b.addPoles(sides)
	}
}

// sides returns those of + and - by column, and then by row. A missing clue gets an integer, if those are wanted.
func (b magnetsBuilder) sides() (sides [4]side) {
	p := b.p
	clues := b.Clues // they come side by side, in this order
	names := [...]string{"plus_in_column_%d", "minus_in_column_%d", "plus_in_row_%d", "minus_in_row_%d"}
	for i, counts := range [][]int{p.ColumnPlus, p.ColumnMinus, p.RowPlus, p.RowMinus} {
		for line, count := range counts {
			row := noRow
			if count != magnets.NoClue {
				row, clues = clues[0], clues[1:]
			} else if !b.options.NoIntegers {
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

// longestSum is in lines. Without its integer, a missing clue leaves its cells in a sum, and after a few
// of those the sum would never propagate.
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

// addFluxes says what the clues imply for each border between two lines. A magnet that lies wholly on one
// side of it gives that side as many + as -. So the clues of one side fix by how much the + outnumber the -
// on the near ends of the slots that cross the border. The clues of one line fix how that changes across it.
func (b magnetsBuilder) addFluxes(plus, minus side) {
	band := func(from, to int) Row {
		return b.sum(times(1, plus[from:to].rows()...), times(-1, minus[from:to].rows()...))
	}
	for border := 1; border < len(plus); border++ {
		flux := band(0, border)
		if fromBehind := band(border, len(plus)); len(fromBehind.Terms) < len(flux.Terms) {
			flux = fromBehind
		}
		b.addIfShort(flux)
		if border+1 < len(plus) && plus[border] != noRow && minus[border] != noRow {
			b.addIfShort(band(border, border+1))
		}
	}
}

// addPoles says how many of a line's cells lie in a magnet. Learning then has a word for a blank slot,
// and needs half as many conflicts.
func (b magnetsBuilder) addPoles(sides [4]side) {
	slots := slices.Repeat(side{noRow}, len(b.p.Layout)) // by cell
	for cell := range slots {
		if other := b.p.Partner(cell); other > cell {
			magnet := b.newVar(1, "magnet_x%d_y%d", b.p.Cell(cell).X, b.p.Cell(cell).Y)
			slots[cell] = b.define(magnet, Var(cell), Var(other))
			slots[other] = slots[cell]
		}
	}
	for _, i := range []int{0, 2} {
		for line, plus := range sides[i] {
			minus := sides[i+1][line]
			if plus == noRow || minus == noRow {
				continue
			}
			var crossed side
			for _, cell := range b.poles(i, line) {
				crossed = append(crossed, slots[cell])
			}
			b.add(b.sum(times(1, plus, minus), times(-1, crossed.rows()...)))
		}
	}
}
