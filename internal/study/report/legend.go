package report

import (
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	vgdraw "gonum.org/v1/plot/vg/draw"

	"pipscp/internal/sys/display"
)

const (
	sampleWidth vg.Length = 28
	legendGap   vg.Length = 4
)

// A legend stands below its plot, where it cannot cover data. The library's own lies inside the axes.
type legend struct {
	style   text.Style
	entries []legendEntry
}

type legendEntry struct {
	name    string
	samples []plot.Thumbnailer
}

func (l *legend) add(name string, samples ...plot.Thumbnailer) {
	if name != "" {
		name = wrapLabel(name, l.style, figureWidth-sampleWidth-8*legendGap)
		l.entries = append(l.entries, legendEntry{name, samples})
	}
}

// rows returns the entries that stand side by side, and the width of each one's place.
func (l *legend) rows() (rows [][]legendEntry, place vg.Length) {
	for _, e := range l.entries {
		place = max(place, l.style.Width(e.name))
	}
	place += sampleWidth + 3*legendGap
	return slices.Collect(slices.Chunk(l.entries, max(1, int(figureWidth/place)))), place
}

func (l *legend) rowHeight(row []legendEntry) (height vg.Length) {
	for _, e := range row {
		height = max(height, l.style.Height(e.name))
	}
	return height + legendGap/2
}

func (l *legend) height() vg.Length {
	rows, _ := l.rows()
	height := legendGap
	for _, row := range rows {
		height += l.rowHeight(row)
	}
	return height
}

// draw fills the foot of the canvas, up to the legend's height.
func (l *legend) draw(c vgdraw.Canvas) {
	rows, place := l.rows()
	box := vgdraw.Canvas{Canvas: c.Canvas}
	box.Min.Y = c.Min.Y + l.height() - legendGap
	for _, row := range rows {
		box.Max.Y, box.Min.Y = box.Min.Y, box.Min.Y-l.rowHeight(row)
		left := c.Center().X - vg.Length(len(rows[0]))*place/2 + legendGap
		for i, e := range row {
			box.Min.X = left + vg.Length(i)*place
			box.Max.X = box.Min.X + sampleWidth
			for _, sample := range e.samples {
				sample.Thumbnail(&box)
			}
			c.FillText(l.style, vg.Point{X: box.Max.X + legendGap, Y: box.Center().Y}, e.name)
		}
	}
}

// wrapLabel breaks a name into lines of a width, after a sign that parts words if there is one.
// Of more than three lines it keeps the first and the last two, since names differ most at their ends.
func wrapLabel(name string, style text.Style, width vg.Length) string {
	var lines []string
	line := ""
	for _, r := range display.Printable(name) {
		if style.Width(line+string(r)) > width {
			end := strings.LastIndexAny(line, " ,:/") + 1
			if end == 0 {
				end = len(line)
			}
			lines, line = append(lines, line[:end]), line[end:]
		}
		line += string(r)
	}
	lines = append(lines, line)
	if n := len(lines); n > 3 {
		lines = []string{lines[0], "…" + lines[n-2], lines[n-1]}
	}
	return strings.Join(lines, "\n")
}
