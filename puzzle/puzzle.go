// Package puzzle says what every kind of puzzle and solution offers, so that solving,
// batches, explaining and drawing are written once. The kinds are in the packages
// pips and magnets; the package format reads them from files.
package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"pipscp/puzzle/implied"
)

// A Puzzle is one Pips or Magnets puzzle. Apart from Validate, its methods need a valid
// puzzle. Only the packages of this module implement it, and it may gain methods.
type Puzzle interface {
	// Kind is "pips" or "magnets".
	Kind() string
	// ID is a hash of the content, the same in every file format.
	ID() string
	// Size is the number of dominoes or slots.
	Size() int
	// Validate says why the puzzle is malformed or past the limits. A puzzle
	// without a solution is valid.
	Validate() error
	// Verify checks a solution against the rules alone. Its error is [Violations].
	Verify(Solution) error
	// Rules lists what a solution must obey, beyond covering the board.
	Rules() []Rule
	// Keep returns the puzzle with only those rules, given as ascending indices into Rules.
	Keep(rules []int) Puzzle
	// Edits lists the single changes that could mend a slip.
	Edits() []Edit
	// Edit returns the puzzle with some of its Edits made, no two of them to one rule or part,
	// and says each in words.
	Edit(...Edit) (Puzzle, []string)
	// Tightenings lists the single changes that keep a verified solution and could rule out others, the
	// mildest first. Only their values depend on the solution.
	Tightenings(Solution) []Tightening
	// Tighten returns the puzzle with some of a solution's Tightenings made, and says the changes in words.
	// More tightenings never give more solutions.
	Tighten(Solution, ...Tightening) (Puzzle, []string)
	// Obstacle gives, in words, a reason of simple counting why there is no solution.
	// It is empty when there is no such reason, which does not mean there is a solution.
	Obstacle() string
	// ObstacleWithout is Obstacle without the arguments that belong to those families.
	ObstacleWithout(implied.Families) string
	// Diagram describes the board with a verified solution on it, or bare for nil.
	Diagram(Solution) Diagram
}

// Validate returns an error for nil, and for a puzzle that is malformed or past the limits.
func Validate(p Puzzle) error {
	if p == nil {
		return errors.New("there is no puzzle")
	}
	if err := p.Validate(); err != nil {
		return fmt.Errorf("invalid puzzle: %w", err)
	}
	return nil
}

// A Solution is a pips.Solution or a magnets.Solution. It marshals to JSON as in the
// result record, and String gives it as lines of text.
type Solution interface {
	fmt.Stringer
}

// SolutionKey returns a text that is the same for equal placements or, by grids, for all that show the same
// on every cell. The dominoes of a solution must be in reading order, as the engines give them.
func SolutionKey(p Puzzle, solution Solution, byGrids bool) string {
	if !byGrids {
		return solution.String()
	}
	var grid strings.Builder
	for _, face := range p.Diagram(solution).Faces {
		grid.WriteString(face.Text + " ")
	}
	return grid.String()
}

// A Move lays one domino, or fills one slot. Its cells are in reading order.
type Move struct {
	Cells [2]Cell
	Shows [2]string // as the Text of a [Face]
}

// Moves returns those that make up a verified solution.
func Moves(p Puzzle, solution Solution) (moves []Move) {
	firstHalf := map[int]Face{}
	for _, face := range p.Diagram(solution).Faces {
		if first, seen := firstHalf[face.Piece]; seen {
			moves = append(moves, Move{[2]Cell{first.Cell, face.Cell}, [2]string{first.Text, face.Text}})
		}
		firstHalf[face.Piece] = face
	}
	return moves
}

// A Cell is a place on the board: column X and row Y, from 0 at the top left.
type Cell struct{ X, Y int }

func (c Cell) String() string { return fmt.Sprintf("(%d,%d)", c.X, c.Y) }

// Compare puts cells in reading order.
func (c Cell) Compare(d Cell) int {
	if c.Y != d.Y {
		return cmp.Compare(c.Y, d.Y)
	}
	return cmp.Compare(c.X, d.X)
}

// Neighbours returns the four places that share a side with c, in reading order.
func (c Cell) Neighbours() [4]Cell {
	return [4]Cell{{c.X, c.Y - 1}, {c.X - 1, c.Y}, {c.X + 1, c.Y}, {c.X, c.Y + 1}}
}

// Dark reports whether c is dark when the board is coloured as a chessboard.
func (c Cell) Dark() bool { return (c.X+c.Y)%2 == 0 }

// A Rule is a region of Pips, or a clue or given cell of Magnets.
type Rule struct {
	Name  string // as the file calls it, such as "rule 3"
	Text  string // what it demands, such as "the pips add up to 8"
	Label string // its mark on a drawing, such as "=8"; none for a given cell
	At    Cell   // where that mark stands, on the board or one step outside it
	Cells []Cell
}

// An Edit changes or drops one rule, or changes one part of the puzzle that is no rule.
type Edit struct {
	Rule     int // an index into Rules, or NoRule
	Part     int // with NoRule: which part
	To       int // the new value
	Drop     bool
	Distance int // from the old value to the new
}

// NoRule marks an [Edit] of something else than a rule, such as half a domino.
const NoRule = -1

// A Tightening has the rules state one more fact about a solution, such as a cell's pips or a missing clue.
// It rules out every solution in which its Value is another.
type Tightening struct {
	Part       int // which fact
	Value      int
	Cell       *Cell // the cell that it fixes, or nil if it is about a sum or a count
	LastResort bool  // few file formats can hold it
}

// A Diagram is what there is to draw of a puzzle, apart from its rules.
type Diagram struct {
	Width, Height int
	Faces         []Face   // in reading order
	Corners       []string // signs for the clues at the top left and the bottom right, if any
	Spare         [][2]int // dominoes that are not on the board
	First         int      // the number that words give the first row and column: 0 or 1
}

// A Face is one cell of a [Diagram].
type Face struct {
	Cell
	Text  string // the pips or the pole, if known
	Piece int    // shared by the two halves of a domino or slot; 0 for none
	Shade int    // shared by cells of one colour; 0 for none
}

// A Violation is one way in which a solution breaks the rules.
type Violation struct {
	Text  string
	Cells []Cell
}

func (v Violation) String() string {
	if len(v.Cells) == 0 {
		return v.Text
	}
	return fmt.Sprintf("%s, at %s", v.Text, strings.Trim(fmt.Sprint(v.Cells), "[]"))
}

// Violations is the error of [Puzzle.Verify]: all that is wrong, a line for each.
type Violations []Violation

func (vs Violations) Error() string {
	lines := make([]string, len(vs))
	for i, v := range vs {
		lines[i] = v.String()
	}
	return strings.Join(lines, "\n")
}
