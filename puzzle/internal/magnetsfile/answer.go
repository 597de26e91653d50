package magnetsfile

import (
	"encoding/json"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/magnets"
)

// ParseAnswer reads the answer of any format: rows with or without spaces, or all on one line.
func ParseAnswer(generic puzzle.Puzzle, lines []scan.Line) (puzzle.Solution, error) {
	p := generic.(*magnets.Puzzle)
	if len(lines) > 0 && lines[0].Ints(2) {
		lines = lines[1:]
	}
	rows := magnets.Solution{}
	for _, line := range lines {
		row := strings.NewReplacer(".", "x", "X", "x").Replace(strings.Join(line.Words(), ""))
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

// UnmarshalSolution reads the solution of a result record.
func UnmarshalSolution(data []byte) (puzzle.Solution, error) {
	var solution magnets.Solution
	err := json.Unmarshal(data, &solution)
	return solution, err
}
