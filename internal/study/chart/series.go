package chart

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Series is a line, a set of marks, or both. It is in the legend if it has a name.
type Series struct {
	Name   string
	Style  Style
	Points plotter.XYs
	Step   plotter.StepKind
}

// A Style has a line if that has a width, and marks if those have a shape.
type Style struct {
	line draw.LineStyle
	mark draw.GlyphStyle
}

// The first seven colours are Okabe and Ito's, which the colour-blind can tell apart. In grey, dashes and
// marks tell lines apart: the lengths of their lists share no factor, so that no two of forty lines match.
var (
	palette = []color.RGBA{
		{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255},
		{86, 180, 233, 255}, {0, 0, 0, 255}, {136, 34, 85, 255}, {130, 130, 130, 255}, {110, 110, 0, 255},
	}
	dashes = [][]vg.Length{nil, {6, 2}, {2, 2}, {7, 2, 2, 2}, {4, 4}}
	shapes = []draw.GlyphDrawer{
		draw.RingGlyph{}, draw.TriangleGlyph{}, draw.SquareGlyph{}, draw.CircleGlyph{},
		draw.PyramidGlyph{}, draw.BoxGlyph{}, draw.CrossGlyph{}, draw.PlusGlyph{},
	}
)

// Guide is the style of a line that is no series of data, such as a diagonal or an interval.
var Guide = Style{line: draw.LineStyle{Color: color.Gray{Y: 110}, Width: 0.7}}

// Curve returns the style of the ith line of a plot.
func Curve(i int) Style {
	hue := palette[i%len(palette)]
	return Style{
		line: draw.LineStyle{Color: hue, Width: 1.2, Dashes: dashes[i%len(dashes)]},
		mark: draw.GlyphStyle{Color: hue, Radius: 2.5, Shape: shapes[i%len(shapes)]},
	}
}

// Thin returns the style of a lesser companion of the line.
func (s Style) Thin() Style {
	s.line.Width, s.mark.Radius = 0.4, 1.3
	return s
}

// Black returns the style without its colour.
func (s Style) Black() Style {
	s.line.Color, s.mark.Color = color.Black, color.Black
	return s
}

// Marks returns the style without its line.
func (s Style) Marks() Style { return Style{mark: s.mark} }

// A layer draws a series in its panel, and a sample of it in the legend.
type layer interface {
	plot.Plotter
	plot.Thumbnailer
}

// layers returns what draws the series through some points. A long line has its mark on only some of them, which
// the phase shifts, so that lines which coincide can still be told apart.
func (s Series) layers(points plotter.XYs, phase int) (layers []layer) {
	const mostMarks = 12
	every := 1
	if s.Style.line.Width > 0 {
		layers = append(layers, &plotter.Line{XYs: points, LineStyle: s.Style.line, StepStyle: s.Step})
		every += len(points) / (mostMarks + 1)
	}
	if s.Style.mark.Shape != nil {
		marks := &plotter.Scatter{GlyphStyle: s.Style.mark}
		for k := 3 * phase % every; k < len(points); k += every {
			marks.XYs = append(marks.XYs, points[k])
		}
		layers = append(layers, marks)
	}
	return layers
}

// thinned keeps a file small. It leaves out points that would hide each other, on an ever coarser grid.
func thinned(points plotter.XYs, p *plot.Plot) plotter.XYs {
	const most = 1000
	for cells := 500.0; len(points) > most; cells *= 0.8 {
		var kept plotter.XYs
		taken := map[[2]int]bool{}
		for _, point := range points {
			cell := [2]int{int(cells * p.X.Norm(point.X)), int(cells * p.Y.Norm(point.Y))}
			if !taken[cell] {
				kept = append(kept, point)
			}
			taken[cell] = true
		}
		points = kept
	}
	return points
}
