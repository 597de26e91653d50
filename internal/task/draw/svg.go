package draw

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"pipscp/internal/sys/display"
	"pipscp/puzzle"
)

const (
	unit     = 48.0 // the side of a cell
	padding  = 16.0
	axisRoom = 36.0
	ink      = "#22252a"
)

type svg struct {
	*scene
	strings.Builder
}

// SVG draws the pictures, one below another, as one document.
func SVG(pictures ...Picture) string {
	var body strings.Builder
	var width, height float64
	for _, picture := range pictures {
		s := &svg{scene: newScene(picture)}
		w, h := s.draw()
		left := padding * float64(1+2*picture.Depth)
		fmt.Fprintf(&body, "<g transform=\"translate(%g %g)\">\n%s</g>\n", left, height+padding, s.String())
		width, height = max(width, left+w+padding), height+h+2*padding
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" role="img" `+
		`width="%g" height="%g" viewBox="0 0 %[1]g %[2]g" `+
		`font-family="Helvetica, Arial, sans-serif" text-anchor="middle">`+"\n"+
		`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n%s</svg>\n",
		width, height, body.String())
}

func (s *svg) printf(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

func (s *svg) text(x, y, size float64, colour, text string) {
	s.printf(`<text x="%g" y="%.1f" font-size="%g" font-weight="bold" fill="%s">%s</text>`,
		x, y+size*0.36, size, colour, html.EscapeString(display.Printable(text)))
}

func centre(c puzzle.Cell) (x, y float64) {
	return (float64(c.X) + 0.5) * unit, (float64(c.Y) + 0.5) * unit
}

// draw draws the scene, and returns its size.
func (s *svg) draw() (width, height float64) {
	width, height = s.drawWords()
	margin, left := float64(s.margin)*unit*0.8, 0.0
	if s.Axes {
		left, height = axisRoom, height+axisRoom/2
	}
	s.printf(`<g transform="translate(%g %g)">`, left+margin, height+margin)
	if s.Axes {
		s.drawAxes(margin)
	}
	s.drawShades()
	s.drawPieces()
	s.drawEmphasis()
	for i, rule := range s.rules {
		s.drawRule(i, rule)
	}
	for i, sign := range s.Corners {
		x, y := centre(puzzle.Cell{X: i*(s.Width+1) - 1, Y: i*(s.Height+1) - 1})
		s.drawValue(x, y, sign, 1)
	}
	s.printf(`</g>`)
	boardWidth := left + float64(s.Width)*unit + 2*margin
	height += float64(s.Height)*unit + 2*margin
	spareWidth, spareHeight := s.drawSpare(height, boardWidth)
	return max(width, boardWidth, spareWidth), height + spareHeight
}

// drawWords draws the title and the notes, and returns their size.
func (s *svg) drawWords() (width, height float64) {
	const columns, letter, leading = 100, 7.5, 18
	var lines []string
	if s.Title != "" {
		lines = wrap(s.Title, columns)
	}
	if s.Legend {
		lines = append(lines,
			"A step rests on the rules in red and the cells in blue dashes, and changes the cells in a red frame.",
			pencilLegend, "")
	}
	for _, note := range s.Notes {
		lines = append(lines, wrap(note, columns)...)
	}
	for _, line := range lines {
		s.printf(`<text y="%g" font-size="13" text-anchor="start" fill="%s">%s</text>`,
			height+8, ink, html.EscapeString(line))
		width, height = max(width, letter*float64(utf8.RuneCountInString(line))), height+leading
	}
	if len(lines) > 0 {
		height += 8
	}
	return width, height
}

// wrap breaks text at spaces, since SVG does not.
func wrap(text string, columns int) (lines []string) {
	for _, word := range strings.Split(display.Printable(text), " ") {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < columns {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func (s *svg) drawAxes(margin float64) {
	for i := range max(s.Width, s.Height) {
		column, row := s.axes(puzzle.Cell{X: i, Y: i})
		x, y := centre(puzzle.Cell{X: i, Y: i})
		if i < s.Width {
			s.text(x, -margin-axisRoom/2, 11, axisInk, column)
		}
		if i < s.Height {
			s.text(-margin-axisRoom/2, y, 11, axisInk, row)
		}
	}
}

// drawEmphasis outlines the marked regions, and frames each cell that is pointed out or, with dashes, used.
func (s *svg) drawEmphasis() {
	for i, rule := range s.rules {
		if s.marked(i) && s.inside(rule.At) {
			s.outline(rule.Cells, markInk, 4)
		}
	}
	for _, face := range s.Faces {
		var look string
		switch {
		case slices.Contains(s.Pointed, face.Cell):
			look = `stroke="` + markInk + `" stroke-width="2"`
		case slices.Contains(s.Used, face.Cell):
			look = `stroke="` + usedInk + `" stroke-width="2" stroke-dasharray="4 3"`
		default:
			continue
		}
		x, y := centre(face.Cell)
		s.printf(`<rect x="%g" y="%g" width="34" height="34" rx="4" fill="none" %s/>`, x-17, y-17, look)
	}
}

// drawPencil writes the marks in rows, as small as it takes for all to fit the cell.
func (s *svg) drawPencil(x, y float64, marks []string) {
	perRow := max(min(3, len(marks)), int(math.Ceil(math.Sqrt(float64(len(marks))))))
	rows, size := (len(marks)+perRow-1)/perRow, min(15, 32/float64(perRow))
	if len(marks[len(marks)-1]) > 1 {
		size *= 0.7
	}
	y -= size * float64(rows-1) / 2
	for row := range slices.Chunk(marks, perRow) {
		s.text(x, y, size, ink, strings.Join(row, " "))
		y += size
	}
}

func (s *svg) drawShades() {
	for _, face := range s.Faces {
		x, y := centre(face.Cell)
		s.printf(`<rect x="%g" y="%g" width="%g" height="%[3]g" fill="%s" stroke="#fff"/>`,
			x-unit/2, y-unit/2, unit, s.fills[face.Shade])
	}
	for _, rule := range s.rules {
		if rule.Label != "" && s.inside(rule.At) {
			s.outline(rule.Cells, "#7b808a", 1.5)
		}
	}
}

func (s *svg) outline(cells []puzzle.Cell, colour string, thickness float64) {
	member := map[puzzle.Cell]bool{}
	for _, c := range cells {
		member[c] = true
	}
	var path strings.Builder
	for _, c := range cells {
		for side, near := range c.Neighbours() {
			if !member[near] {
				x, y := float64(max(c.X, near.X))*unit, float64(max(c.Y, near.Y))*unit
				fmt.Fprintf(&path, "M%g %g%c%g", x, y, "hvvh"[side], unit)
			}
		}
	}
	s.printf(`<path d="%s" fill="none" stroke="%s" stroke-width="%g" stroke-linecap="round"/>`,
		path.String(), colour, thickness)
}

func (s *svg) drawPieces() {
	first := map[int]puzzle.Cell{}
	for _, face := range s.Faces {
		if other, seen := first[face.Piece]; seen && face.Piece != 0 {
			x, y := centre(other)
			s.drawTile(x, y, other.X == face.X, 1)
		}
		first[face.Piece] = face.Cell
	}
	for _, face := range s.Faces {
		x, y := centre(face.Cell)
		if marks := s.pencilled(face.Cell); marks != nil {
			s.drawPencil(x, y, marks)
		} else if s.Pencil != nil && face.Text == "0" {
			s.text(x, y, 20, ink, "0") // no dots would pass for a cell that is still open
		} else {
			s.drawValue(x, y, face.Text, 1)
		}
	}
}

// drawTile draws a domino whose first half is centred on x, y.
func (s *svg) drawTile(x, y float64, vertical bool, scale float64) {
	half, step := (unit/2-4)*scale, unit*scale
	width, height := 2*half+step, 2*half
	divider := fmt.Sprintf("M%g %gv%g", x+step/2, y-half/2, half)
	if vertical {
		width, height, divider = height, width, fmt.Sprintf("M%g %gh%g", x-half/2, y+step/2, half)
	}
	s.printf(`<rect x="%g" y="%g" width="%g" height="%g" rx="%g" `+
		`fill="#fff" fill-opacity=".4" stroke="%s" stroke-width="1.6"/>`,
		x-half, y-half, width, height, 7*scale, ink)
	s.printf(`<path d="%s" stroke="%s" stroke-opacity=".35"/>`, divider, ink)
}

// dots gives the places of each number's pips on a 3x3 grid.
var dots = []string{"", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"}

// signs are drawn as strokes, which look the same in every font.
var signs = map[string]string{"+": "m-9 0h18m-9-9v18", "-": "m-9 0h18", "x": "m-4-4l8 8m0-8l-8 8"}

func (s *svg) drawValue(x, y float64, text string, scale float64) {
	switch n, err := strconv.Atoi(text); {
	case text == "":
	case signs[text] != "":
		look := `stroke-width="3.5"`
		if text == "x" {
			look = `stroke-width="1.5" stroke-opacity=".45"`
		}
		s.printf(`<path d="M%g %g%s" stroke="%s" stroke-linecap="round" %s/>`, x, y, signs[text], ink, look)
	case err == nil && n < len(dots):
		for _, place := range dots[n] {
			dx, dy := float64((place-'0')%3-1), float64((place-'0')/3-1)
			s.printf(`<circle cx="%g" cy="%g" r="%g" fill="%s"/>`, x+dx*10*scale, y+dy*10*scale, 3.5*scale, ink)
		}
	default:
		s.text(x, y, 20*scale, ink, text)
	}
}

func (s *svg) drawRule(i int, rule puzzle.Rule) {
	x, y := centre(rule.At)
	colour := ink
	if s.marked(i) {
		colour = markInk
	}
	s.printf(`<g><title>%s</title>`, html.EscapeString(display.Printable(rule.Name+": "+rule.Text)))
	switch letters := float64(utf8.RuneCountInString(rule.Label)); {
	case rule.Label == "":
		s.printf(`<circle cx="%g" cy="%g" r="15" fill="none" stroke="%s" stroke-width="1.2"/>`, x, y, colour)
	case s.inside(rule.At):
		badge := tag(rule) + " " + rule.Label
		x, y, width := x-unit/2-3, y-unit/2, math.Round(5.8*float64(utf8.RuneCountInString(badge))+7)
		s.printf(`<rect x="%g" y="%g" width="%g" height="14" rx="7" fill="%s" stroke="#fff"/>`, x, y-7, width, colour)
		s.text(x+width/2, y, 9, "#fff", badge)
	default:
		if s.marked(i) {
			s.printf(`<circle cx="%g" cy="%g" r="15" fill="none" stroke="%s" stroke-width="2.5"/>`, x, y, colour)
		}
		s.text(x, y, min(19, float64(int(70/letters))), colour, rule.Label)
	}
	s.printf(`</g>`)
}

// drawSpare lays the dominoes of the box in rows below the board.
func (s *svg) drawSpare(top, boardWidth float64) (width, height float64) {
	const scale = 0.625
	const step = unit * scale
	perRow := max(4, int(boardWidth/(2*step)))
	for i, d := range s.Spare {
		height = 12 + step*float64(i/perRow+1)
		x, y := (2*float64(i%perRow)+0.5)*step, top+height-step/2
		s.drawTile(x, y, false, scale)
		s.drawValue(x, y, strconv.Itoa(d[0]), scale)
		s.drawValue(x+step, y, strconv.Itoa(d[1]), scale)
		if s.taken[i] {
			s.printf(`<path class="used" d="M%g %gl%g %gm0 %gl%g %[4]g" stroke="%[7]s" stroke-width="2"/>`,
				x-step/3, y-step/3, 5*step/3, 2*step/3, -2*step/3, -5*step/3, markInk)
		}
		width = max(width, x+1.5*step)
	}
	return width, height
}
