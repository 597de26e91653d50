package steps

import (
	"fmt"
	"slices"

	"pipscp/internal/prose"
	"pipscp/puzzle/pips"
)

// ruleAlone rules out the pips that are in no filling of a region.
func (g *pipsGame) ruleAlone(r int) deduction {
	region := g.Regions[r]
	plenty := slices.Repeat([]int{len(region.Cells)}, len(g.halves))
	_, high := region.Sums()
	return deduction{
		name: "rule", level: byRule, rules: []int{r}, cells: g.named[r].Cells, reads: region.Cells,
		obvious: len(region.Cells) == 1 || high == 0,
		effort:  fillEffort * len(region.Cells) * len(region.Cells),
		apply:   func(m marks) bool { return fill(m, region, plenty) },
		recalls: func(_, _ marks) []int { return region.Cells },
		say: func(before, after marks) string {
			return g.sayRule(r, before, after) + g.so(before, after, "So the rule cannot be met.")
		},
	}
}

// sayRule opens a step with a rule and what is known of its cells.
func (g *pipsGame) sayRule(r int, before, after marks) string {
	region := g.Regions[r]
	text := g.demand(r) + "." + recall(g.known(before, region.Cells))
	if low, _ := region.Sums(); low > 0 {
		text += g.sayTop(region.Cells, low, before, after)
	}
	return text
}

// sayTop names the highest pip, if that is why some cells must be high, or why they fall short of the least sum.
func (g *pipsGame) sayTop(cells []int, least int, before, after marks) string {
	most := 0
	var unbounded []int
	for _, cell := range cells {
		most += before[cell].last()
		if before[cell].has(g.top) && before[cell].size() > 1 {
			unbounded = append(unbounded, cell)
		}
	}
	needsTop := func(cell int) bool {
		if after == nil {
			return most < least && unbounded != nil
		}
		rises := after[cell].first() > before[cell].first() && most-before[cell].last()+before[cell].first() < least
		return rises && slices.ContainsFunc(unbounded, func(other int) bool { return other != cell })
	}
	if !slices.ContainsFunc(cells, needsTop) {
		return ""
	}
	return fmt.Sprintf(" No half has more than %d pips.", g.top)
}

// ruleWithHalves is ruleAlone with only the halves that other cells have not taken.
func (g *pipsGame) ruleWithHalves(r int, cells []int) deduction {
	region := g.Regions[r]
	outside := g.without(region.Cells)
	spare := func(m marks) []int {
		spare := slices.Clone(g.halves)
		for _, cell := range outside {
			if m[cell].size() == 1 {
				spare[m[cell].first()]--
			}
		}
		return spare
	}
	// taking returns the cells outside that are known to show one of those pips.
	taking := func(m marks, pips set) []int {
		return slices.DeleteFunc(slices.Clone(outside), func(cell int) bool {
			return m[cell].size() > 1 || m[cell]&pips == 0
		})
	}
	d := g.ruleAlone(r)
	d.name, d.level, d.reads, d.obvious = "rule and halves", byCell, cells, false
	d.apply = func(m marks) bool { return fill(m, region, spare(m)) }
	d.recalls = func(before, present marks) []int {
		return append(taking(present, scarce(before, region, spare(before))), region.Cells...)
	}
	d.say = func(before, after marks) string {
		text, left := g.sayRule(r, before, after), spare(before)
		short := scarce(before, region, left)
		if taken := taking(before, short); len(taken) > 0 {
			text += " Outside it, " + clauseList(g.known(before, taken)) + "."
		}
		var counts []string
		for pip := range short.all() {
			counts = append(counts, several(max(left[pip], 0), pip))
		}
		if counts != nil {
			text += fmt.Sprintf(" The box has %s left for the %s %s of the region.",
				prose.List(counts, "and"), inWords(len(region.Cells)), prose.Agree(len(region.Cells), "cell", "cells"))
		}
		return text + g.so(before, after, "So the rule cannot be met.")
	}
	return d
}

// scarce returns the pips that are in short supply: with more of one of them, the region could be filled in more ways.
func scarce(m marks, region pips.Region, spare []int) (pips set) {
	filled := func(spare []int) marks {
		if m := slices.Clone(m); fill(m, region, spare) {
			return m
		}
		return nil
	}
	want, plenty := filled(spare), slices.Clone(spare)
	for pip := range spare {
		plenty[pip] = len(region.Cells)
		if !slices.Equal(filled(plenty), want) {
			pips |= only(pip)
			plenty[pip] = spare[pip]
		}
	}
	return pips
}

const (
	fillEffort = 8  // a guess at the work of fill, for each pair of cells
	fillTries  = 60 // the most pips that it tries, for each pair of cells
)

// A filler looks for fillings of a region, cell by cell.
type filler struct {
	low, high   int   // the sums that the rule allows
	marks       marks // by place in the region
	spare       []int // by pip
	least, most []int // by place: bounds on the sum from there on
	seen        marks // by place: the values that are in some filling
	tries       int
}

// fill keeps the pips that are in some filling of a region from the spare halves, and reports whether there is one.
func fill(m marks, region pips.Region, spare []int) bool {
	if region.Op == pips.Equal {
		return fillEqually(m, region.Cells, spare)
	}
	n := len(region.Cells)
	f := filler{spare: slices.Clone(spare), tries: fillTries * n * n}
	f.low, f.high = region.Sums()
	f.marks, f.seen = make(marks, n), make(marks, n)
	f.least, f.most = make([]int, n+1), make([]int, n+1)
	for k, cell := range region.Cells {
		f.marks[k] = m[cell]
	}
	for value, left := range spare {
		if region.Op == pips.Different {
			f.spare[value] = min(left, 1)
		}
	}
	for k, cell := range region.Cells {
		for value := range (m[cell] &^ f.seen[k]).all() {
			f.marks[k] = only(value)
			f.bound()
			if !f.from(0, 0) {
				m[cell] &^= only(value)
			}
		}
		if f.marks[k] = m[cell]; m[cell] == 0 {
			return false
		}
	}
	return true
}

func (f *filler) bound() {
	for k, values := range slices.Backward(f.marks) {
		f.least[k] = f.least[k+1] + values.first()
		f.most[k] = f.most[k+1] + values.last()
	}
}

// from reports whether the cells from place k on may be filled. When it runs out of tries it says yes, which rules
// nothing out.
func (f *filler) from(k, sum int) bool {
	if sum+f.least[k] > f.high || sum+f.most[k] < f.low {
		return false
	}
	if k == len(f.marks) || f.tries <= 0 {
		return true
	}
	for value := range f.marks[k].all() {
		if f.spare[value] <= 0 {
			continue
		}
		f.tries--
		f.spare[value]--
		filled := f.from(k+1, sum+value)
		f.spare[value]++
		if filled {
			f.seen[k] |= only(value)
			return true
		}
	}
	return false
}

func fillEqually(m marks, cells, spare []int) bool {
	var common set
	for value, n := range spare {
		if n >= len(cells) {
			common |= only(value)
		}
	}
	for _, cell := range cells {
		common &= m[cell]
	}
	for _, cell := range cells {
		m[cell] = common
	}
	return common != 0
}
