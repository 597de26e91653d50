package pipsfile

import (
	"fmt"
	"math"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/pips"
)

// ParseAnswer reads a line "a b x y orientation" for each domino.
func ParseAnswer(_ puzzle.Puzzle, lines []scan.Line) (puzzle.Solution, error) {
	solution := pips.Solution{}
	for _, line := range lines {
		pl, err := parsePlacement(line)
		if err != nil {
			return nil, err
		}
		solution = append(solution, pl)
	}
	return solution, nil
}

func parsePlacement(line scan.Line) (pl pips.Placement, err error) {
	if !line.Ints(5) {
		return pl, scan.Errorf(line.Number, `an answer's line is "a b x y orientation", but this is %.40q`, line.Text)
	}
	var n [5]int
	for i, word := range line.Words() {
		n[i], err = scan.Int(line.Number, word, "a number", math.MinInt32, math.MaxInt32)
		if err != nil {
			return pl, err
		}
	}
	at := puzzle.Cell{X: n[2], Y: n[3]}
	if n[4] != 0 && n[4] != 1 {
		text := fmt.Sprintf("domino %d-%d has the orientation %d, which is not 0 or 1", n[0], n[1], n[4])
		return pl, puzzle.Violations{{Text: text, Cells: []puzzle.Cell{at}}}
	}
	return pips.Placement{Domino: pips.Domino{n[0], n[1]}, At: at, Vertical: n[4] == 1}, nil
}
