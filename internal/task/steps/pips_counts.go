package steps

import (
	"fmt"
	"slices"

	"pipscp/internal/prose"
	"pipscp/puzzle/pips"
)

// absentPips rules out the pips that no domino has.
func (g *pipsGame) absentPips(cells []int) deduction {
	var absent set
	for pip, halves := range g.halves {
		if halves == 0 {
			absent |= only(pip)
		}
	}
	apply := func(m marks) bool {
		for _, cell := range cells {
			m[cell] &^= absent
		}
		return true
	}
	say := func(before, after marks) string {
		text := "The box has no " + pipList(absent)
		if after != nil {
			return text + ", so no cell is " + pipList(absent) + "." + g.sayLeft(before, after)
		}
		stuck := slices.IndexFunc(cells, func(cell int) bool { return before[cell]&^absent == 0 })
		return fmt.Sprintf("%s, but %s.", text, g.claim(stuck, before[stuck]))
	}
	return deduction{name: "box", level: byBox, reads: cells, apply: apply, say: say}
}

// pipCount sees that the halves with one pip are used up, or that every cell that can take such a half must.
func (g *pipsGame) pipCount(value int, cells []int) deduction {
	halves := g.halves[value]
	apply := func(m marks) bool {
		sure, possible := 0, 0
		for _, values := range m[:len(cells)] {
			if values == only(value) {
				sure++
			}
			if values.has(value) {
				possible++
			}
		}
		for cell, values := range m[:len(cells)] {
			switch {
			case sure == halves && values != only(value):
				m[cell] &^= only(value)
			case possible == halves && values.has(value):
				m[cell] = only(value)
			}
		}
		return sure <= halves && halves <= possible
	}
	say := func(before, after marks) string {
		sure := slices.DeleteFunc(slices.Clone(cells), func(cell int) bool { return before[cell] != only(value) })
		possible := slices.DeleteFunc(slices.Clone(cells), func(cell int) bool { return !before[cell].has(value) })
		box := "The box has " + several(halves, value)
		switch {
		case len(sure) > halves:
			return fmt.Sprintf("%s, too few for %s.", box, g.cellNames(sure))
		case len(sure) == halves:
			return fmt.Sprintf("%s, used up by %s. So no other cell is %d.", box, g.cellNames(sure), value) +
				g.sayLeft(before, after)
		case len(possible) == 0:
			return fmt.Sprintf("%s, but no cell can be %d.", box, value)
		}
		return fmt.Sprintf("%s, and only %s can be %d.", box, g.cellNames(possible), value) +
			g.so(before, after, "That is too few.")
	}
	return deduction{name: "pip", level: byPip, reads: cells, apply: apply, say: say}
}

// sayLeft names the cells that a step leaves one pip.
func (g *pipsGame) sayLeft(before, after marks) string {
	settled := slices.DeleteFunc(g.changed(before, after), func(cell int) bool { return after[cell].size() > 1 })
	var clauses []string
	for _, group := range alike(after, settled) {
		clauses = append(clauses, fmt.Sprintf("%d for %s", after[group[0]].first(), g.cellNames(group)))
	}
	if clauses == nil {
		return ""
	}
	return " That leaves only " + clauseList(clauses) + "."
}

// total bounds the cells outside the regions with a fixed sum, which share the rest of the pips in the box.
func (g *pipsGame) total(cells []int) deduction {
	d := deduction{name: "total", level: byTotal}
	rest := g.Total()
	var names []string
	for r, region := range g.Regions {
		if region.Op == pips.Sum {
			d.rules = append(d.rules, r)
			names = append(names, g.named[r].Name)
			rest -= region.Target
		}
	}
	for _, cell := range cells {
		if !slices.Contains(d.rules, g.region[cell]) {
			d.reads = append(d.reads, cell)
			d.cells = append(d.cells, g.Cells[cell])
		}
	}
	bounds := func(m marks) (least, most int) {
		for _, cell := range d.reads {
			least += m[cell].first()
			most += m[cell].last()
		}
		return least, most
	}
	d.effort = len(d.reads) * len(g.halves)
	d.apply = func(m marks) bool {
		least, most := bounds(m)
		for _, cell := range d.reads {
			low, high := m[cell].first(), m[cell].last()
			for value := range m[cell].all() {
				if least-low+value > rest || most-high+value < rest {
					m[cell] &^= only(value)
				}
			}
		}
		return least <= rest && rest <= most
	}
	d.say = func(before, after marks) string {
		text := fmt.Sprintf("The pips in the box add up to %d", g.Total())
		if names != nil {
			text += fmt.Sprintf("; %s %s %d, which leaves %d for %s", prose.List(names, "and"),
				prose.Agree(len(names), "takes", "take"), g.Total()-rest, rest, g.cellNames(d.reads))
		}
		end := "No pips of theirs add up to that."
		if least, most := bounds(before); least > rest {
			end = fmt.Sprintf("That makes at least %d, which is too much.", least)
		} else if most < rest {
			end = fmt.Sprintf("That makes at most %d, which is too little.", most)
		}
		text += "." + recall(g.known(before, d.reads)) + g.sayTop(d.reads, rest, before, after)
		return text + g.so(before, after, end)
	}
	return d
}
