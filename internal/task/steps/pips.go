package steps

import (
	"slices"
	"strconv"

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
	byBox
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

// usualTop is the highest pip of an ordinary set of dominoes. A reader expects all pips up to it, so the steps say
// which of those the box lacks.
const usualTop = 6

// A pipsGame has a variable for each cell, whose values are its pips, and then one for each slot.
type pipsGame struct {
	*pips.Puzzle
	named  []puzzle.Rule
	top    int         // the highest pip
	halves []int       // by pip
	stock  [][]int     // by two pips: how many such dominoes the box holds
	mates  []set       // by pip: those that share a domino with it
	slots  []pips.Slot // with the cells of each in reading order
	around [][]int     // by cell: its slots
	region []int       // by cell, or puzzle.NoRule
	played marks       // the board with the player's moves

	darkFirst []pips.Slot // the same slots, as the puzzle lists them
}

func newPips(p *pips.Puzzle, position []puzzle.Move) game {
	halves := p.Halves()
	g := &pipsGame{Puzzle: p, named: p.Rules(), darkFirst: p.Slots(), top: max(usualTop, len(halves)-1)}
	if g.top >= setSize || len(p.Cells) > mostPipsCells {
		return nil
	}
	g.halves, g.mates = make([]int, g.top+1), make([]set, g.top+1)
	copy(g.halves, halves)
	for range g.halves {
		g.stock = append(g.stock, make([]int, g.top+1))
	}
	for _, kind := range p.Box() {
		a, b := kind.Domino[0], kind.Domino[1]
		g.stock[a][b], g.stock[b][a] = kind.Count, kind.Count
		g.mates[a] |= only(b)
		g.mates[b] |= only(a)
	}
	g.around = make([][]int, len(p.Cells))
	for s, slot := range g.darkFirst {
		g.slots = append(g.slots, pips.Slot{min(slot[0], slot[1]), max(slot[0], slot[1])})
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
	g.played = withMoves(g, position)
	return g
}

// slot returns the variable of a slot.
func (g *pipsGame) slot(s int) int { return len(g.Cells) + s }

func (g *pipsGame) open(m marks, s int) bool { return m[g.slot(s)].has(joined) }
func (g *pipsGame) laid(m marks, s int) bool { return m[g.slot(s)] == only(joined) }

// across returns the other cell of a slot.
func (g *pipsGame) across(s, cell int) int { return g.slots[s][0] + g.slots[s][1] - cell }

// anyPip is the marks of a cell of which nothing is known.
func (g *pipsGame) anyPip() set { return below(g.top + 1) }

func (g *pipsGame) blank() marks {
	return slices.Concat(
		slices.Repeat(marks{g.anyPip()}, len(g.Cells)),
		slices.Repeat(marks{only(apart) | only(joined)}, len(g.slots)))
}

func (g *pipsGame) deductions() (all []deduction) {
	everything := upTo(g.slot(len(g.slots)))
	cells, slots := everything[:len(g.Cells)], everything[len(g.Cells):]
	for cell := range g.Cells {
		all = append(all, g.laidDomino(cell), g.loneCell(cell), g.cellFit(cell, everything))
	}
	for r := range g.Regions {
		all = append(all, g.ruleAlone(r), g.ruleWithHalves(r, cells))
	}
	all = append(all, g.absentPips(cells))
	for a, halves := range g.halves {
		if halves > 0 {
			all = append(all, g.pipCount(a, cells))
		}
		for b := range (g.mates[a] &^ below(a)).all() {
			all = append(all, g.dominoPlaces(a, b, everything))
		}
	}
	all = append(all, g.tiling(slots), g.total(cells))
	slices.SortStableFunc(all, func(a, b deduction) int { return a.level - b.level })
	return all
}

func (g *pipsGame) marksOf(mv puzzle.Move) (all []mark) {
	var slot pips.Slot
	for half, c := range mv.Cells {
		slot[half], _ = g.Index(c)
		pip, _ := strconv.Atoi(mv.Shows[half])
		all = append(all, mark{slot[half], only(pip)})
	}
	return append(all, mark{g.slot(slices.Index(g.slots, slot)), only(joined)})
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
		return []Exclusion{{g.Cells[variable], value}}
	}
	return nil
}
