package linear

// An axis is the board seen as columns or as rows. It has the rows of the model that count + and - in each line.
type axis struct {
	name        string
	plus, minus side
	lines       [][]Var // the cells of each, as their variables "it is +"
	across      int     // from a cell to the one beside it in the next line
}

// A crossing has the rows that count the magnets across the border after a line, by the end that has the +.
type crossing struct{ near, far int }

// addCrossings splits each line's poles by where their magnets lie: within the line, or across one of its borders. Each
// part gets an integer, so that a learnt clause can say how many magnets lie there without saying which.
func (b magnetsBuilder) addCrossings(a axis) (crossings []crossing) {
	for k, cells := range a.lines {
		var near, far, within []Var
		for _, cell := range cells {
			switch other := Var(b.p.Partner(int(cell))); int(other - cell) {
			case a.across:
				near, far = append(near, cell), append(far, other)
			case -a.across:
			default:
				within = append(within, cell)
			}
		}
		count := func(most int, name string, poles []Var) int {
			return b.define(b.newVar(most, name+a.name, k), poles...)
		}
		after := crossing{count(len(near), "plus_out_of_", near), count(len(far), "minus_out_of_", far)}
		inner := count((len(within)+1)/2, "magnets_within_", within)
		plus, minus := []int{inner, after.near}, []int{inner, after.far}
		if k > 0 {
			plus, minus = append(plus, crossings[k-1].far), append(minus, crossings[k-1].near)
		}
		b.split(side{a.plus[k]}, plus)
		b.split(side{a.minus[k]}, minus)
		crossings = append(crossings, after)
	}
	return crossings
}

// addFluxes says what the clues imply for each border between two lines. A magnet that lies wholly on one
// side of it gives that side as many + as -. So the clues of one side fix by how much the + outnumber the -
// on the near ends of the slots that cross the border. The crossings, if there are any, stand for those slots.
func (b magnetsBuilder) addFluxes(a axis, crossings []crossing) {
	band := func(from, to int, others ...[]Multiple) Row {
		return b.sum(append(others, times(1, a.plus[from:to].rows()...), times(-1, a.minus[from:to].rows()...))...)
	}
	for border := 1; border < len(a.lines); border++ {
		var outward, inward []Multiple
		if crossings != nil {
			c := crossings[border-1]
			outward, inward = append(times(-1, c.near), times(1, c.far)...), append(times(1, c.near), times(-1, c.far)...)
		}
		flux := band(0, border, outward)
		if fromBehind := band(border, len(a.lines), inward); len(fromBehind.Terms) < len(flux.Terms) {
			flux = fromBehind
		}
		b.addIfShort(flux)
		// Without crossings, it takes a row of its own to say how one line changes the flux.
		if crossings == nil && border+1 < len(a.lines) && a.plus[border] != noRow && a.minus[border] != noRow {
			b.addIfShort(band(border, border+1))
		}
	}
}

// addPoles gives each slot a variable that says whether it holds a magnet, and counts those in each line. A learnt
// clause can then say that a slot is blank, which halves the number of conflicts.
func (b magnetsBuilder) addPoles(axes [2]axis) {
	slots := make(side, len(b.p.Layout)) // by cell
	for cell := range slots {
		switch other := b.p.Partner(cell); {
		case other == cell:
			slots[cell] = noRow
		case other > cell:
			magnet := b.newVar(1, "magnet_x%d_y%d", b.p.Cell(cell).X, b.p.Cell(cell).Y)
			slots[cell] = b.define(magnet, Var(cell), Var(other))
			slots[other] = slots[cell]
		}
	}
	for _, a := range axes {
		for k, cells := range a.lines {
			var crossed side
			for _, cell := range cells {
				crossed = append(crossed, slots[cell])
			}
			b.split(side{a.plus[k], a.minus[k]}, crossed.rows())
		}
	}
}
