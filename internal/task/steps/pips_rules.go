package steps

import (
	"fmt"
	"math"
	"slices"

	"pipscp/internal/prose"
	"pipscp/puzzle/pips"
)

// ruleAlone rules out the pips that are in no filling of a region.
func (g *pipsGame) ruleAlone(r int) deduction {
	region := g.Regions[r]
	plenty := slices.Repeat([]int{len(region.Cells)}, len(g.pip))
	return deduction{
		name: "rule", level: byRule, rules: []int{r}, cells: g.named[r].Cells, reads: region.Cells,
		effort: fillEffort * len(region.Cells) * len(region.Cells),
		apply:  func(m marks) bool { return g.fill(m, region, plenty) },
		say: func(before, after marks) string {
			return g.demand(r) + "." + recall(g.known(before, region.Cells)) +
				g.so(before, after, "So the rule cannot be met.")
		},
	}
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
	d := g.ruleAlone(r)
	d.name, d.level, d.reads = "rule and halves", byCell, cells
	d.apply = func(m marks) bool { return g.fill(m, region, spare(m)) }
	d.say = func(before, after marks) string {
		taken := slices.DeleteFunc(slices.Clone(outside), func(cell int) bool { return before[cell].size() > 1 })
		text := g.demand(r) + "." + recall(g.known(before, region.Cells))
		if len(taken) > 0 && len(g.pip) > 1 {
			text += " Outside it, " + clauseList(g.known(before, taken)) + "."
		}
		return text + g.scarce(before, after, region, spare(before)) + g.so(before, after, "So the rule cannot be met.")
	}
	return d
}

// scarce names the pips whose shortage a step needs.
func (g *pipsGame) scarce(before, after marks, region pips.Region, spare []int) string {
	var counts []string
	for value, n := range spare {
		spare[value] = len(region.Cells)
		m := slices.Clone(before)
		follows := !g.fill(m, region, spare) ||
			after != nil && !slices.ContainsFunc(region.Cells, func(cell int) bool { return m[cell]&^after[cell] != 0 })
		if !follows {
			counts = append(counts, g.several(max(n, 0), value))
			spare[value] = n
		}
	}
	if counts == nil {
		return ""
	}
	return fmt.Sprintf(" The box has %s left for the %s %s of the region.",
		prose.List(counts, "and"), inWords(len(region.Cells)), prose.Agree(len(region.Cells), "cell", "cells"))
}

const (
	fillEffort = 8  // a guess at the work of fill, for each pair of cells
	fillTries  = 60 // the most pips that it tries, for each pair of cells
)

// A filler looks for fillings of a region, cell by cell.
type filler struct {
	pip         []int
	low, high   int   // the sums that the rule allows
	marks       marks // by place in the region
	spare       []int // by value
	least, most []int // by place: bounds on the sum from there on
	seen        marks // by place: the values that are in some filling
	tries       int
}

// fill keeps the pips that are in some filling of a region from the spare halves, and reports whether there is one.
func (g *pipsGame) fill(m marks, region pips.Region, spare []int) bool {
	if region.Op == pips.Equal {
		return fillEqually(m, region.Cells, spare)
	}
	n := len(region.Cells)
	f := filler{pip: g.pip, spare: slices.Clone(spare), tries: fillTries * n * n}
	f.low, f.high = sums(region.Rule)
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

// sums returns the least and the greatest sum that a rule allows.
func sums(rule pips.Rule) (low, high int) {
	switch rule.Op {
	case pips.Sum:
		return rule.Target, rule.Target
	case pips.Less:
		return 0, rule.Target - 1
	case pips.Greater:
		return rule.Target + 1, math.MaxInt
	}
	return 0, math.MaxInt
}

func (f *filler) bound() {
	for k, values := range slices.Backward(f.marks) {
		f.least[k] = f.least[k+1] + f.pip[values.first()]
		f.most[k] = f.most[k+1] + f.pip[values.last()]
	}
}

// from reports whether the cells from place k on may be filled. When it runs out of tries, they may.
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
		filled := f.from(k+1, sum+f.pip[value])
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
