// Package draw draws puzzles and their solutions, in the terminal and as SVG.
package draw

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"pipscp/internal/sys/display"
	"pipscp/puzzle"
)

// A Picture is a puzzle to draw.
type Picture struct {
	Title    string
	Puzzle   puzzle.Puzzle
	Solution puzzle.Solution  // nil for the bare board
	Marked   []int            // the rules to point out, as indices into the puzzle's Rules
	Pointed  []puzzle.Cell    // the cells to point out
	Used     []puzzle.Cell    // the cells to point out less strongly
	Axes     bool             // whether rows and columns are numbered along the edges
	Legend   bool             // whether to say what the marks of a step mean
	Notes    []string         // paragraphs between the title and the board
	Depth    int              // how far all of it is indented
	Laid     [][2]puzzle.Cell // the places where a domino is known to lie
	// Pencil has the values that some cells may still show.
	Pencil map[puzzle.Cell][]string
}

// Differences returns the cells that show something else in two solutions, or lie under another domino.
func Differences(p puzzle.Puzzle, a, b puzzle.Solution) (cells []puzzle.Cell) {
	one, other := newScene(Picture{Puzzle: p, Solution: a}), newScene(Picture{Puzzle: p, Solution: b})
	for _, face := range one.Faces {
		same := face.Text == other.faces[face.Cell].Text
		for _, near := range face.Neighbours() {
			same = same && one.wall(face.Cell, near) == other.wall(face.Cell, near)
		}
		if !same {
			cells = append(cells, face.Cell)
		}
	}
	return cells
}

// palette is pale enough for black text. Labels and outlines carry all that the colours do.
var palette = []string{
	"#f6b8b0", "#b5d5f0", "#f9e3a1", "#bfe3c0", "#d9c6ec", "#fbd0a5", "#a9e2df", "#f3c4de", "#dcdfa6",
}

const (
	plainFill = "#efede8"
	markInk   = "#c1121f"
	usedInk   = "#1d4ed8"
	axisInk   = "#7b808a"
)

// A scene is a picture that is ready to be drawn, in the terminal or as SVG.
type scene struct {
	Picture
	puzzle.Diagram
	rules  []puzzle.Rule
	faces  map[puzzle.Cell]puzzle.Face
	fills  map[int]string // by shade
	margin int            // 1 if labels stand round the board
	taken  []bool         // by spare domino: whether it is known to be on the board
}

func newScene(picture Picture) *scene {
	s := &scene{
		Picture: picture, Diagram: picture.Puzzle.Diagram(picture.Solution), rules: picture.Puzzle.Rules(),
		faces: map[puzzle.Cell]puzzle.Face{}, fills: map[int]string{0: plainFill},
	}
	for i, face := range s.Faces {
		if left := s.Pencil[face.Cell]; len(left) == 1 && face.Text == "" {
			s.Faces[i].Text = left[0]
		}
		if face.Piece == 0 {
			covers := func(cells [2]puzzle.Cell) bool { return slices.Contains(cells[:], face.Cell) }
			s.Faces[i].Piece = 1 + slices.IndexFunc(s.Laid, covers)
		}
		s.faces[face.Cell] = s.Faces[i]
	}
	if len(s.Corners) > 0 {
		s.margin = 1
	}
	s.chooseFills()
	s.takeDominoes()
	return s
}

// takeDominoes takes a domino from the box for each laid one whose pencil marks fit only one kind.
func (s *scene) takeDominoes() {
	s.taken = make([]bool, len(s.Spare))
	may := func(c puzzle.Cell, pip int) bool {
		left, marked := s.Pencil[c]
		return !marked || slices.Contains(left, strconv.Itoa(pip))
	}
	for _, cells := range s.Laid {
		kinds, free := map[[2]int]bool{}, -1
		for i, d := range s.Spare {
			if may(cells[0], d[0]) && may(cells[1], d[1]) || may(cells[0], d[1]) && may(cells[1], d[0]) {
				kinds[[2]int{min(d[0], d[1]), max(d[0], d[1])}] = true
				if !s.taken[i] {
					free = i
				}
			}
		}
		if len(kinds) == 1 && free >= 0 {
			s.taken[free] = true
		}
	}
}

// WithMoves returns the picture with more moves made on its board.
func (p Picture) WithMoves(moves ...puzzle.Move) Picture {
	pencil := map[puzzle.Cell][]string{}
	maps.Copy(pencil, p.Pencil)
	p.Pencil, p.Laid = pencil, slices.Clone(p.Laid)
	for _, mv := range moves {
		p.Laid = append(p.Laid, mv.Cells)
		for half, cell := range mv.Cells {
			p.Pencil[cell] = []string{mv.Shows[half]}
		}
	}
	return p
}

func (s *scene) inside(c puzzle.Cell) bool {
	return c.X >= 0 && c.Y >= 0 && c.X < s.Width && c.Y < s.Height
}

func (s *scene) marked(rule int) bool { return slices.Contains(s.Marked, rule) }

// tag returns the short name of a region on the board: C for "region C", and #8 for "rule 8", since a bare number would
// pass for pips.
func tag(rule puzzle.Rule) string {
	name := strings.TrimPrefix(strings.TrimPrefix(rule.Name, "region "), "rule ")
	if strings.Trim(name, "-0123456789") == "" {
		return "#" + name
	}
	return display.Printable(name)
}

// axes names a column and a row as sentences do: by x and y from 0, or by number from 1.
func (s *scene) axes(c puzzle.Cell) (column, row string) {
	if s.First == 0 {
		return fmt.Sprint("x=", c.X), fmt.Sprint("y=", c.Y)
	}
	return fmt.Sprint("c", c.X+s.First), fmt.Sprint("r", c.Y+s.First)
}

const pencilLegend = "A cell lists the values that no step has ruled out yet; it is empty while that is all of them."

// pencilled returns the pencil marks of a cell whose value is open: a "?" if no value is left.
func (s *scene) pencilled(c puzzle.Cell) []string {
	left, has := s.Pencil[c]
	switch {
	case !has || s.faces[c].Text != "":
		return nil
	case len(left) == 0:
		return []string{"?"}
	}
	return left
}

// wall reports whether a line parts a cell from its neighbour.
func (s *scene) wall(cell, neighbour puzzle.Cell) bool {
	a, hasA := s.faces[cell]
	b, hasB := s.faces[neighbour]
	return hasA != hasB || hasA && (a.Piece != b.Piece || a.Piece == 0)
}

// chooseFills gives each shade the next colour of the palette, and skips the colours of its neighbours where it can.
func (s *scene) chooseFills() {
	touching, last := map[int][]int{}, 0
	for _, face := range s.Faces {
		last = max(last, face.Shade)
		for _, near := range face.Neighbours() {
			touching[face.Shade] = append(touching[face.Shade], s.faces[near].Shade)
		}
	}
	for shade := 1; shade <= last; shade++ {
		for step := range palette {
			fill := palette[(shade-1+step)%len(palette)]
			taken := slices.ContainsFunc(touching[shade], func(other int) bool { return s.fills[other] == fill })
			if !taken || step == len(palette)-1 {
				s.fills[shade] = fill
				break
			}
		}
	}
}
