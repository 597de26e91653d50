package generate

import (
	"math/rand/v2"
	"slices"

	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

// ladder first shows the regions' rules one by one, and then pins their cells to one pip each. All of that
// holds for one layout of the loose halves, so a puzzle can fail only because the halves are joined.
func (s Pips) ladder(rng *rand.Rand) ladder {
	d := &pipsDraft{Pips: s, rng: rng, top: s.MaxPip}
	d.stackBoard() // on a grown board, most puzzles would fail at once in some dead end
	d.cutRegions()
	bare := pipsSketch{Pips: s, cells: d.cells}
	bare.drawDominoes(rng)
	d.dealHalves(bare.dominoes)

	var ruled, unruled []pips.Region
	for _, i := range rng.Perm(len(d.regions)) {
		if r := d.rule(d.regions[i].Op, d.regions[i].Cells, 0); r.Op == free {
			unruled = append(unruled, r)
		} else {
			ruled = append(ruled, r)
		}
	}
	shown := newRamp(rng, 10, 175)
	pinned := newRamp(rng, -100, 100)
	return func(tightness float64) puzzle.Puzzle {
		k := bare
		for i, r := range slices.Concat(ruled, unruled) {
			switch {
			case i < pinned.of(len(d.regions), tightness):
				k.regions = append(k.regions, d.pins(r.Cells)...)
			case r.Op != free && i < max(shown.of(len(ruled), tightness), 1):
				k.regions = append(k.regions, r)
			}
		}
		return k.puzzle()
	}
}

// dealHalves lays the halves out from the lowest up, in an order that makes the rules strict. Equal halves lie
// together, the lowest and the highest lie under inequalities, and the next lie under sums. Before that, each
// all-different region takes halves from across the whole range.
func (d *pipsDraft) dealHalves(dominoes []pips.Domino) {
	var halves []int
	for _, domino := range dominoes {
		halves = append(halves, domino[:]...)
	}
	slices.Sort(halves)
	turnOf := [...]int{pips.Different: 0, pips.Less: 1, pips.Sum: 2, pips.Equal: 3, free: 3, pips.Greater: 5}
	var turns [6][]pips.Region
	for _, r := range d.regions {
		turn := turnOf[r.Op]
		if r.Op == pips.Sum {
			turn += 2 * d.rng.IntN(2) // low or high
		}
		turns[turn] = append(turns[turn], r)
	}
	d.shows = make([]int, len(d.cells))
	for _, r := range slices.Concat(turns[:]...) {
		for k, cell := range r.Cells {
			i := 0
			if r.Op == pips.Different {
				i = k * len(halves) / len(r.Cells)
			}
			d.shows[cell] = halves[i]
			halves = slices.Delete(halves, i, i+1)
		}
	}
}

// pins returns a rule for each cell, which names its pip.
func (d *pipsDraft) pins(cells []int) (regions []pips.Region) {
	for _, cell := range cells {
		regions = append(regions, d.rule(pips.Sum, []int{cell}, 0))
	}
	return regions
}
