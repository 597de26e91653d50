package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"charm.land/lipgloss/v2"

	"pipscp/internal/sys/display"
	"pipscp/puzzle"
)

type style struct {
	fill, ink string
	bold      bool
	struck    bool
}

type glyph struct {
	r rune
	style
}

// A canvas lays cells out on a grid of characters, with a line of walls between them.
type canvas struct {
	*scene
	rows          [][]glyph
	width, height int // of a cell, with one wall
	left, top     int // the room for the axes
}

// Terminal draws the picture with box characters. Each region has its name in every one of its
// cells, and a marked rule has a "!", so nothing depends on colour.
func Terminal(picture Picture, colour bool) string {
	c := &canvas{scene: newScene(picture), width: 4, height: 2}
	if c.margin == 0 {
		c.width, c.height = 6, 3
	}
	for i, rule := range c.rules {
		c.width = max(c.width, utf8.RuneCountInString(c.caption(i, rule, rule.At))+1)
	}
	for _, face := range c.Faces {
		// There is always room for stars, so that the boards of two steps seldom differ in width.
		if c.Pencil != nil {
			c.width = max(c.width, len(c.content(face))+len("**")+1)
		}
	}
	if c.Axes {
		column, row := c.axes(puzzle.Cell{X: c.Width - 1, Y: c.Height - 1})
		c.width, c.left, c.top = max(c.width, len(column)+1), len(row)+1, 1-c.margin
	}
	c.rows = make([][]glyph, c.top+(c.Height+2*c.margin)*c.height+1)
	if c.Axes {
		c.drawAxes()
	}
	for _, face := range c.Faces {
		c.drawFace(face)
	}
	for y := range c.Height + 1 {
		for x := range c.Width + 1 {
			c.drawWalls(puzzle.Cell{X: x, Y: y})
		}
	}
	for i, rule := range c.rules {
		c.drawRule(i, rule)
	}
	for i, sign := range c.Corners {
		c.centre(puzzle.Cell{X: i*(c.Width+1) - 1, Y: i*(c.Height+1) - 1}, sign, style{bold: true})
	}
	return c.render(colour)
}

func (c *canvas) origin(cell puzzle.Cell) (x, y int) {
	return c.left + (cell.X+c.margin)*c.width, c.top + (cell.Y+c.margin)*c.height
}

func (c *canvas) drawAxes() {
	for i := range max(c.Width, c.Height) {
		column, row := c.axes(puzzle.Cell{X: i, Y: i})
		x, y := c.origin(puzzle.Cell{X: i, Y: i})
		if i < c.Width {
			c.put(x+1+(c.width-1-len(column))/2, 0, column, style{ink: axisInk})
		}
		if i < c.Height {
			c.put(0, y+c.height-1, row, style{ink: axisInk})
		}
	}
}

func (c *canvas) put(x, y int, text string, s style) {
	for _, r := range text {
		for len(c.rows[y]) <= x {
			c.rows[y] = append(c.rows[y], glyph{r: ' '})
		}
		c.rows[y][x] = glyph{r, s}
		x++
	}
}

func (c *canvas) centre(cell puzzle.Cell, text string, s style) {
	x, y := c.origin(cell)
	c.put(x+1+(c.width-1-utf8.RuneCountInString(text))/2, y+c.height-1, text, s)
}

func (c *canvas) styleAt(cell puzzle.Cell) style {
	if face := c.faces[cell]; face.Shade > 0 {
		return style{fill: c.fills[face.Shade], ink: "#000000"}
	}
	return style{}
}

func (c *canvas) drawFace(face puzzle.Face) {
	x, y := c.origin(face.Cell)
	s := c.styleAt(face.Cell)
	for row := 1; row < c.height; row++ {
		c.put(x+1, y+row, strings.Repeat(" ", c.width-1), s)
	}
	s.bold = true
	text := c.content(face)
	if slices.Contains(c.Pointed, face.Cell) {
		text, s.ink = "*"+cmp.Or(text, " ")+"*", markInk
	} else if slices.Contains(c.Used, face.Cell) {
		text, s.ink = "["+cmp.Or(text, " ")+"]", usedInk
	}
	c.centre(face.Cell, text, s)
}

// content is the value of a cell, or its pencil marks.
func (c *canvas) content(face puzzle.Face) string {
	marks := c.pencilled(face.Cell)
	switch {
	case marks == nil:
		return face.Text
	case slices.ContainsFunc(c.Spare, func(d [2]int) bool { return max(d[0], d[1]) > 9 }):
		return strings.Join(marks, ",") // or the marks 1 and 2 would pass for 12 pips
	}
	return strings.Join(marks, "")
}

