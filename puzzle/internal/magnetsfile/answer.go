package magnetsfile

import (
	"math"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/magnets"
)

// ParseAnswer reads the answer of any format: rows with or without spaces, all on one line, or moves.
func ParseAnswer(generic puzzle.Puzzle, lines []scan.Line) (puzzle.Solution, error) {
	p := generic.(*magnets.Puzzle)
	if len(lines) > 0 && startsMove(lines[0]) {
		return parseMoves(p, lines)
	}
	if len(lines) > 0 && lines[0].Ints(2) {
		lines = lines[1:]
	}
	rows := magnets.Solution{}
	for _, line := range lines {
		row := rowOf(line)
		if strings.Trim(row, "+-x") != "" {
			return nil, scan.Errorf(line.Number, "an answer's row holds only + - x, but this is %.40q", line.Text)
		}
		rows = append(rows, row)
	}
	if len(rows) == 1 && len(rows[0]) == len(p.Layout) {
		return p.Rows(rows[0]), nil
	}
	return rows, nil
}

// rowOf returns the cells of a line, with one sign for all blanks.
func rowOf(line scan.Line) string {
	return strings.NewReplacer(".", "x", "X", "x").Replace(strings.Join(line.Words(), ""))
}

func startsMove(line scan.Line) bool {
	words := line.Words()
	return len(words) > 2 && scan.IsInt(words[0])
}

// moveSymbols has, for the symbol of a move, what the named cell and its partner then hold.
var moveSymbols = map[string]string{"+": "+-", "-": "-+", "x": "xx", "X": "xx"}

// parseMoves reads CodinGame's answer: a line "x y symbol" for each slot, which names either of its cells.
func parseMoves(p *magnets.Puzzle, lines []scan.Line) (puzzle.Solution, error) {
	grid := make([]byte, len(p.Layout))
	for _, line := range lines {
		at, poles, err := parseMove(line)
		if err != nil {
			return nil, err
		}
		if !p.Has(at) {
			return nil, puzzle.Violations{{Text: "a move lies off the board", Cells: []puzzle.Cell{at}}}
		}
		i := at.Y*p.Width + at.X
		if grid[i] != 0 {
			return nil, puzzle.Violations{{Text: "a slot is played twice", Cells: []puzzle.Cell{at}}}
		}
		grid[i], grid[p.Partner(i)] = poles[0], poles[1]
	}
	var unplayed puzzle.Violations
	for i := range grid {
		switch j := p.Partner(i); {
		case grid[i] == 0 && j == i:
			grid[i] = magnets.Blank
		case grid[i] == 0 && j > i:
			cells := []puzzle.Cell{p.Cell(i), p.Cell(j)}
			unplayed = append(unplayed, puzzle.Violation{Text: "a slot has no move (a blank one needs x)", Cells: cells})
		}
	}
	if unplayed != nil {
		return nil, unplayed
	}
	return p.Rows(string(grid)), nil
}

func parseMove(line scan.Line) (at puzzle.Cell, poles string, err error) {
	words := line.Words()
	if len(words) != 3 || moveSymbols[words[2]] == "" {
		return at, "", scan.Errorf(line.Number, `a move is "x y symbol" with one of + - x, but this is %.40q`, line.Text)
	}
	at.X, err = scan.Int(line.Number, words[0], "the column", math.MinInt32, math.MaxInt32)
	if err != nil {
		return at, "", err
	}
	at.Y, err = scan.Int(line.Number, words[1], "the row", math.MinInt32, math.MaxInt32)
	return at, moveSymbols[words[2]], err
}
