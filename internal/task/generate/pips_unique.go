package generate

import (
	"slices"

	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

func obeys(r pips.Region, shows []int) bool {
	low, high := r.Sums()
	sum := sumOf(r.Cells, shows)
	return low <= sum && sum <= high && misfits(r.Op, r.Cells, shows) == 0
}

func (d *pipsDraft) tighten(solutions []puzzle.Solution) bool {
	board, regionOf := &pips.Puzzle{Cells: d.cells}, d.regionOf()
	var rival []int // the pips of a solution other than the planted one
	for _, solution := range solutions {
		shows := make([]int, len(d.cells))
		for _, pl := range solution.(pips.Solution) {
			for half, cell := range pl.Cells() {
				i, _ := board.Index(cell)
				shows[i] = pl.Domino[half]
			}
		}
		if !slices.Equal(shows, d.shows) {
			rival = shows
		}
	}
	if rival == nil && len(solutions) > 1 {
		d.unsettle(solutions)
		return true
	}
	var places []int
	for _, cell := range d.rng.Perm(len(d.cells)) {
		if r := regionOf[cell]; (rival == nil || rival[cell] != d.shows[cell]) && !slices.Contains(places, r) {
			places = append(places, r)
		}
	}
	changed, most := 0, 1+len(places)/12
	if len(solutions) < 2 {
		most = 1 + len(places)/3 // the search is lost, so it is far from unique
	}
	for _, r := range places {
		if changed < most && d.sharpen(r, rival) {
			changed++
		}
	}
	return changed > 0
}

// unsettle moves a domino on which two tilings differ. They show the same pips, so no rule could tell them apart.
func (d *pipsDraft) unsettle(solutions []puzzle.Solution) {
	regionOf := d.regionOf()
	for _, k := range d.rng.Perm(len(d.slots)) {
		a, b := d.slots[k], pick(d.rng, d.slots)
		planted := pips.Place(d.shows[a[0]], d.cells[a[0]], d.shows[a[1]], d.cells[a[1]])
		lacksIt := func(s puzzle.Solution) bool { return !slices.Contains(s.(pips.Solution), planted) }
		if slices.ContainsFunc(solutions, lacksIt) {
			d.exchange(a, b)
			for _, cell := range []int{a[0], a[1], b[0], b[1]} {
				r := &d.regions[regionOf[cell]]
				*r = d.rule(r.Op, r.Cells, 0)
			}
			return
		}
	}
}

// sharpen gives a region a stricter rule, or splits it, so that the rival solution breaks a rule.
func (d *pipsDraft) sharpen(r int, rival []int) bool {
	old := d.regions[r]
	for try := range 12 {
		parts := [][]int{old.Cells}
		if whole := old.Op == free || old.Op == pips.Less || old.Op == pips.Greater; !whole || try >= 3 {
			parts = d.split(old.Cells)
		}
		var regions []pips.Region
		for _, cells := range parts {
			regions = append(regions, d.rule(d.drawSuitable(cells), cells, 0))
		}
		stricter := len(regions) > 1 || old.Op == free || regions[0].Op == pips.Sum && old.Op != pips.Sum
		if rival != nil {
			stricter = slices.ContainsFunc(regions, func(r pips.Region) bool { return !obeys(r, rival) })
		}
		if stricter {
			d.regions = append(d.regions, regions[1:]...)
			d.regions[r] = regions[0]
			return true
		}
	}
	return false
}

// drawSuitable draws a kind of rule that suits the cells. It is free only if the mix has no such kind.
func (d *pipsDraft) drawSuitable(cells []int) pips.Op {
	return d.Mix.draw(d.rng, func(op pips.Op) bool { return op != free && d.suits(op, cells) })
}

// split parts cells into connected pieces, two or more if it can.
func (d *pipsDraft) split(cells []int) (parts [][]int) {
	open := make([]bool, len(d.cells))
	for _, cell := range cells {
		open[cell] = true
	}
	for _, k := range d.rng.Perm(len(cells)) {
		if open[cells[k]] {
			parts = append(parts, d.gather(cells[k], (len(cells)+1)/2, open))
		}
	}
	return parts
}

// loosen joins single cells to the regions beside them, since tightening leaves far more of those
// than a person would set. On a large board, where each try is slow, it stops early.
func (d *pipsDraft) loosen(unique func(puzzle.Puzzle) bool) puzzle.Puzzle {
	tries := 0
	for _, cell := range slices.Concat(d.rng.Perm(len(d.cells)), d.rng.Perm(len(d.cells))) {
		regionOf, before := d.regionOf(), d.regions
		r, other := regionOf[cell], regionOf[d.neighbours[cell][d.rng.IntN(len(d.neighbours[cell]))]]
		cells := slices.Sorted(slices.Values(slices.Concat(before[r].Cells, before[other].Cells)))
		if len(before[r].Cells) > 1 || before[r].Op == free || len(cells) > d.RegionSize {
			continue
		}
		tries++
		if tries > 4000/d.Dominoes {
			break
		}
		op := d.drawSuitable(cells)
		if d.Mix[pips.Equal] > 0 && d.suits(pips.Equal, cells) {
			op = pips.Equal
		}
		d.regions = slices.Clone(before)
		d.regions[other] = d.rule(op, cells, 0)
		d.regions = slices.Delete(d.regions, r, r+1)
		if !unique(d.puzzle()) {
			d.regions = before
		}
	}
	return d.puzzle()
}
