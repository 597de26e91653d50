package steps

import (
	"slices"

	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

// The values of a slot, which is two cells side by side.
const (
	apart  = 0
	joined = 1 // one domino covers both
)

// The levels of the deductions of Pips.
const (
	byLaidDomino = iota
	byRule
	byLoneCell
	byPip
	byCell
	byDomino
	byTiling
	byTotal
)

// mostPipsCells bounds the board, since most deductions read all of it.
const mostPipsCells = 400

// A pipsGame has a variable for each cell, whose values index the pips of the box, and then one for each slot.
type pipsGame struct {
	*pips.Puzzle
	named  []puzzle.Rule
	pip    []int   // by value
	halves []int   // by value
	stock  [][]int // by two values: how many such dominoes the box holds
	mates  []set   // by value: those that share a domino with it
	slots  []pips.Slot
	around [][]int // by cell: its slots
	region []int   // by cell, or puzzle.NoRule
}

func newPips(p *pips.Puzzle) game {
	g := &pipsGame{Puzzle: p, named: p.Rules(), slots: p.Slots()}
	for pip, n := range p.Halves() {
		if n > 0 {
			g.pip = append(g.pip, pip)
			g.halves = append(g.halves, n)
		}
	}
	if len(g.pip) > 64 || len(p.Cells) > mostPipsCells {
		return nil
	}
	g.mates = make([]set, len(g.pip))
	for range g.pip {
		g.stock = append(g.stock, make([]int, len(g.pip)))
	}
	for _, kind := range p.Box() {
		a, b := slices.Index(g.pip, kind.Domino[0]), slices.Index(g.pip, kind.Domino[1])
		g.stock[a][b], g.stock[b][a] = kind.Count, kind.Count
		g.mates[a] |= only(b)
		g.mates[b] |= only(a)
	}
	g.around = make([][]int, len(p.Cells))
	for s, slot := range g.slots {
		g.slots[s] = pips.Slot{min(slot[0], slot[1]), max(slot[0], slot[1])}
		for _, cell := range slot {
			g.around[cell] = append(g.around[cell], s)
		}
	}
	g.region = slices.Repeat([]int{puzzle.NoRule}, len(p.Cells))
	for r, region := range p.Regions {
		for _, cell := range region.Cells {
			g.region[cell] = r
		}
	}
	return g
}

// slot returns the variable of a slot.
func (g *pipsGame) slot(s int) int { return len(g.Cells) + s }

func (g *pipsGame) open(m marks, s int) bool { return m[g.slot(s)].has(joined) }
func (g *pipsGame) laid(m marks, s int) bool { return m[g.slot(s)] == only(joined) }

// across returns the other cell of a slot.
func (g *pipsGame) across(s, cell int) int { return g.slots[s][0] + g.slots[s][1] - cell }

func (g *pipsGame) start() marks {
	return slices.Concat(
		slices.Repeat(marks{below(len(g.pip))}, len(g.Cells)),
		slices.Repeat(marks{only(apart) | only(joined)}, len(g.slots)))
}

func (g *pipsGame) deductions() (all []deduction) {
	everything := upTo(g.slot(len(g.slots)))
	cells, slots := everything[:len(g.Cells)], everything[len(g.Cells):]
	for cell := range g.Cells {
		all = append(all, g.laidDomino(cell), g.loneCell(cell), g.cellFit(cell, puzzle.NoRule, everything))
		if r := g.region[cell]; r != puzzle.NoRule && len(g.Regions[r].Cells) > 1 {
			all = append(all, g.cellFit(cell, r, everything))
		}
	}
	for r := range g.Regions {
		all = append(all, g.ruleAlone(r), g.ruleWithHalves(r, cells))
	}
	for a := range g.pip {
		all = append(all, g.pipCount(a, cells))
		for b := range (g.mates[a] &^ below(a)).all() {
			all = append(all, g.dominoPlaces(a, b, everything))
		}
	}
	all = append(all, g.tiling(slots), g.total(cells))
	slices.SortStableFunc(all, func(a, b deduction) int { return a.level - b.level })
	return all
}

func (g *pipsGame) values(solution puzzle.Solution) []int {
	values := make([]int, g.slot(len(g.slots)))
	for _, placement := range solution.(pips.Solution) {
		var slot pips.Slot
		for half, c := range placement.Cells() {
			slot[half], _ = g.Index(c)
			values[slot[half]] = slices.Index(g.pip, placement.Domino[half])
		}
		values[g.slot(slices.Index(g.slots, slot))] = joined
	}
	return values
}

func (g *pipsGame) cells(variable int) []puzzle.Cell {
	if variable < len(g.Cells) {
		return []puzzle.Cell{g.Cells[variable]}
	}
	slot := g.slots[variable-len(g.Cells)]
	return []puzzle.Cell{g.Cells[slot[0]], g.Cells[slot[1]]}
}

func (g *pipsGame) exclusions(variable, value int) []Exclusion {
	if variable < len(g.Cells) {
		return []Exclusion{{g.Cells[variable], g.pip[value]}}
	}
	return nil
}
