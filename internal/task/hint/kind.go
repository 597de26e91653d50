package hint

import (
	"fmt"
	"strconv"
	"strings"

	"pipscp/cpsat"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// A kind says what a move is in one kind of puzzle.
type kind interface {
	// literal is true in the solutions that have the move.
	literal(*model.Model, puzzle.Move) (cpsat.BoolVar, error)
	// fields returns the fields of the move's line in a position.
	fields(puzzle.Move) []any
	// words name the move, so that they can follow "play" or "take back".
	words(puzzle.Move) string
}

func kindOf(p puzzle.Puzzle) kind {
	if _, isMagnets := p.(*magnets.Puzzle); isMagnets {
		return magnetsKind{}
	}
	return pipsKind{}
}

type pipsKind struct{}

func placement(mv puzzle.Move) pips.Placement {
	a, _ := strconv.Atoi(mv.Shows[0])
	b, _ := strconv.Atoi(mv.Shows[1])
	return pips.Place(a, mv.Cells[0], b, mv.Cells[1])
}

func (pipsKind) literal(m *model.Model, mv puzzle.Move) (cpsat.BoolVar, error) {
	return m.Lays(placement(mv))
}

func (pipsKind) fields(mv puzzle.Move) []any {
	pl := placement(mv)
	return []any{pl.Domino[0], pl.Domino[1], pl.At.X, pl.At.Y, mv.Cells[1].Y - mv.Cells[0].Y}
}

func (pipsKind) words(mv puzzle.Move) string {
	d := placement(mv).Domino
	if d[0] == d[1] {
		return fmt.Sprintf("the %v on %v and %v", d, mv.Cells[0], mv.Cells[1])
	}
	return fmt.Sprintf("the %d-%d, with the %d on %v and the %d on %v",
		min(d[0], d[1]), max(d[0], d[1]), d[0], mv.Cells[0], d[1], mv.Cells[1])
}

type magnetsKind struct{}

func (magnetsKind) literal(m *model.Model, mv puzzle.Move) (cpsat.BoolVar, error) {
	return m.Shows(mv.Cells[0], int(mv.Shows[0][0]))
}

func (magnetsKind) fields(mv puzzle.Move) []any {
	return []any{mv.Cells[0].X, mv.Cells[0].Y, mv.Shows[0]}
}

func (magnetsKind) words(mv puzzle.Move) string {
	var names [2]string
	for i, c := range mv.Cells {
		names[i] = fmt.Sprintf("row %d column %d", c.Y+1, c.X+1)
	}
	if mv.Shows[0] == string(magnets.Blank) {
		return "the blanks in " + strings.Join(names[:], " and ")
	}
	return fmt.Sprintf("the magnet with %s in %s and %s in %s", mv.Shows[0], names[0], mv.Shows[1], names[1])
}