// drawWalls draws the top left corner of a cell and the two walls that leave it.
func (c *canvas) drawWalls(cell puzzle.Cell) {
	top, left := puzzle.Cell{X: cell.X, Y: cell.Y - 1}, puzzle.Cell{X: cell.X - 1, Y: cell.Y}
	corner := puzzle.Cell{X: left.X, Y: top.Y}
	x, y := c.origin(cell)
	joint := 0
	walls := [...]bool{c.wall(top, corner), c.wall(cell, top), c.wall(cell, left), c.wall(left, corner)}
	for bit, there := range walls {
		if there {
			joint |= 1 << bit
		}
	}
	if joint != 0 {
		c.put(x, y, string([]rune(" ╵╶└╷│┌├╴┘─┴┐┤┬┼")[joint]), style{})
	}
	// Within a domino there is no wall, and one colour runs on across the gap.
	across := func(near puzzle.Cell, line string) (string, style) {
		if c.wall(cell, near) {
			return line, style{}
		}
		if c.styleAt(cell) == c.styleAt(near) {
			return " ", c.styleAt(cell)
		}
		return " ", style{}
	}
	if line, s := across(top, "─"); line != " " || s.fill != "" {
		c.put(x+1, y, strings.Repeat(line, c.width-1), s)
	}
	if line, s := across(left, "│"); line != " " || s.fill != "" {
		for row := 1; row < c.height; row++ {
			c.put(x, y+row, line, s)
		}
	}
}

// caption is what a rule writes into one cell.
func (c *canvas) caption(i int, rule puzzle.Rule, cell puzzle.Cell) (text string) {
	switch {
	case rule.Label == "" && c.marked(i):
		return "!" + c.faces[cell].Text + "!"
	case rule.Label == "":
		return "(" + c.faces[cell].Text + ")"
	case c.inside(rule.At):
		text = tag(rule)
	}
	if cell == rule.At {
		if strings.HasPrefix(text, "#") {
			text += " " // or "#3>4" would read as a claim
		}
		text += rule.Label
	}
	if c.marked(i) {
		text += "!"
	}
	return text
}

func (c *canvas) drawRule(i int, rule puzzle.Rule) {
	s := c.styleAt(rule.At)
	if c.marked(i) {
		s.ink, s.bold = markInk, true
	}
	if rule.Label == "" || !c.inside(rule.At) {
		c.centre(rule.At, c.caption(i, rule, rule.At), s)
		return
	}
	for _, cell := range rule.Cells {
		x, y := c.origin(cell)
		c.put(x+1, y+1, c.caption(i, rule, cell), s)
	}
}

func (c *canvas) render(colour bool) string {
	var out strings.Builder
	if c.Title != "" {
		out.WriteString(display.Printable(c.Title) + "\n")
	}
	if c.Legend {
		out.WriteString("A step rests on the rules with ! and the cells in [ ], and changes the cells in * *.\n" +
			pencilLegend + "\n")
		if len(c.Spare) > 0 {
			out.WriteString("A domino in x x is used.\n")
		}
		out.WriteString("\n")
	}
	for _, note := range c.Notes {
		out.WriteString(display.Printable(note) + "\n")
	}
	first := slices.IndexFunc(c.rows, func(row []glyph) bool { return len(row) > 0 })
	for _, row := range c.rows[max(first, 0):] {
		for len(row) > 0 {
			var run strings.Builder
			s := row[0].style
			for ; len(row) > 0 && row[0].style == s; row = row[1:] {
				run.WriteRune(row[0].r)
			}
			out.WriteString(s.paint(run.String(), colour))
		}
		out.WriteByte('\n')
	}
	text := strings.TrimRight(out.String(), "\n") + "\n"
	var box []string
	for i, d := range c.Spare {
		if c.taken[i] {
			box = append(box, style{ink: axisInk, struck: true}.paint(fmt.Sprintf("x%d|%dx", d[0], d[1]), colour))
		} else {
			box = append(box, fmt.Sprintf("[%d|%d]", d[0], d[1]))
		}
	}
	for row := range slices.Chunk(box, 10) {
		text += strings.Join(row, " ") + "\n"
	}
	var indented strings.Builder
	for line := range strings.Lines(text) {
		indented.WriteString(strings.Repeat("    ", c.Depth) + line)
	}
	return indented.String()
}

func (s style) paint(text string, colour bool) string {
	if !colour || s == (style{}) {
		return text
	}
	pen := lipgloss.NewStyle().Bold(s.bold).Strikethrough(s.struck)
	if s.fill != "" {
		pen = pen.Background(lipgloss.Color(s.fill))
	}
	if s.ink != "" {
		pen = pen.Foreground(lipgloss.Color(s.ink))
	}
	return pen.Render(text)
}
