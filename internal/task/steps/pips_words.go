package steps

import (
	"fmt"
	"slices"
	"strconv"

	"pipscp/internal/prose"
	"pipscp/puzzle"
)

func (g *pipsGame) claim(variable int, values set) string {
	cells := prose.List(g.cells(variable), "and")
	switch {
	case variable < len(g.Cells):
		return cells + " " + g.shows(values, "is", "is not")
	case values == only(joined):
		return "one domino covers " + cells
	}
	return "no domino covers both " + cells
}

// shows says what a cell is, or what it is not where that is shorter.
func (g *pipsGame) shows(values set, is, isNot string) string {
	all := g.anyPip()
	others := all &^ values
	switch n := values.size(); {
	case others == 0:
		return is + " any pip"
	case n > 2 && values == below(n):
		return fmt.Sprintf("%s at most %d", is, values.last())
	case n > 2 && others == below(others.size()):
		return fmt.Sprintf("%s at least %d", is, values.first())
	case n > others.size():
		return isNot + " " + pipList(others)
	}
	return is + " " + pipList(values)
}

func pipList(values set) string { return prose.List(slices.Collect(values.all()), "or") }

func dominoName(a, b int) string {
	return fmt.Sprintf("%d-%d", min(a, b), max(a, b))
}

// cellNames lists the cells with those indices.
func (g *pipsGame) cellNames(indices []int) string {
	cells := make([]puzzle.Cell, len(indices))
	for k, i := range indices {
		cells[k] = g.Cells[i]
	}
	return prose.List(inReadingOrder(cells), "and")
}

func (g *pipsGame) slotName(s int) string {
	return fmt.Sprintf("%v-%v", g.Cells[g.slots[s][0]], g.Cells[g.slots[s][1]])
}

// alike groups cells by their marks.
func alike(m marks, cells []int) (groups [][]int) {
	for _, cell := range cells {
		k := slices.IndexFunc(groups, func(group []int) bool { return m[group[0]] == m[cell] })
		if k < 0 {
			k, groups = len(groups), append(groups, nil)
		}
		groups[k] = append(groups[k], cell)
	}
	return groups
}

// known recalls the marks of those cells that have lost a pip, as clauses.
func (g *pipsGame) known(m marks, cells []int) (clauses []string) {
	cells = slices.DeleteFunc(slices.Clone(cells), func(cell int) bool { return m[cell] == g.anyPip() })
	for _, group := range alike(m, cells) {
		is := prose.Agree(len(group), "is", "are")
		clauses = append(clauses, g.cellNames(group)+" "+g.shows(m[group[0]], is, is+" not"))
	}
	return clauses
}

// changed returns the cells that a step takes pips from.
func (g *pipsGame) changed(before, after marks) (cells []int) {
	for cell := range min(len(g.Cells), len(after)) {
		if before[cell] != after[cell] {
			cells = append(cells, cell)
		}
	}
	return cells
}

// changes says what a step concludes.
func (g *pipsGame) changes(before, after marks) string {
	var clauses, laid, closed []string
	for s := range g.slots {
		switch {
		case before[g.slot(s)] == after[g.slot(s)]:
		case g.laid(after, s):
			laid = append(laid, g.slotName(s))
		case !slices.ContainsFunc(g.slots[s][:], func(cell int) bool { return g.covers(before, after, cell) }):
			closed = append(closed, g.slotName(s))
		}
	}
	if laid != nil {
		clauses = append(clauses, prose.Agree(len(laid), "a domino lies on ", "dominoes lie on ")+prose.List(laid, "and"))
	}
	if closed != nil {
		clauses = append(clauses, "no domino lies on "+prose.List(closed, "or"))
	}
	for _, group := range alike(after, g.changed(before, after)) {
		clauses = append(clauses, g.cellNames(group)+" "+g.shows(after[group[0]], "must be", "cannot be"))
	}
	return clauseList(clauses)
}

// covers reports whether a step lays a domino on a cell. That its other slots close then goes without saying.
func (g *pipsGame) covers(before, after marks, cell int) bool {
	return slices.ContainsFunc(g.around[cell], func(s int) bool { return g.laid(after, s) && !g.laid(before, s) })
}

// without returns the other cells of the board.
func (g *pipsGame) without(cells []int) []int {
	return slices.DeleteFunc(upTo(len(g.Cells)), func(cell int) bool { return slices.Contains(cells, cell) })
}

// so draws the conclusion of a step, or ends with the words for its contradiction.
func (g *pipsGame) so(before, after marks, contradiction string) string {
	if after == nil {
		return " " + contradiction
	}
	return " So " + g.changes(before, after) + "."
}

// several counts halves, as "two 5s".
func several(n, value int) string {
	return fmt.Sprintf("%s %d%s", inWords(n), value, prose.Agree(n, "", "s"))
}

// inWords spells a small count, so that it is not taken for a pip.
func inWords(n int) string {
	words := []string{"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}
	if n < len(words) {
		return words[n]
	}
	return strconv.Itoa(n)
}

// demand says what a rule asks for.
func (g *pipsGame) demand(r int) string {
	return fmt.Sprintf("In %s, %s", g.named[r].Name, g.named[r].Text)
}
