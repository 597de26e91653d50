package generate

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

// Pips is a shape of puzzle. The dominoes of a planted one are distinct: those up to 6-6 while they
// last, then those with a 7, and so on.
type Pips struct {
	Dominoes   int
	RegionSize int // the most cells in a region
	Mix        Mix

	// The rest is for puzzles with nothing planted.
	MaxPip  int
	Density float64 // the share of cells under a rule
	// Each sketch draws these for itself, in place of the values above.
	AnyRegionSize, AnyMix, AnyDensity bool
}

// UsualMaxPip is 6, or the least that gives so many distinct dominoes.
func UsualMaxPip(dominoes int) int {
	top := 6
	for top < pips.MaxPip && (top+1)*(top+2)/2 < dominoes {
		top++
	}
	return top
}

func (s Pips) String() string { return fmt.Sprint("pips-", s.Dominoes) }

func (s Pips) validate() error {
	switch {
	case s.Dominoes < 1 || s.Dominoes > pips.MaxDominoes:
		return fmt.Errorf("dominoes must be from 1 to %d", pips.MaxDominoes)
	case s.RegionSize < 1 || s.RegionSize > pips.MaxCells:
		return fmt.Errorf("region-size must be from 1 to %d", pips.MaxCells)
	case s.MaxPip < 0 || s.MaxPip > pips.MaxPip:
		return fmt.Errorf("max-pip must be from 0 to %d", pips.MaxPip)
	case !(s.Density >= 0 && s.Density <= 1):
		return errors.New("density must be a share from 0 to 1")
	case s.Density > 0 && !s.AnyMix && s.Mix.Density() == 0:
		return errors.New("rules names no rule to put on the cells; add one, or leave the density out")
	}
	return nil
}

type pipsDraft struct {
	Pips
	rng        *rand.Rand
	cells      []puzzle.Cell
	neighbours [][]int
	slots      []pips.Slot // of the planted solution
	shows      []int       // by cell
	top        int
	regions    []pips.Region // they cover the board; some are free
}

func (s Pips) plant(rng *rand.Rand, _ bool) draft {
	d := &pipsDraft{Pips: s, rng: rng}
	d.growBoard()
	d.layDominoes()
	d.cutRegions()
	d.arrange()
	d.setTargets()
	return d
}

// growBoard adds dominoes at the edge of the board. Up to 28 stay within the game's 10x10.
func (d *pipsDraft) growBoard() {
	side := 10
	for side*side < 7*d.Dominoes/2 {
		side++
	}
	taken := map[puzzle.Cell]bool{}
	free := func(c puzzle.Cell) bool { return !taken[c] && min(c.X, c.Y) >= 0 && max(c.X, c.Y) < side }
	step := func(c puzzle.Cell) puzzle.Cell {
		k := d.rng.IntN(4)
		return puzzle.Cell{X: c.X + [...]int{1, 0, -1, 0}[k], Y: c.Y + [...]int{0, 1, 0, -1}[k]}
	}
	var laid []puzzle.Cell
	nextStart := func() puzzle.Cell { // beside a cell that is laid, and more often a recent one
		back := d.rng.IntN(1 + d.rng.IntN(len(laid)))
		return step(laid[len(laid)-1-back])
	}
	for a := (puzzle.Cell{X: side / 2, Y: side / 2}); len(laid) < 2*d.Dominoes; a = nextStart() {
		b := step(a)
		if free(a) && free(b) {
			taken[a], taken[b], laid = true, true, append(laid, a, b)
		}
	}
	d.setBoard(laid)
}

// setBoard takes the cells of a tiling, two by two.
func (d *pipsDraft) setBoard(laid []puzzle.Cell) {
	corner := laid[0]
	for _, c := range laid {
		corner = puzzle.Cell{X: min(corner.X, c.X), Y: min(corner.Y, c.Y)}
	}
	for i := range laid {
		laid[i].X, laid[i].Y = laid[i].X-corner.X, laid[i].Y-corner.Y
	}
	d.cells = slices.SortedFunc(slices.Values(laid), puzzle.Cell.Compare)
	board := &pips.Puzzle{Cells: d.cells}
	for pair := range slices.Chunk(laid, 2) {
		i, _ := board.Index(pair[0])
		j, _ := board.Index(pair[1])
		d.slots = append(d.slots, pips.Slot{i, j})
	}
	d.neighbours = make([][]int, len(laid))
	for _, s := range board.Slots() {
		d.neighbours[s[0]], d.neighbours[s[1]] = append(d.neighbours[s[0]], s[1]), append(d.neighbours[s[1]], s[0])
	}
}

func (d *pipsDraft) layDominoes() {
	var box []pips.Domino
	for high := 0; high <= 6 || len(box) < d.Dominoes; high++ {
		start := len(box)
		for low := range high + 1 {
			box = append(box, pips.Domino{low, high})
		}
		d.top = high
		if high <= 6 {
			start = 0
		}
		shuffle(d.rng, box[start:])
	}
	d.shows = make([]int, len(d.cells))
	for k, s := range d.rng.Perm(d.Dominoes) {
		turn := d.rng.IntN(2)
		d.shows[d.slots[s][0]], d.shows[d.slots[s][1]] = box[k][turn], box[k][1-turn]
	}
}

func shuffle[T any](rng *rand.Rand, items []T) {
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

// exchange swaps the dominoes of two slots. A second call undoes the first.
func (d *pipsDraft) exchange(a, b pips.Slot) {
	for half := range 2 {
		d.shows[a[half]], d.shows[b[1-half]] = d.shows[b[1-half]], d.shows[a[half]]
		if a[0] == b[0] {
			return // one domino was turned round
		}
	}
}

// arrange moves dominoes about until the all-equal and all-different regions hold, as far as it can.
func (d *pipsDraft) arrange() {
	regionOf := d.regionOf()
	faults := func(a, b pips.Slot) (n int) {
		touched := []int{regionOf[a[0]], regionOf[a[1]], regionOf[b[0]], regionOf[b[1]]}
		for k, r := range touched {
			if !slices.Contains(touched[:k], r) {
				n += misfits(d.regions[r].Op, d.regions[r].Cells, d.shows)
			}
		}
		return n
	}
	for range min(15*d.Dominoes*d.Dominoes, 500_000) {
		a, b := pick(d.rng, d.slots), pick(d.rng, d.slots)
		if before := faults(a, b); before > 0 {
			d.exchange(a, b)
			if faults(a, b) > before {
				d.exchange(a, b)
			}
		}
	}
}

func (d *pipsDraft) puzzle() puzzle.Puzzle {
	k := pipsSketch{cells: d.cells}
	for _, s := range d.slots {
		k.dominoes = append(k.dominoes, pips.Domino{min(d.shows[s[0]], d.shows[s[1]]), max(d.shows[s[0]], d.shows[s[1]])})
	}
	k.regions = slices.DeleteFunc(slices.Clone(d.regions), func(r pips.Region) bool { return r.Op == free })
	return k.puzzle() // it sorts the box, which then says nothing of the solution
}

func (d *pipsDraft) effort() int64 { return 20_000_000 + 500*int64(d.Dominoes*d.Dominoes) }

func (d *pipsDraft) admits(edited puzzle.Puzzle) bool {
	p := edited.(*pips.Puzzle)
	return len(p.Box()) == len(p.Dominoes) && len(p.Halves()) <= d.top+1 &&
		!slices.ContainsFunc(p.Regions, func(r pips.Region) bool { return r.Target < 0 })
}
