package steps

import (
	"fmt"
	"slices"

	"pipscp/internal/prose"
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

// inOneRegion reports whether a rule covers both cells of a slot.
func (g *pipsGame) inOneRegion(s int) bool {
	r := g.region[g.slots[s][0]]
	return r != puzzle.NoRule && r == g.region[g.slots[s][1]]
}

// partners returns the pips that may lie across slot s, when the cell shows a. Within a region they must keep its rule.
func (g *pipsGame) partners(m marks, s, cell, a int) set {
	other := g.across(s, cell)
	if !g.inOneRegion(s) {
		return m[other]
	}
	region := g.Regions[g.region[cell]]
	switch region.Op {
	case pips.Equal:
		return m[other] & only(a)
	case pips.Different:
		return m[other] &^ only(a)
	}
	least, most := a, a
	for _, third := range region.Cells {
		if third != cell && third != other {
			least += m[third].first()
			most += m[third].last()
		}
	}
	low, high := region.Sums()
	allowed := m[other]
	for b := range allowed.all() {
		if least+b > high || most+b < low {
			allowed &^= only(b)
		}
	}
	return allowed
}

// cellFit looks at the spare dominoes that can cover a cell.
func (g *pipsGame) cellFit(cell int, everything []int) deduction {
	d := g.aboutCell("cell", byCell, cell)
	ownSlots := d.reads
	d.reads = everything
	if slices.ContainsFunc(g.around[cell], g.inOneRegion) {
		d.rules = []int{g.region[cell]}
	}
	d.withoutRules = func(m marks) bool { return !slices.ContainsFunc(g.openAround(m, cell), g.inOneRegion) }
	mates := make([]set, len(g.halves))
	var lyings []lying
	d.apply = func(m marks) bool {
		lyings = g.lyings(m, lyings[:0])
		g.spareMates(mates, lyings, cell)
		var own, theirs set
		open, last := 0, 0
		for _, s := range g.around[cell] {
			if !g.open(m, s) {
				continue
			}
			var across set
			for a := range m[cell].all() {
				if fit := mates[a] & g.partners(m, s, cell, a); fit != 0 {
					own |= only(a)
					across |= fit
				}
			}
			if across == 0 {
				m[g.slot(s)] &^= only(joined)
			} else {
				open, last, theirs = open+1, s, across
			}
		}
		m[cell] = own
		if open == 1 {
			m[g.slot(last)] = only(joined)
			m[g.across(last, cell)] = theirs
		}
		return open > 0
	}
	d.recalls = func(before, present marks) []int {
		variables := slices.Concat(ownSlots, g.near(before, cell))
		for _, l := range g.lyings(present, nil) {
			for _, s := range g.openAround(before, cell) {
				if slices.Contains(g.fitting(before, s, cell), dominoName(l.a, l.b)) {
					variables = append(variables, g.variablesOn(l.slot)...)
				}
			}
		}
		return variables
	}
	d.say = func(before, after marks) string { return g.sayCellFit(cell, before, after) }
	return d
}

func (g *pipsGame) openAround(m marks, cell int) []int {
	return slices.DeleteFunc(slices.Clone(g.around[cell]), func(s int) bool { return !g.open(m, s) })
}

// near returns the cells whose marks decide what fits on a cell.
func (g *pipsGame) near(m marks, cell int) []int {
	cells := []int{cell}
	for _, s := range g.openAround(m, cell) {
		cells = append(cells, g.across(s, cell))
		if g.inOneRegion(s) && g.Regions[g.region[cell]].Op.HasTarget() {
			cells = append(cells, g.Regions[g.region[cell]].Cells...)
		}
	}
	return ascending(cells)
}

// spareFor returns, for each pip, those that share a spare domino with it.
func (g *pipsGame) spareFor(m marks, cell int) []set {
	mates := make([]set, len(g.halves))
	g.spareMates(mates, g.lyings(m, nil), cell)
	return mates
}

// fitting names the spare dominoes that fit on slot s of a cell.
func (g *pipsGame) fitting(m marks, s, cell int) (names []string) {
	mates := g.spareFor(m, cell)
	for a := range m[cell].all() {
		for b := range (mates[a] & g.partners(m, s, cell, a)).all() {
			names = append(names, dominoName(a, b))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (g *pipsGame) sayCellFit(cell int, before, after marks) string {
	open := g.openAround(before, cell)
	if len(open) == 0 {
		return fmt.Sprintf("%v has no neighbour left to share a domino with.", g.Cells[cell])
	}
	facts := g.known(before, g.near(before, cell))
	for _, l := range g.lyings(before, nil) {
		if !slices.Contains(g.around[cell], l.slot) && !g.laid(g.played, l.slot) {
			facts = append(facts, g.sayLying(before, l))
		}
	}
	text := fmt.Sprintf("%v must share a domino with %s.", g.Cells[cell], g.sayWays(before, cell)) + recall(facts)
	if slices.ContainsFunc(open, g.inOneRegion) {
		text += " " + g.demand(g.region[cell]) + "."
	}
	if after == nil {
		return text + fmt.Sprintf(" No spare domino fits there, so %v cannot be covered.", g.Cells[cell])
	}
	return text + g.sayFits(cell, before, after) + g.so(before, after, "")
}

func (g *pipsGame) sayLying(m marks, l lying) string {
	if slot := g.slots[l.slot]; m[slot[0]].size() > 1 || m[slot[1]].size() > 1 {
		return fmt.Sprintf("the domino on %s can only be the %s", g.slotName(l.slot), dominoName(l.a, l.b))
	}
	return fmt.Sprintf("the %s is used on %s", dominoName(l.a, l.b), g.slotName(l.slot))
}

// sayFits names the slots of a cell on which nothing fits. If pips are ruled out, it names the dominoes that fit on
// the other slots or, where those are many, the dominoes that do not.
func (g *pipsGame) sayFits(cell int, before, after marks) (text string) {
	const few = 6
	var closed, fits []string
	named := 0
	for _, s := range g.openAround(before, cell) {
		names := g.fitting(before, s, cell)
		if names == nil {
			closed = append(closed, g.slotName(s))
			continue
		}
		named += len(names)
		fits = append(fits, fmt.Sprintf("a domino on %s can only be the %s", g.slotName(s), prose.List(names, "or")))
	}
	if closed != nil {
		text = " No spare domino fits on " + prose.List(closed, "or") + "."
	}
	changed := g.changed(before, after)
	switch {
	case changed == nil:
		return text
	case named <= few:
		return text + recall(fits)
	}
	return text + g.sayLost(cell, changed, before, after)
}

// sayLost says why no spare domino on a cell can put their lost pips on the changed cells.
func (g *pipsGame) sayLost(cell int, changed []int, before, after marks) (text string) {
	mates := g.spareFor(before, cell)
	var gone set
	for _, loser := range changed {
		beside := g.Cells[cell].String()
		if loser == cell {
			beside = g.sayWays(before, cell)
		}
		for pip := range (before[loser] &^ after[loser]).all() {
			var names []string
			for mate := range mates[pip].all() {
				names = append(names, dominoName(pip, mate))
			}
			if names == nil {
				gone |= only(pip)
				continue
			}
			text += fmt.Sprintf(" For %v to be %d, it needs the %s, whose other half does not fit on %s.",
				g.Cells[loser], pip, prose.List(names, "or"), beside)
		}
	}
	if gone != 0 {
		text += fmt.Sprintf(" No spare domino has a half that is %s.", pipList(gone))
	}
	return text
}

// sayWays names the neighbours with which a cell may share a domino.
func (g *pipsGame) sayWays(m marks, cell int) string {
	var ways []puzzle.Cell
	for _, s := range g.openAround(m, cell) {
		ways = append(ways, g.Cells[g.across(s, cell)])
	}
	return prose.List(ways, "or")
}
