package steps

import (
	"fmt"
	"slices"

	"pipscp/internal/prose"
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

// A lying is a domino that is known to lie on a slot, by its values, the lower first.
type lying struct{ slot, a, b int }

// lyings appends the laid slots on which only one kind of domino fits.
func (g *pipsGame) lyings(m marks, found []lying) []lying {
	for s := range g.slots {
		if !g.laid(m, s) {
			continue
		}
		if l, sure := g.lyingOn(m, s); sure {
			found = append(found, l)
		}
	}
	return found
}

func (g *pipsGame) lyingOn(m marks, s int) (l lying, sure bool) {
	for a := range m[g.slots[s][0]].all() {
		for b := range (g.mates[a] & m[g.slots[s][1]]).all() {
			next := lying{s, min(a, b), max(a, b)}
			if sure && next != l {
				return l, false
			}
			l, sure = next, true
		}
	}
	return l, sure
}

// spareMates sets mates to the dominoes that are not used up away from a cell.
func (g *pipsGame) spareMates(mates []set, lyings []lying, cell int) {
	copy(mates, g.mates)
	for _, l := range lyings {
		used := 0
		for _, other := range lyings {
			if other.a == l.a && other.b == l.b && !slices.Contains(g.around[cell], other.slot) {
				used++
			}
		}
		if used >= g.stock[l.a][l.b] {
			mates[l.a] &^= only(l.b)
			mates[l.b] &^= only(l.a)
		}
	}
}

// partners returns the values that rule r allows across slot s, when the cell has value a.
func (g *pipsGame) partners(m marks, r, s, cell, a int) set {
	other := g.across(s, cell)
	if r == puzzle.NoRule || g.region[other] != r {
		return m[other]
	}
	region := g.Regions[r]
	switch region.Op {
	case pips.Equal:
		return m[other] & only(a)
	case pips.Different:
		return m[other] &^ only(a)
	}
	least, most := g.pip[a], g.pip[a]
	for _, third := range region.Cells {
		if third != cell && third != other {
			least += g.pip[m[third].first()]
			most += g.pip[m[third].last()]
		}
	}
	low, high := sums(region.Rule)
	allowed := m[other]
	for b := range allowed.all() {
		if least+g.pip[b] > high || most+g.pip[b] < low {
			allowed &^= only(b)
		}
	}
	return allowed
}

// cellFit looks at the spare dominoes that can cover a cell. With a rule, one that lies within its region must obey it.
func (g *pipsGame) cellFit(cell, r int, everything []int) deduction {
	d := g.aboutCell("cell", byCell, cell)
	d.recalls, d.reads = d.reads, everything
	if r != puzzle.NoRule {
		d.name, d.level, d.rules = "cell and rule", byDomino, []int{r}
	}
	mates := make([]set, len(g.pip))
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
				if fit := mates[a] & g.partners(m, r, s, cell, a); fit != 0 {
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
	d.say = func(before, after marks) string { return g.sayCellFit(cell, r, before, after) }
	return d
}

func (g *pipsGame) sayCellFit(cell, r int, before, after marks) string {
	// A player who has drawn a domino on the cell no longer thinks of its other slots.
	before, after = slices.Clone(before), slices.Clone(after)
	if slices.ContainsFunc(g.around[cell], func(s int) bool { return g.laid(before, s) }) {
		g.laidDomino(cell).apply(before)
		if after != nil {
			g.laidDomino(cell).apply(after)
		}
	}
	lyings := g.lyings(before, nil)
	mates := make([]set, len(g.pip))
	g.spareMates(mates, lyings, cell)
	near := []int{cell}
	if r != puzzle.NoRule {
		near = append(near, g.Regions[r].Cells...)
	}
	var ways []string
	for _, s := range g.around[cell] {
		if g.open(before, s) {
			near = append(near, g.across(s, cell))
			ways = append(ways, g.Cells[g.across(s, cell)].String())
		}
	}
	facts := g.known(before, ascending(near))
	for _, l := range lyings {
		if !slices.Contains(g.around[cell], l.slot) {
			facts = append(facts, g.sayLying(before, l))
		}
	}
	if ways == nil {
		return fmt.Sprintf("%v has no neighbour left to share a domino with.", g.Cells[cell])
	}
	text := fmt.Sprintf("%v must share a domino with %s.", g.Cells[cell], prose.List(ways, "or")) + recall(facts)
	if r != puzzle.NoRule {
		text += " " + g.demand(r) + "."
	}
	return text + g.sayFits(cell, r, mates, before, after)
}

func (g *pipsGame) sayLying(m marks, l lying) string {
	if slot := g.slots[l.slot]; m[slot[0]].size() > 1 || m[slot[1]].size() > 1 {
		return fmt.Sprintf("the domino on %s can only be the %s", g.slotName(l.slot), g.dominoName(l.a, l.b))
	}
	return fmt.Sprintf("the %s is used on %s", g.dominoName(l.a, l.b), g.slotName(l.slot))
}

// sayFits names the dominoes that fit on each slot of a cell, where they are few, and concludes.
func (g *pipsGame) sayFits(cell, r int, mates []set, before, after marks) string {
	if after == nil {
		return fmt.Sprintf(" No spare domino fits there, so %v cannot be covered.", g.Cells[cell])
	}
	const few = 6
	var clauses, closed []string
	pipsChange := !slices.Equal(before[:len(g.Cells)], after[:len(g.Cells)])
	for _, s := range g.around[cell] {
		var names []string
		for a := range before[cell].all() {
			for b := range (mates[a] & g.partners(before, r, s, cell, a)).all() {
				names = append(names, g.dominoName(a, b))
			}
		}
		slices.Sort(names)
		names = slices.Compact(names)
		switch {
		case !g.open(before, s):
		case names == nil:
			closed = append(closed, g.slotName(s))
		case !pipsChange:
		case len(names) > few:
			return " Going through the spare dominoes that fit there shows that " + g.changes(before, after) + "."
		default:
			clauses = append(clauses, fmt.Sprintf("only the %s fits on %s", prose.List(names, "or"), g.slotName(s)))
		}
	}
	if closed != nil {
		clauses = append(clauses, "no spare domino fits on "+prose.List(closed, "or"))
	}
	return recall(clauses) + g.so(before, after, "")
}

// shownBy returns the pips that a cell may show if the domino a-b lies on its slot s.
func (g *pipsGame) shownBy(m marks, a, b, s, cell int) (shown set) {
	other := m[g.across(s, cell)]
	if other.has(b) {
		shown |= only(a)
	}
	if other.has(a) {
		shown |= only(b)
	}
	return shown & m[cell]
}

// places appends the slots where a domino fits, apart from those where one lies already, and says how many are left.
func (g *pipsGame) places(m marks, a, b int, places []int) (_ []int, left int) {
	left = g.stock[a][b]
	for s, slot := range g.slots {
		if !g.open(m, s) || g.shownBy(m, a, b, s, slot[0]) == 0 {
			continue
		}
		if g.stock[a][b] > 1 && g.laid(m, s) {
			if _, sure := g.lyingOn(m, s); sure {
				left--
				continue
			}
		}
		places = append(places, s)
	}
	return places, left
}

// dominoPlaces looks at where one kind of domino can lie, and at the cells that all those places cover.
func (g *pipsGame) dominoPlaces(a, b int, everything []int) deduction {
	var places []int
	apply := func(m marks) bool {
		var left int
		places, left = g.places(m, a, b, places[:0])
		switch {
		case left <= 0 || len(places) < left:
			return left == 0
		case len(places) == left:
			for _, s := range places {
				m[g.slot(s)] = only(joined)
				for _, cell := range g.slots[s] {
					m[cell] = g.shownBy(m, a, b, s, cell)
				}
			}
		default:
			for _, cell := range g.slots[places[0]] {
				g.coverIfShared(m, a, b, cell, places)
			}
		}
		return true
	}
	say := func(before, after marks) string {
		places, left := g.places(before, a, b, nil)
		name := "The " + g.dominoName(a, b)
		if n := g.stock[a][b]; n > 1 {
			if left < 0 {
				return fmt.Sprintf("The box has the %s %d times, but it is used %d times.", g.dominoName(a, b), n, n-left)
			}
			name = fmt.Sprintf("The %s, with %s of %s still to lay,", g.dominoName(a, b), inWords(left), inWords(n))
		}
		if places == nil {
			return name + " now fits nowhere."
		}
		names := make([]string, len(places))
		for k, s := range places {
			names[k] = g.slotName(s)
		}
		return name + " now fits only on " + prose.List(names, "or") + "." + g.so(before, after, "That is not enough room.")
	}
	return deduction{name: "domino", level: byDomino, reads: everything, apply: apply, say: say}
}

// coverIfShared gives a cell to the domino a-b, if all its places cover that cell.
func (g *pipsGame) coverIfShared(m marks, a, b, cell int, places []int) {
	var shown set
	for _, s := range places {
		if !slices.Contains(g.around[cell], s) {
			return
		}
		shown |= g.shownBy(m, a, b, s, cell)
	}
	m[cell] = shown
	for _, s := range g.around[cell] {
		if !slices.Contains(places, s) {
			m[g.slot(s)] &^= only(joined)
		}
	}
}
