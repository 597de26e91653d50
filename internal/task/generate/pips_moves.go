package generate

import (
	"math/rand/v2"
	"slices"

	"pipscp/puzzle/pips"
)

func (k *pipsSketch) moved(rng *rand.Rand) sketch {
	next := *k
	next.dominoes = slices.Clone(k.dominoes)
	next.regions = slices.Clone(k.regions)
	moves := []func(*rand.Rand) bool{next.redrawDomino}
	if len(k.regions) > 0 {
		moves = append(moves, next.moveTarget, next.moveTarget, next.moveCell, next.redrawRule)
	}
	move := pick(rng, moves)
	if !move(rng) {
		return nil
	}
	return &next
}

// redrawDomino exchanges a domino for one of which the box has fewer, so that a box without repeats gets none.
func (k *pipsSketch) redrawDomino(rng *rand.Rand) bool {
	copies := map[pips.Domino]int{}
	for _, domino := range k.dominoes {
		copies[domino]++
	}
	i := rng.IntN(len(k.dominoes))
	rarer := slices.DeleteFunc(k.fullSet(), func(d pips.Domino) bool { return copies[d] >= copies[k.dominoes[i]] })
	if len(rarer) == 0 {
		return false
	}
	k.dominoes[i] = pick(rng, rarer)
	return true
}

// moveTarget moves a target by one. Half the time another moves the other way, which keeps their total.
func (k *pipsSketch) moveTarget(rng *rand.Rand) bool {
	step := upOrDown(rng)
	for _, i := range rng.Perm(len(k.regions))[:min(1+rng.IntN(2), len(k.regions))] {
		r := &k.regions[i]
		r.Target += step
		if !r.Op.HasTarget() || r.Target < 0 {
			return false
		}
		step = -step
	}
	return true
}

func (k *pipsSketch) redrawRule(rng *rand.Rand) bool {
	r := &k.regions[rng.IntN(len(k.regions))]
	old := r.Rule
	*r = k.drawRule(rng, r.Cells, (k.MaxPip*len(r.Cells)+rng.IntN(2))/2)
	return r.Rule != old
}

// moveCell gives a cell to the region of a neighbour, and moves the targets of both regions by an average pip. Cells
// without a rule take part only if the density is left open.
func (k *pipsSketch) moveCell(rng *rand.Rand) bool {
	cell := rng.IntN(len(k.cells))
	from, to := k.regionAt(cell), k.regionAt(pick(rng, k.neighbours[cell]))
	if from == to || !k.AnyDensity && (from == nil || to == nil) {
		return false
	}
	mean := (k.MaxPip + rng.IntN(2)) / 2
	if from != nil {
		rest := slices.DeleteFunc(slices.Clone(from.Cells), func(c int) bool { return c == cell })
		if !k.resize(from, rest, -mean) {
			return false
		}
	}
	if to == nil {
		return true
	}
	cells := append(slices.Clone(to.Cells), cell)
	slices.Sort(cells)
	return k.resize(to, cells, mean)
}

// resize gives a region other cells and moves its target, and reports whether it is still a fit region.
func (k *pipsSketch) resize(r *pips.Region, cells []int, step int) bool {
	least := 2
	if r.Op.HasTarget() {
		least = 1
		r.Target = max(r.Target+step, 0)
	}
	r.Cells = cells
	return len(cells) >= least && len(cells) <= k.RegionSize && k.connected(cells)
}

// regionAt returns the region of a cell, or nil for a cell without a rule.
func (k *pipsSketch) regionAt(cell int) *pips.Region {
	for i, r := range k.regions {
		if slices.Contains(r.Cells, cell) {
			return &k.regions[i]
		}
	}
	return nil
}

func (k *pipsSketch) connected(cells []int) bool {
	reached := []int{cells[0]}
	for i := 0; i < len(reached); i++ {
		for _, next := range k.neighbours[reached[i]] {
			if slices.Contains(cells, next) && !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return len(reached) == len(cells)
}
