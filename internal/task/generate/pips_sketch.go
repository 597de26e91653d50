package generate

import (
	"math"
	"math/rand/v2"
	"slices"

	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

// The game's largest puzzle.
const gameDominoes, gameRules = 20, 20

type pipsSketch struct {
	Pips
	cells      []puzzle.Cell
	neighbours [][]int
	dominoes   []pips.Domino // low half first
	regions    []pips.Region // none is free
	// squeeze is how much stricter than the sum of its cells' levels an inequality is drawn.
	squeeze int
}

func (s Pips) sketch(rng *rand.Rand) sketch {
	d := &pipsDraft{Pips: s.settled(rng), rng: rng}
	if rng.IntN(2) == 0 {
		d.growBoard()
	} else {
		d.stackBoard()
	}
	k := &pipsSketch{Pips: d.Pips, cells: d.cells, neighbours: d.neighbours}
	k.squeeze = pick(rng, []int{-1, 0, 1, 1, 2, 2}) // inequalities that all point one way need the slack of -1
	k.drawDominoes(rng)
	levels := k.levels(rng)
	for _, cells := range d.cutRuledCells() {
		k.regions = append(k.regions, k.drawRule(rng, cells, sumOf(cells, levels)))
	}
	return k
}

// settled draws what the shape leaves open, from the ranges in which hard puzzles are common.
func (s Pips) settled(rng *rand.Rand) Pips {
	if s.AnyRegionSize {
		s.RegionSize = 5 + rng.IntN(6)
	}
	if s.AnyMix {
		s.Mix = Mix{}
		kinds := 2 + rng.IntN(1+rng.IntN(4)) // two to five, and mostly few
		for _, op := range rng.Perm(int(free))[:kinds] {
			s.Mix[op] = 1 + rng.IntN(3)
		}
	}
	if s.AnyDensity {
		s.Density = float64(90+rng.IntN(11)) / 100
	}
	return s
}

// stackBoard fills rows of one width. Such a board has far more tilings than a grown one.
func (d *pipsDraft) stackBoard() {
	across := int(math.Sqrt(float64(d.Dominoes)/2)) + d.rng.IntN(2) // in dominoes
	width := 2 * max(across, 1)
	laid := make([]puzzle.Cell, 2*d.Dominoes)
	for i := range laid {
		laid[i] = puzzle.Cell{X: i % width, Y: i / width}
	}
	d.setBoard(laid)
}

// cutRuledCells returns connected regions that cover the density's share of the board. Where they are
// more than the game allows, it cuts again with larger ones.
func (d *pipsDraft) cutRuledCells() (regions [][]int) {
	order := d.rng.Perm(len(d.cells))
	ruled := order[:int(math.Round(d.Density*float64(len(order))))]
	for try := range 30 {
		open := make([]bool, len(d.cells))
		for _, cell := range ruled {
			open[cell] = true
		}
		least := min(1+try/3, d.RegionSize)
		regions = nil
		shuffle(d.rng, ruled)
		for _, first := range ruled {
			if open[first] {
				size := least + d.rng.IntN(d.RegionSize-least+1)
				regions = append(regions, d.gather(first, size, open))
			}
		}
		if d.Dominoes > gameDominoes || len(regions) <= gameRules {
			break
		}
	}
	return regions
}

// fullSet lists each domino up to the highest pip once.
func (s Pips) fullSet() (set []pips.Domino) {
	for high := range s.MaxPip + 1 {
		for low := range high + 1 {
			set = append(set, pips.Domino{low, high})
		}
	}
	return set
}

// drawDominoes fills the box from the full set. It repeats a domino only when the set has run out.
func (k *pipsSketch) drawDominoes(rng *rand.Rand) {
	set := k.fullSet()
	for len(k.dominoes) < k.Dominoes {
		shuffle(rng, set)
		k.dominoes = append(k.dominoes, set[:min(len(set), k.Dominoes-len(k.dominoes))]...)
	}
}

// levels shares the pips of the box out among the cells, and then averages half of the cells in pairs. Targets that are
// taken from these levels agree with the total of the box, but with no known solution.
func (k *pipsSketch) levels(rng *rand.Rand) (levels []int) {
	for _, domino := range k.dominoes {
		levels = append(levels, domino[0], domino[1])
	}
	shuffle(rng, levels)
	for pair := range slices.Chunk(levels[:k.Dominoes/2*2], 2) {
		sum := pair[0] + pair[1]
		pair[0], pair[1] = sum/2, sum-sum/2
	}
	shuffle(rng, levels)
	return levels
}

// drawRule returns a region with a rule of the mix, whose target is close to sum.
func (k *pipsSketch) drawRule(rng *rand.Rand, cells []int, sum int) pips.Region {
	op := k.Mix.draw(rng, func(op pips.Op) bool { return op.HasTarget() || op != free && len(cells) > 1 })
	if op == free { // the mix has no rule that says anything of a single cell
		op = k.Mix.draw(rng, func(op pips.Op) bool { return op != free })
	}
	r := pips.Region{Rule: pips.Rule{Op: op}, Cells: cells}
	switch op {
	case pips.Sum:
		r.Target = sum
	case pips.Less:
		r.Target = max(sum-k.squeeze+rng.IntN(2), 1)
	case pips.Greater:
		r.Target = max(sum+k.squeeze-rng.IntN(2), 0)
	default:
	}
	return r
}

func (k *pipsSketch) puzzle() puzzle.Puzzle {
	p := &pips.Puzzle{Cells: k.cells, Dominoes: slices.Clone(k.dominoes), Regions: slices.Clone(k.regions)}
	// In the order of a file, so that a solver does the same work when it reads one.
	slices.SortFunc(p.Dominoes, func(a, b pips.Domino) int { return slices.Compare(a[:], b[:]) })
	slices.SortFunc(p.Regions, func(a, b pips.Region) int { return a.Cells[0] - b.Cells[0] })
	return p
}
