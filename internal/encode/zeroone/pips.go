package zeroone

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

// PipsParts indexes the model of Pips. A rank is an index into Pips.
type PipsParts struct {
	Puzzle     *pips.Puzzle
	Pips       []int   // those in the box, ascending
	Shows      [][]Var // by cell and rank
	Placements map[Var]pips.Placement

	Faces   [][]ID // by cell and rank: its placements - shows = 0
	Ladders [][]ID // by cell and rank: shows - reaches + reaches the next = 0
	Kinds   []ID   // by entry of the puzzle's Box: its placements = its count
	Slots   [][]ID // by cell, for each slot on it: its placements - covered = 0
	Rules   [][]ID // by region, as addRule returns them

	reaches [][]Var  // by cell and rank above 0
	places  []string // by cell: its part of a name

	variables map[pips.Placement]Var // Placements the other way round, once needed
}

func (m *Model) buildPips(ctx context.Context, p *pips.Puzzle, memoryLimit int64) error {
	parts := &PipsParts{Puzzle: p, Rules: make([][]ID, len(p.Regions))}
	for pip, count := range p.Halves() {
		if count > 0 {
			parts.Pips = append(parts.Pips, pip)
		}
	}
	variables := 2*len(p.Box())*len(p.Slots()) + 2*len(p.Cells)*len(parts.Pips)
	if err := checkSize(variables, memoryLimit); err != nil {
		return err
	}
	m.Parts = parts
	m.legend = []string{
		"x and y count columns and rows from 0, from the first that hold a cell",
		"lay_A_B_right_xX_yY: a domino has A on that cell and B to its right (or down)",
		"domino_right_xX_yY: some domino lies there",
		"shows_A_xX_yY: the cell shows A; reaches_A_xX_yY: it shows A or more",
	}
	parts.nameCells()
	onFace, ofKind := parts.addPlacements(ctx, m)
	for cell := range p.Cells {
		if err := ctx.Err(); err != nil {
			return err
		}
		parts.addCell(m, cell, onFace[cell])
	}
	for kind, stock := range p.Box() {
		m.comment = fmt.Sprintf("the box holds %d of domino %v", stock.Count, stock.Domino)
		parts.Kinds = append(parts.Kinds, m.exactly(stock.Count, ofKind[kind]...))
	}
	order := make([]int, len(p.Regions))
	rules := p.Rules()
	for r := range order {
		order[r] = r
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p.Regions[a].Cells[0], p.Regions[b].Cells[0]) })
	for _, r := range order {
		m.comment = rules[r].Name + ": " + rules[r].Text
		parts.Rules[r] = parts.addRule(m, p.Regions[r])
	}
	return nil
}

func (parts *PipsParts) nameCells() {
	cells := parts.Puzzle.Cells
	left := pips.MaxSide
	for _, c := range cells {
		left = min(left, c.X)
	}
	for _, c := range cells {
		parts.places = append(parts.places, fmt.Sprintf("_x%d_y%d", c.X-left, c.Y-cells[0].Y))
	}
}

// addPlacements makes a variable for each way to lay each kind of domino.
// It returns them by the cell and pip that they show, and by their kind. It stops short if ctx ends.
func (parts *PipsParts) addPlacements(ctx context.Context, m *Model) (onFace [][][]Term, ofKind [][]Term) {
	p := parts.Puzzle
	box := parts.Puzzle.Box()
	onFace = make([][][]Term, len(p.Cells))
	ofKind = make([][]Term, len(box))
	parts.Slots = make([][]ID, len(p.Cells))
	parts.Placements = make(map[Var]pips.Placement, 2*len(box)*len(p.Slots()))
	m.comment = "a place holds one domino at most"
	for cell := range onFace {
		onFace[cell] = make([][]Term, len(parts.Pips))
	}
	for first, at := range p.Cells {
		for i, direction := range []string{"_right", "_down"} {
			pl := pips.Placement{At: at, Vertical: i == 1}
			second, onBoard := p.Index(pl.Cells()[1])
			if !onBoard || ctx.Err() != nil {
				continue
			}
			var inSlot []Term
			for kind, stock := range box {
				d := stock.Domino
				for _, turned := range slices.Compact([]pips.Domino{d, {d[1], d[0]}}) {
					pl.Domino = turned
					domino := strconv.Itoa(pl.Domino[0]) + "_" + strconv.Itoa(pl.Domino[1])
					x := term(1, m.newVar("lay_"+domino+direction+parts.places[first]))
					parts.Placements[x.Variable] = pl
					ofKind[kind] = append(ofKind[kind], x)
					inSlot = append(inSlot, x)
					for half, cell := range []int{first, second} {
						rank, _ := slices.BinarySearch(parts.Pips, pl.Domino[half])
						onFace[cell][rank] = append(onFace[cell][rank], x)
					}
				}
			}
			id := m.exactly(0, append(inSlot, term(-1, m.newVar("domino"+direction+parts.places[first])))...)
			parts.Slots[first] = append(parts.Slots[first], id)
			parts.Slots[second] = append(parts.Slots[second], id)
		}
	}
	return onFace, ofKind
}

