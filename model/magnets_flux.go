package model

import (
	"pipscp/cpsat"
	"pipscp/puzzle/magnets"
)

// addFluxes says what the clues imply for each border between two lines. A magnet that lies wholly on one
// side of it gives that side as many + as -. So the clues of one side fix by how much the + outnumber
// the - on the near ends of the slots that cross the border.
func (m *magnetsModel) addFluxes() {
	p := m.p
	m.addFluxesBetween(p.RowPlus, p.RowMinus, func(cell int) int { return cell / p.Width })
	m.addFluxesBetween(p.ColumnPlus, p.ColumnMinus, func(cell int) int { return cell % p.Width })
}

func (m *magnetsModel) addFluxesBetween(plus, minus []int, lineOf func(cell int) int) {
	// By line: the + less the - on its cells whose slots reach into the next line.
	fluxes := make([]*cpsat.LinearExpr, len(plus))
	for line := range fluxes {
		fluxes[line] = cpsat.NewLinearExpr()
	}
	for cell := range m.plus {
		if line := lineOf(cell); lineOf(m.p.Partner(cell)) > line {
			fluxes[line].Add(m.plus[cell]).AddTerm(m.minus(cell), -1)
		}
	}
	known := func(line int) bool {
		return plus[line] != magnets.NoClue && minus[line] != magnets.NoClue &&
			max(plus[line], minus[line]) <= magnets.MaxSide
	}
	line, surplus := 0, 0
	for ; line < len(plus) && known(line); line++ {
		surplus += plus[line] - minus[line]
		m.b.AddEquality(fluxes[line], cpsat.Constant(surplus))
	}
	// The borders that are left may be known from the other side.
	surplus = 0
	for far := len(plus) - 1; far > line && known(far); far-- {
		surplus += plus[far] - minus[far]
		m.b.AddEquality(fluxes[far-1], cpsat.Constant(-surplus))
	}
}
