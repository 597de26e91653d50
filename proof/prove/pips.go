package prove

import (
	"maps"
	"slices"

	"pipscp/proof/internal/zeroone"
	"pipscp/puzzle/pips"
)

// pipsFacts derives what clause learning would need exponential time to find: the facts of counting.
type pipsFacts struct {
	*derivation
	*zeroone.PipsParts
	halves  []int
	onePip  []zeroone.ID // by cell: it shows one pip
	covered []zeroone.ID // by cell: one domino lies on it
	shown   []zeroone.ID // by level: so many cells show that pip
	reached []zeroone.ID // by level above 0: so many cells reach that pip
}

func derivePipsFacts(d *derivation, parts *zeroone.PipsParts) {
	f := &pipsFacts{derivation: d, PipsParts: parts, halves: parts.Puzzle.Halves()}
	// Branching on pips and places gives far shorter proofs than on single placements.
	for v := range parts.Placements {
		d.solver.weight[v] = 0.01
	}
	for _, derive := range []func(){f.cells, f.tiling, f.counts, f.totals, f.equalGroups, f.differentSupply} {
		if !d.over() {
			derive()
		}
	}
}

func times(factor int, ids ...zeroone.ID) []multiple {
	parts := make([]multiple, len(ids))
	for i, id := range ids {
		parts[i] = multiple{id, factor}
	}
	return parts
}

func (f *pipsFacts) regions(op pips.Op) (indices []int) {
	for r, region := range f.Puzzle.Regions {
		if region.Op == op && (op.HasTarget() || len(region.Cells) > 1) {
			indices = append(indices, r)
		}
	}
	return indices
}

func (f *pipsFacts) cells() {
	f.comment("each cell shows one pip")
	for _, ladder := range f.Ladders {
		f.onePip = append(f.onePip, f.equation(times(1, ladder...)...))
	}
	f.comment("and lies under one domino")
	for cell, slots := range f.Slots {
		f.covered = append(f.covered, f.equation(slices.Concat(times(1, f.Faces[cell]...), times(1, f.onePip[cell]), times(-1, slots...))...))
	}
}

// tiling refutes a board on which some cells of one colour have too few neighbours (Hall's theorem).
func (f *pipsFacts) tiling() {
	neighbours := make([][]int, len(f.Puzzle.Cells))
	for _, s := range f.Puzzle.Slots() {
		neighbours[s[0]], neighbours[s[1]] = append(neighbours[s[0]], s[1]), append(neighbours[s[1]], s[0])
	}
	mate := slices.Repeat([]int{-1}, len(neighbours))
	var sign map[int]int // of the cells that the search for a mate has reached: +1 for its own colour
	var augment func(cell int) bool
	augment = func(cell int) bool {
		sign[cell] = +1
		for _, other := range neighbours[cell] {
			if sign[other] != 0 {
				continue
			}
			if sign[other] = -1; mate[other] < 0 || augment(mate[other]) {
				mate[cell], mate[other] = other, cell
				return true
			}
		}
		return false
	}
	for root := range mate {
		if sign = map[int]int{}; mate[root] >= 0 || augment(root) {
			continue
		}
		var parts []multiple
		for _, cell := range slices.Sorted(maps.Keys(sign)) {
			parts = append(parts, multiple{f.covered[cell], sign[cell]})
		}
		f.comment("these cells have too few neighbours to be tiled")
		f.atLeast(parts...)
		return
	}
}

func (f *pipsFacts) counts() {
	f.comment("each pip shows on the board as often as on the dominoes")
	box := f.Puzzle.Box()
	for level, pip := range f.Pips {
		var parts []multiple
		for kind, stock := range box {
			for _, half := range stock.Domino {
				if half == pip {
					parts = append(parts, multiple{f.Kinds[kind], 1})
				}
			}
		}
		for _, faces := range f.Faces {
			parts = append(parts, multiple{faces[level], -1})
		}
		f.shown = append(f.shown, f.equation(parts...))
	}
	if len(f.Puzzle.Cells) != 2*len(f.Puzzle.Dominoes) {
		f.equation(append(times(1, f.shown...), times(-1, f.onePip...)...)...)
	}
	f.comment("so many cells reach each pip")
	f.reached = make([]zeroone.ID, len(f.Pips))
	for level := len(f.Pips) - 1; level > 0; level-- {
		parts := times(1, f.shown[level])
		if level+1 < len(f.Pips) {
			parts = append(parts, multiple{f.reached[level+1], 1})
		}
		for _, ladder := range f.Ladders {
			parts = append(parts, multiple{ladder[level], -1})
		}
		f.reached[level] = f.equation(parts...)
	}
}