// addCell has a cell show one pip, by one placement. The ladder's equations add up to
// "it shows exactly one pip", since every cell reaches the lowest and none passes the highest.
func (parts *PipsParts) addCell(m *Model, cell int, onFace [][]Term) {
	n := len(parts.Pips)
	shows := make([]Var, n)
	reaches := make([]Var, n)
	faces := make([]ID, n)
	ladder := make([]ID, n)
	for rank, pip := range parts.Pips {
		shows[rank] = m.newVar("shows_" + strconv.Itoa(pip) + parts.places[cell])
		if rank > 0 {
			reaches[rank] = m.newVar("reaches_" + strconv.Itoa(pip) + parts.places[cell])
		}
		if rank > 1 {
			m.Below[reaches[rank]] = reaches[rank-1]
		}
	}
	m.comment = "cell " + parts.places[cell][1:] + " shows what is laid on it"
	for rank := range n {
		faces[rank] = m.exactly(0, append(onFace[rank], term(-1, shows[rank]))...)
	}
	m.comment = "and that is exactly one pip"
	if n == 0 {
		m.atLeast(1) // the box is empty
	}
	for rank := range n {
		terms := []Term{term(1, shows[rank])}
		bound := 1
		if rank > 0 {
			terms = append(terms, term(-1, reaches[rank]))
			bound = 0
		}
		if rank+1 < n {
			terms = append(terms, term(1, reaches[rank+1]))
		}
		ladder[rank] = m.exactly(bound, terms...)
	}
	parts.Shows = append(parts.Shows, shows)
	parts.reaches = append(parts.reaches, reaches)
	parts.Faces = append(parts.Faces, faces)
	parts.Ladders = append(parts.Ladders, ladder)
}

// addRule returns the constraints of a region's rule. A rule with a target has one, and "all different" has one for
// each rank. "All equal" has one for each rank of each cell after the first.
func (parts *PipsParts) addRule(m *Model, r pips.Region) (ids []ID) {
	switch r.Op {
	case pips.Equal:
		for _, cell := range r.Cells[1:] {
			for rank, first := range parts.Shows[r.Cells[0]] {
				ids = append(ids, m.exactly(0, term(1, parts.Shows[cell][rank]), term(-1, first)))
			}
		}
	case pips.Different:
		for rank := range parts.Pips {
			var shown []Term
			for _, cell := range r.Cells {
				shown = append(shown, term(1, parts.Shows[cell][rank]))
			}
			ids = append(ids, m.atMost(1, shown...))
		}
	default:
		ids = append(ids, parts.addSumRule(m, r))
	}
	return ids
}

// addSumRule counts a cell's pips as the lowest pip of the box, plus each step up that the cell reaches.
func (parts *PipsParts) addSumRule(m *Model, r pips.Region) ID {
	var steps []Term
	target := r.Target
	for _, cell := range r.Cells {
		for rank, pip := range parts.Pips {
			if rank == 0 {
				target -= pip
			} else {
				steps = append(steps, term(int64(pip-parts.Pips[rank-1]), parts.reaches[cell][rank]))
			}
		}
	}
	switch r.Op {
	case pips.Less:
		return m.atMost(target-1, steps...)
	case pips.Greater:
		return m.atLeast(target+1, steps...)
	default:
		return m.exactly(target, steps...)
	}
}

// Solution reads the placements from the values of the variables.
func (parts *PipsParts) Solution(values []bool) puzzle.Solution {
	var solution pips.Solution
	for v, pl := range parts.Placements {
		if values[v] {
			solution = append(solution, pl)
		}
	}
	return solution.Sorted()
}
