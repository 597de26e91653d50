package generate

import (
	"slices"

	"pipscp/puzzle/pips"
)

// cutRegions parts the board into connected regions, and draws a kind of rule for each.
func (d *pipsDraft) cutRegions() {
	open := slices.Repeat([]bool{true}, len(d.cells))
	for _, first := range d.rng.Perm(len(d.cells)) {
		if !open[first] {
			continue
		}
		op, size := d.Mix.draw(d.rng, func(pips.Op) bool { return true }), 1+d.rng.IntN(d.RegionSize)
		switch {
		case op == free:
			size = 1
		case !op.HasTarget():
			size = min(max(size, 1+d.rng.IntN(d.RegionSize), 2), d.RegionSize, d.top+1)
		}
		d.regions = append(d.regions, pips.Region{Rule: pips.Rule{Op: op}, Cells: d.gather(first, size, open)})
	}
}

// gather takes up to size connected cells from those that are open.
func (d *pipsDraft) gather(first, size int, open []bool) (cells []int) {
	for edge := []int{first}; len(edge) > 0 && len(cells) < size; {
		k := d.rng.IntN(len(edge))
		cell := edge[k]
		edge = slices.Delete(edge, k, k+1)
		if open[cell] {
			open[cell], cells, edge = false, append(cells, cell), append(edge, d.neighbours[cell]...)
		}
	}
	slices.Sort(cells)
	return cells
}

func (d *pipsDraft) regionOf() []int {
	regionOf := make([]int, len(d.cells))
	for r, region := range d.regions {
		for _, cell := range region.Cells {
			regionOf[cell] = r
		}
	}
	return regionOf
}

// misfits counts the pairs of cells that break an all-equal or all-different rule.
func misfits(op pips.Op, cells, shows []int) (n int) {
	for k := 0; k < len(cells) && (op == pips.Equal || op == pips.Different); k++ {
		for _, other := range cells[:k] {
			if (shows[cells[k]] == shows[other]) == (op == pips.Different) {
				n++
			}
		}
	}
	return n
}

func sumOf(cells, shows []int) (sum int) {
	for _, cell := range cells {
		sum += shows[cell]
	}
	return sum
}

// suits reports whether a kind of rule can hold on those cells, and would say something.
func (d *pipsDraft) suits(op pips.Op, cells []int) bool {
	switch sum := sumOf(cells, d.shows); op {
	case pips.Less:
		return sum < d.top*len(cells)
	case pips.Greater:
		return sum > 0
	case pips.Equal, pips.Different:
		return len(cells) > 1 && misfits(op, cells, d.shows) == 0
	default:
		return true
	}
}

// rule returns a region on those cells that the planted solution obeys, of the kind op if that suits.
func (d *pipsDraft) rule(op pips.Op, cells []int, slack int) pips.Region {
	if !d.suits(op, cells) {
		op = d.Mix.draw(d.rng, func(op pips.Op) bool { return d.suits(op, cells) })
	}
	r := pips.Region{Rule: pips.Rule{Op: op}, Cells: cells}
	switch sum := sumOf(cells, d.shows); op {
	case pips.Sum:
		r.Target = sum
	case pips.Less:
		r.Target = min(sum+1+slack, d.top*len(cells))
	case pips.Greater:
		r.Target = max(sum-1-slack, 0)
	default:
	}
	return r
}

func (d *pipsDraft) setTargets() {
	for r, region := range d.regions {
		d.regions[r] = d.rule(region.Op, region.Cells, d.rng.IntN(2))
	}
}