// sameAsFirst returns the equations that say that a cell of an all-equal region, the kth after
// its first, reaches the pips that the first does, each times the step up to that pip.
func (f *pipsFacts) sameAsFirst(region, k int) (parts []multiple) {
	cells, n := f.Puzzle.Regions[region].Cells, len(f.Pips)
	above := 0
	for level := n - 1; level > 0; level-- {
		step := []multiple{{f.Rules[region][k*n+level], 1}, {f.Ladders[cells[k+1]][level], -1}, {f.Ladders[cells[0]][level], 1}}
		if level+1 < n {
			step = append(step, multiple{above, 1})
		}
		above = f.equation(step...)
		parts = append(parts, multiple{above, f.Pips[level] - f.Pips[level-1]})
	}
	return parts
}

// totals takes the targets from the total of all pips, and states the rest over the other cells.
func (f *pipsFacts) totals() {
	if len(f.Pips) < 2 {
		return
	}
	var parts []multiple
	for level := 1; level < len(f.Pips); level++ {
		parts = append(parts, multiple{f.reached[level], f.Pips[level] - f.Pips[level-1]})
	}
	for _, r := range f.regions(pips.Sum) {
		parts = append(parts, multiple{f.Rules[r][0], -1})
	}
	f.comment("the cells of an all-equal region reach the same pips")
	for _, r := range f.regions(pips.Equal) {
		for k := range f.Puzzle.Regions[r].Cells[1:] {
			parts = append(parts, scaled(-1, f.sameAsFirst(r, k))...)
		}
	}
	f.comment("the cells outside the sum regions hold the rest of the pips")
	rest := f.equation(parts...)
	for i, op := range []pips.Op{pips.Less, pips.Greater} {
		parts = times(1, rest+i)
		for _, r := range f.regions(op) {
			parts = append(parts, multiple{f.Rules[r][0], 1})
		}
		if len(parts) > 1 {
			f.atLeast(parts...)
		}
	}
	var divisor int64
	for _, t := range f.known[rest].terms {
		for a := t.coefficient; a != 0; {
			divisor, a = a, divisor%a
		}
	}
	if divisor > 1 {
		f.comment("and they hold a multiple of their common factor")
		f.atLeast(times(1, f.cut(rest, divisor), f.cut(rest+1, divisor))...)
	}
}

// equalGroups says that the halves with one pip fill only so many whole all-equal regions.
func (f *pipsFacts) equalGroups() {
	regions, sizes := f.regions(pips.Equal), map[int]bool{}
	for _, r := range regions {
		sizes[len(f.Puzzle.Regions[r].Cells)] = true
	}
	if len(regions) == 0 {
		return
	}
	f.comment("an all-equal region takes its halves from one pip")
	grouped := make([]zeroone.ID, len(f.Pips))
	for level := range grouped {
		parts := times(1, f.shown[level])
		for _, r := range regions {
			for k := level; k < len(f.Rules[r]); k += len(f.Pips) {
				parts = append(parts, multiple{f.Rules[r][k], -1})
			}
		}
		grouped[level] = f.equation(parts...)
	}
	for _, size := range slices.Sorted(maps.Keys(sizes)) {
		var supply, demand []multiple
		for _, id := range grouped {
			supply = append(supply, multiple{f.cut(id+1, int64(size)), 1})
			f.cut(id, int64(size))
		}
		for _, r := range regions {
			cells := f.Puzzle.Regions[r].Cells
			demand = append(demand, multiple{f.onePip[cells[0]], len(cells) / size})
		}
		f.atLeast(append(supply, demand...)...)
	}
}

// differentSupply says that k all-different regions can use each pip only k times. It picks
// the k largest regions for which that leaves the least to spare.
func (f *pipsFacts) differentSupply() {
	regions := f.regions(pips.Different)
	slices.SortStableFunc(regions, func(a, b int) int { return len(f.Puzzle.Regions[b].Cells) - len(f.Puzzle.Regions[a].Cells) })
	best, least, cells := 0, len(f.Puzzle.Cells), 0
	for k, r := range regions {
		cells += len(f.Puzzle.Regions[r].Cells)
		spare := -cells
		for _, n := range f.halves {
			spare += min(n, k+1)
		}
		if spare < least {
			best, least = k+1, spare
		}
	}
	if best == 0 || least > 0 {
		return
	}
	var parts []multiple
	for level, pip := range f.Pips {
		if f.halves[pip] < best {
			parts = append(parts, multiple{f.shown[level], -1})
			continue
		}
		for _, r := range regions[:best] {
			parts = append(parts, multiple{f.Rules[r][level], 1})
		}
	}
	for _, r := range regions[:best] {
		for _, cell := range f.Puzzle.Regions[r].Cells {
			parts = append(parts, multiple{f.onePip[cell], 1})
		}
	}
	f.comment("the all-different regions use up all that they may of each pip")
	f.atLeast(parts...)
}
