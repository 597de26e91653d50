package steps

import (
	"fmt"
	"slices"

	"pipscp/internal/prose"
	"pipscp/puzzle/pips"
)

// aboutCell starts a deduction that reads the slots of a cell.
func (g *pipsGame) aboutCell(name string, level, cell int) deduction {
	d := deduction{name: name, level: level, cells: g.cells(cell)}
	for _, s := range g.around[cell] {
		d.reads = append(d.reads, g.slot(s))
	}
	return d
}

// laidDomino closes the other slots of a cell that a domino covers.
func (g *pipsGame) laidDomino(cell int) deduction {
	d := g.aboutCell("laid domino", byLaidDomino, cell)
	d.obvious = true
	d.apply = func(m marks) bool {
		if k := slices.IndexFunc(g.around[cell], func(s int) bool { return g.laid(m, s) }); k >= 0 {
			for _, v := range d.reads {
				if v != d.reads[k] {
					m[v] &^= only(joined)
				}
			}
		}
		return true
	}
	d.say = func(_, _ marks) string { return fmt.Sprintf("Two dominoes would cover %v.", g.Cells[cell]) }
	return d
}

// loneCell lays a domino on the last open slot of a cell.
func (g *pipsGame) loneCell(cell int) deduction {
	d := g.aboutCell("lone cell", byLoneCell, cell)
	d.apply = func(m marks) bool {
		open, last := 0, 0
		for _, v := range d.reads {
			if m[v].has(joined) {
				open, last = open+1, v
			}
		}
		if open == 1 {
			m[last] = only(joined)
		}
		return open > 0
	}
	d.say = func(before, after marks) string {
		if after == nil {
			return fmt.Sprintf("%v has no neighbour left to share a domino with.", g.Cells[cell])
		}
		return fmt.Sprintf("%v has only one %s, so %s.", g.Cells[cell],
			prose.Agree(len(g.around[cell]), "neighbour", "neighbour left to pair with"), g.changes(before, after))
	}
	return d
}

// tiling closes the slots that are in no tiling of the board.
func (g *pipsGame) tiling(slots []int) deduction {
	say := func(before, after marks) string {
		if after == nil {
			return "The rest of the board cannot be covered with dominoes, whatever their pips."
		}
		return "The shape alone settles this: in every way to cover the rest of the board, " +
			g.changes(before, after) + "."
	}
	const effort = 10
	return deduction{
		name: "tiling", level: byTiling, reads: slots, sweeping: true, effort: effort * len(slots), apply: g.tile, say: say,
	}
}

func (g *pipsGame) tile(m marks) bool {
	var open []pips.Slot
	for s, slot := range g.darkFirst {
		if g.open(m, s) {
			open = append(open, slot)
		}
	}
	usable := g.TilingSlotsAmong(open)
	if usable == nil {
		return false
	}
	for s, slot := range g.darkFirst {
		if len(usable) > 0 && usable[0] == slot {
			usable = usable[1:]
		} else {
			m[g.slot(s)] &^= only(joined)
		}
	}
	return true
}
