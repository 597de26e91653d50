package steps

import (
	"fmt"
	"slices"

	"pipscp/internal/prose"
)

// A lying is a domino that is known to lie on a slot, by its pips, the lower first.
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

// variablesOn returns the variables of a slot and of its two cells.
func (g *pipsGame) variablesOn(s int) []int { return []int{g.slot(s), g.slots[s][0], g.slots[s][1]} }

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

// places appends the slots where the domino a-b fits, apart from those where one of its copies lies already. It also
// returns how many copies are left to lay.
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
		name := "The " + dominoName(a, b)
		if n := g.stock[a][b]; n > 1 {
			if left < 0 {
				return fmt.Sprintf("The box has the %s %d times, but it is used %d times.", dominoName(a, b), n, n-left)
			}
			name = fmt.Sprintf("The %s, with %s of %s still to lay,", dominoName(a, b), inWords(left), inWords(n))
		}
		if places == nil {
			return name + " has no place left where both its pips are allowed."
		}
		var names []string
		var cells []int
		for _, s := range places {
			names = append(names, g.slotName(s))
			cells = append(cells, g.slots[s][:]...)
		}
		return name + " can now lie only on " + prose.List(names, "or") + "." + recall(g.known(before, ascending(cells))) +
			g.so(before, after, "That is not enough room.")
	}
	recalls := func(before, _ marks) (variables []int) {
		places, _ := g.places(before, a, b, nil)
		for _, s := range places {
			variables = append(variables, g.variablesOn(s)...)
		}
		return variables
	}
	return deduction{name: "domino", level: byDomino, reads: everything, apply: apply, recalls: recalls, say: say}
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
