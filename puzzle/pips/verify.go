package pips

import (
	"fmt"
	"slices"

	"pipscp/puzzle"
)

const uncovered = -1

// Verify checks a [Solution] against the rules of the game, with no help from the
// solvers. Its error is [puzzle.Violations].
func (p *Puzzle) Verify(solution puzzle.Solution) error {
	placements, ok := solution.(Solution)
	if !ok {
		return puzzle.Violations{{Text: "this is not a solution of a Pips puzzle"}}
	}
	if len(placements) > 2*MaxDominoes { // too many to list what is wrong with each
		text := fmt.Sprintf("the answer has %d dominoes, but the puzzle has %d", len(placements), len(p.Dominoes))
		return puzzle.Violations{{Text: text}}
	}
	pips, broken := p.lay(placements)
	broken = append(broken, p.checkBox(placements)...)
	var shown []int
	for i, region := range p.Regions {
		shown = shown[:0]
		for _, cell := range region.Cells {
			shown = append(shown, pips[cell])
		}
		if !slices.Contains(shown, uncovered) && !region.holds(shown) {
			text := fmt.Sprintf("%s is broken: it says %v, and they are %v", p.regionName(i), region.Rule, shown)
			broken = append(broken, puzzle.Violation{Text: text, Cells: p.cellsAt(region.Cells)})
		}
	}
	if len(broken) > 0 {
		return broken
	}
	return nil
}

// lay returns the pips on each cell, and what is wrong with the way that they cover the board.
func (p *Puzzle) lay(placements Solution) (pips []int, broken puzzle.Violations) {
	pips = slices.Repeat([]int{uncovered}, len(p.Cells))
	for _, pl := range placements {
		for half, cell := range pl.Cells() {
			switch i, onBoard := p.Index(cell); {
			case !onBoard:
				text := fmt.Sprintf("domino %v lies off the board", pl.Domino)
				broken = append(broken, puzzle.Violation{Text: text, Cells: []puzzle.Cell{cell}})
			case pips[i] != uncovered:
				text := fmt.Sprintf("domino %v lies on another", pl.Domino)
				broken = append(broken, puzzle.Violation{Text: text, Cells: []puzzle.Cell{cell}})
			default:
				pips[i] = pl.Domino[half]
			}
		}
	}
	var bare []puzzle.Cell
	for i, pip := range pips {
		if pip == uncovered {
			bare = append(bare, p.Cells[i])
		}
	}
	if len(bare) > 0 {
		broken = append(broken, puzzle.Violation{Text: "the board is not covered", Cells: bare})
	}
	return pips, broken
}

func (p *Puzzle) checkBox(placements Solution) (broken puzzle.Violations) {
	left := make(map[Domino]int, len(p.Dominoes))
	for _, d := range p.Dominoes {
		left[d.sorted()]++
	}
	for _, pl := range placements {
		n, known := left[pl.Domino.sorted()]
		if n > 0 {
			left[pl.Domino.sorted()]--
			continue
		}
		text := "domino %v is not in the box"
		if known {
			text = "domino %v is used more often than the box holds it"
		}
		cells := pl.Cells()
		broken = append(broken, puzzle.Violation{Text: fmt.Sprintf(text, pl.Domino), Cells: cells[:]})
	}
	for _, d := range p.Dominoes {
		if left[d.sorted()] > 0 {
			left[d.sorted()]--
			broken = append(broken, puzzle.Violation{Text: fmt.Sprintf("domino %v is not placed", d)})
		}
	}
	return broken
}

func (r Rule) holds(pips []int) bool {
	sum := 0
	for _, pip := range pips {
		sum += pip
	}
	switch r.Op {
	case Equal:
		return slices.Min(pips) == slices.Max(pips)
	case Different:
		return len(slices.Compact(slices.Sorted(slices.Values(pips)))) == len(pips)
	case Less:
		return sum < r.Target
	case Greater:
		return sum > r.Target
	default:
		return sum == r.Target
	}
}
