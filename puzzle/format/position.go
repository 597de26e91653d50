package format

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
)

// Position returns the moves that a saved game brings along. Other formats have none.
func (e Entry) Position() ([]puzzle.Move, error) { return e.moves, e.movesErr }

// ReadPosition reads the moves that a player has made so far: an answer to p with moves left out or, for Magnets,
// with ? on the open cells. They fit the board, but may break its rules. Errors start with the name and the line.
func ReadPosition(r io.Reader, name string, p puzzle.Puzzle) ([]puzzle.Move, error) {
	answers, err := ReadAnswers(r, name)
	if err != nil {
		return nil, err
	}
	lines := slices.Concat(answers.blocks...)
	if isJSON(lines) {
		lines, err = linesOfJSON(lines)
		if err != nil {
			return nil, inFile(name, err)
		}
	}
	moves, err := kinds[p.Kind()].parsePosition(p, lines)
	return moves, inFile(name, err)
}

// linesOfJSON gives each move or row of a JSON list as the line of text that says the same.
func linesOfJSON(lines []scan.Line) (plain []scan.Line, _ error) {
	text, err := solutionJSON(lines)
	if err != nil {
		return nil, err
	}
	var items []any
	if err := json.Unmarshal(text, &items); err != nil {
		return nil, scan.Errorf(lines[0].Number, "this is no JSON list of moves: %v", err)
	}
	for _, item := range items {
		plain = append(plain, scan.Line{Number: lines[0].Number, Text: strings.Trim(fmt.Sprint(item), "[]")})
	}
	return plain, nil
}
