package pips

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pipscp/puzzle"
)

// A Placement is a domino on the board. Its first half lies on At; its second lies to
// the right of that, or below if Vertical.
type Placement struct {
	Domino   Domino
	At       puzzle.Cell
	Vertical bool
}

// Place returns the placement that puts pip a on cell c and pip b on its neighbour d.
func Place(a int, c puzzle.Cell, b int, d puzzle.Cell) Placement {
	if c.Compare(d) > 0 {
		return Place(b, d, a, c)
	}
	return Placement{Domino{a, b}, c, c.X == d.X}
}

// Cells returns the cells under the first and the second half.
func (pl Placement) Cells() [2]puzzle.Cell {
	if pl.Vertical {
		return [2]puzzle.Cell{pl.At, {X: pl.At.X, Y: pl.At.Y + 1}}
	}
	return [2]puzzle.Cell{pl.At, {X: pl.At.X + 1, Y: pl.At.Y}}
}

// appendTo writes a, b, x, y and the orientation.
func (pl Placement) appendTo(out []byte, separator byte) []byte {
	for _, n := range [...]int{pl.Domino[0], pl.Domino[1], pl.At.X, pl.At.Y} {
		out = append(strconv.AppendInt(out, int64(n), 10), separator)
	}
	if pl.Vertical {
		return append(out, '1')
	}
	return append(out, '0')
}

// MarshalJSON writes [a, b, x, y, orientation].
func (pl Placement) MarshalJSON() ([]byte, error) {
	return append(pl.appendTo(append(make([]byte, 0, 16), '['), ','), ']'), nil
}

// UnmarshalJSON reads [a, b, x, y, orientation].
func (pl *Placement) UnmarshalJSON(data []byte) error {
	var n []int
	if err := json.Unmarshal(data, &n); err != nil || len(n) != 5 || n[4] != 0 && n[4] != 1 {
		return fmt.Errorf("%.40q is not [a, b, x, y, orientation] with orientation 0 or 1", data)
	}
	*pl = Placement{Domino{n[0], n[1]}, puzzle.Cell{X: n[2], Y: n[3]}, n[4] == 1}
	return nil
}

// A Solution places each domino.
type Solution []Placement

// String returns a line "a b x y orientation" for each domino, as CodinGame wants it.
func (s Solution) String() string {
	var out []byte
	for _, pl := range s {
		out = append(pl.appendTo(out, ' '), '\n')
	}
	return strings.TrimSuffix(string(out), "\n")
}

// Sorted puts s in reading order and returns it, so that equal solutions look equal.
func (s Solution) Sorted() Solution {
	slices.SortFunc(s, func(a, b Placement) int { return a.At.Compare(b.At) })
	return s
}
