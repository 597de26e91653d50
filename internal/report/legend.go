package report

import (
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	vgdraw "gonum.org/v1/plot/vg/draw"

	"pipscp/internal/draw"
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

// grid returns the size of a cell that holds any entry, and how many stand side by side.
func (l *legend) grid() (cell vg.Point, across int) {
	for _, e := range l.entries {
		cell.X = max(cell.X, l.style.Width(e.name))
		cell.Y = max(cell.Y, l.style.Height(e.name))
	}
	cell = cell.Add(vg.Point{X: sampleWidth + 3*legendGap, Y: legendGap / 2})
	return cell, max(1, min(len(l.entries), int(figureWidth/cell.X)))
}

func (l *legend) height() vg.Length {
	cell, across := l.grid()
	rows := (len(l.entries) + across - 1) / across
	return vg.Length(rows)*cell.Y + legendGap
}

// draw fills the foot of the canvas, up to the legend's height.
func (l *legend) draw(c vgdraw.Canvas) {
	cell, across := l.grid()
	left := c.Center().X - vg.Length(across)*cell.X/2 + legendGap
	top := c.Min.Y + l.height() - legendGap
	for i, e := range l.entries {
		corner := vg.Point{X: left + vg.Length(i%across)*cell.X, Y: top - vg.Length(i/across+1)*cell.Y}
		box := vgdraw.Canvas{Canvas: c.Canvas}
		box.Min, box.Max = corner, corner.Add(vg.Point{X: sampleWidth, Y: cell.Y})
		for _, sample := range e.samples {
			sample.Thumbnail(&box)
		}
		c.FillText(l.style, vg.Point{X: box.Max.X + legendGap, Y: box.Center().Y}, e.name)
	}
}

// wrapLabel breaks a name into lines of a width, after a sign that parts words if there is one.
// Of more than three lines it keeps the first and the last two, since names differ most at their ends.
func wrapLabel(name string, style text.Style, width vg.Length) string {
	var lines []string
	line := ""
	for _, r := range draw.Printable(name) {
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
