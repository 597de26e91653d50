package pipsfile

import (
	"slices"
	"strconv"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/pips"
)

// ParsePosition reads an answer with lines left out. The dominoes must be from the box, and lie side by side on the
// board, but they may break any rule.
func ParsePosition(generic puzzle.Puzzle, lines []scan.Line) (moves []puzzle.Move, _ error) {
	p := generic.(*pips.Puzzle)
	spare := slices.Clone(p.Dominoes)
	coveredAt := map[puzzle.Cell]int{}
	for _, line := range lines {
		pl, err := parsePlacement(line)
		if _, broken := err.(puzzle.Violations); broken { //nolint:errorlint // it comes bare
			err = scan.Errorf(line.Number, "%v", err)
		}
		if err != nil {
			return nil, err
		}
		for _, cell := range pl.Cells() {
			if _, onBoard := p.Index(cell); !onBoard {
				return nil, scan.Errorf(line.Number, "domino %v would cover %v, which is off the board", pl.Domino, cell)
			}
			if earlier, covered := coveredAt[cell]; covered {
				return nil, scan.Errorf(line.Number, "domino %v would cover %v, which line %d covers", pl.Domino, cell, earlier)
			}
			coveredAt[cell] = line.Number
		}
		a, b := pl.Domino[0], pl.Domino[1]
		isIt := func(d pips.Domino) bool { return d == pips.Domino{a, b} || d == pips.Domino{b, a} }
		switch i := slices.IndexFunc(spare, isIt); {
		case i >= 0:
			spare = slices.Delete(spare, i, i+1)
		case slices.ContainsFunc(p.Dominoes, isIt):
			return nil, scan.Errorf(line.Number, "domino %v is used more often than the box holds it", pl.Domino)
		default:
			return nil, scan.Errorf(line.Number, "domino %v is not in the box", pl.Domino)
		}
		moves = append(moves, puzzle.Move{Cells: pl.Cells(), Shows: [2]string{strconv.Itoa(a), strconv.Itoa(b)}})
	}
	return moves, nil
}
