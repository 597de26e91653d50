package magnetsfile

import (
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/magnets"
)

// A position has a sign for each cell that a player has filled, and 0 for the others.
type position struct {
	*magnets.Puzzle
	grid []byte
}

func newPosition(p *magnets.Puzzle) position { return position{p, make([]byte, len(p.Layout))} }

// ParsePosition reads an answer with moves left out, or with ? on its open cells. One end fills a whole slot.
func ParsePosition(generic puzzle.Puzzle, lines []scan.Line) ([]puzzle.Move, error) {
	pos := newPosition(generic.(*magnets.Puzzle))
	read := pos.readRows
	if len(lines) == 0 || startsMove(lines[0]) {
		read = pos.readMoves
	}
	if err := read(lines); err != nil {
		return nil, err
	}
	return pos.moves(), nil
}

func (p position) readMoves(lines []scan.Line) error {
	for _, line := range lines {
		at, poles, err := parseMove(line)
		if err != nil {
			return err
		}
		i, err := p.index(line.Number, at)
		if err != nil {
			return err
		}
		if err := p.fill(line.Number, i, poles); err != nil {
			return err
		}
	}
	return nil
}

func (p position) readRows(lines []scan.Line) error {
	if len(lines) > 1 && lines[0].Ints(2) {
		lines = lines[1:]
	}
	filled := 0
	for _, line := range lines {
		row := rowOf(line)
		switch {
		case strings.Trim(row, "+-x?") != "":
			return scan.Errorf(line.Number, "a position's row holds only + - x ?, but this is %.40q", line.Text)
		case len(row) != p.Width && len(row) != len(p.grid):
			return scan.Errorf(line.Number, "the row has %d cells, but the board is %d wide", len(row), p.Width)
		case filled+len(row) > len(p.grid):
			return scan.Errorf(line.Number, "the board has only %d rows", p.Height)
		}
		for k, sign := range row {
			if sign == '?' {
				continue
			}
			if err := p.fill(line.Number, filled+k, moveSymbols[string(sign)]); err != nil {
				return err
			}
		}
		filled += len(row)
	}
	if filled < len(p.grid) {
		return scan.Errorf(lines[len(lines)-1].Number,
			"the position ends after %d of %d rows; write ? on each open cell", filled/p.Width, p.Height)
	}
	return nil
}

func (p position) index(line int, at puzzle.Cell) (int, error) {
	if !p.Has(at) {
		return 0, scan.Errorf(line, "the move at %v lies off the board; columns and rows count from 0", at)
	}
	return at.Y*p.Width + at.X, nil
}

// fill puts the poles on cell i and its partner.
func (p position) fill(line, i int, poles string) error {
	at := p.Cell(i)
	switch {
	case p.Partner(i) == i && poles[0] != magnets.Blank:
		return scan.Errorf(line, "row %d column %d is a single cell, which stays blank", at.Y+1, at.X+1)
	case p.grid[i] != 0 && p.grid[i] != poles[0]:
		return scan.Errorf(line, "row %d column %d is %c, but its slot is filled already, with %c there",
			at.Y+1, at.X+1, poles[0], p.grid[i])
	}
	p.grid[i], p.grid[p.Partner(i)] = poles[0], poles[1]
	return nil
}

func (p position) moves() (moves []puzzle.Move) {
	for i, sign := range p.grid {
		if j := p.Partner(i); sign != 0 && j > i {
			cells := [2]puzzle.Cell{p.Cell(i), p.Cell(j)}
			moves = append(moves, puzzle.Move{Cells: cells, Shows: [2]string{string(sign), string(p.grid[j])}})
		}
	}
	return moves
}
