package report

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"os"

	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	vgdraw "gonum.org/v1/plot/vg/draw"
)

// The size of a figure without its legend.
const (
	figureWidth  = 12 * vg.Centimeter
	figureHeight = 8.5 * vg.Centimeter
)

// The first seven colours are Okabe and Ito's, which the colour-blind can tell apart. In grey, dashes and
// marks tell lines apart: the lengths of their lists share no factor, so that no two of forty lines match.
var (
	palette = []color.RGBA{
		{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255},
		{86, 180, 233, 255}, {0, 0, 0, 255}, {136, 34, 85, 255}, {130, 130, 130, 255}, {110, 110, 0, 255},
	}
	dashes = [][]vg.Length{nil, {6, 2}, {2, 2}, {7, 2, 2, 2}, {4, 4}}
	shapes = []vgdraw.GlyphDrawer{
		vgdraw.RingGlyph{}, vgdraw.TriangleGlyph{}, vgdraw.SquareGlyph{}, vgdraw.CircleGlyph{},
		vgdraw.PyramidGlyph{}, vgdraw.BoxGlyph{}, vgdraw.CrossGlyph{}, vgdraw.PlusGlyph{},
	}
	guide = vgdraw.LineStyle{Color: color.Gray{Y: 130}, Width: 0.7}
)

func styleOf(i int) vgdraw.LineStyle {
	return vgdraw.LineStyle{Color: palette[i%len(palette)], Width: 1.2, Dashes: dashes[i%len(dashes)]}
}

func glyphOf(i int) vgdraw.GlyphStyle {
	return vgdraw.GlyphStyle{Color: palette[i%len(palette)], Radius: 2.5, Shape: shapes[i%len(shapes)]}
}

// A figure is a plot with its file name and caption.
type figure struct {
	*plot.Plot
	name, caption           string
	legend                  *legend
	above                   []*plot.Plot // further panels with the same horizontal axis, from the top
	plotHeight, panelHeight vg.Length
	offPage                 bool // it has its files, but would add nothing to the page
}

func newFigure(name, caption, x, y string) figure {
	p := plot.New()
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		for _, f := range []*font.Font{&axis.Label.TextStyle.Font, &axis.Tick.Label.Font} {
			f.Variant, f.Size = "Sans", 10
		}
		axis.Padding = 3
	}
	p.X.Label.Text = wrapLabel(x, p.X.Label.TextStyle, 0.75*figureWidth)
	p.Y.Label.Text = wrapLabel(y, p.Y.Label.TextStyle, 0.75*figureHeight)
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 232}, color.Gray{Y: 232}
	p.Add(grid)
	style := p.X.Tick.Label
	style.Font.Size, style.XAlign, style.YAlign = 9, vgdraw.XLeft, vgdraw.YCenter
	return figure{Plot: p, name: name, caption: caption, legend: &legend{style: style}, plotHeight: figureHeight}
}

func (f figure) setTitle(title string) {
	f.Title.TextStyle.Font = f.X.Label.TextStyle.Font
	f.Title.Text = wrapLabel(title, f.Title.TextStyle, 0.8*figureWidth)
}

// addLine thins a long line to what can be seen, and keeps its end in full.
func (f figure) addLine(points plotter.XYs, style vgdraw.LineStyle, step plotter.StepKind) {
	line := &plotter.Line{LineStyle: style, StepStyle: step}
	for i, p := range points {
		if i%(1+len(points)/400) == 0 || len(points)-i <= 50 {
			line.XYs = append(line.XYs, p)
		}
	}
	if len(points) > 0 {
		f.Add(line)
	}
}

// addSolver draws the line of the ith solver, with its mark on some of the points.
func (f figure) addSolver(i int, name string, points plotter.XYs, step plotter.StepKind) {
	const mostMarks = 10
	f.addLine(points, styleOf(i), step)
	marks := &plotter.Scatter{GlyphStyle: glyphOf(i)}
	every := 1 + len(points)/(mostMarks+1)
	for k := 3 * i % every; k < len(points); k += every { // staggered, for lines that coincide
		marks.XYs = append(marks.XYs, points[k])
	}
	if len(points) > 0 {
		f.Add(marks)
	}
	f.legend.add(name, &plotter.Line{LineStyle: styleOf(i)}, marks)
}

// addPoints leaves out points that would hide each other on logarithmic axes, until few enough are left.
func (f figure) addPoints(name string, points plotter.XYs, style vgdraw.GlyphStyle, most int) {
	for perDecade := 200.0; len(points) > most; perDecade *= 0.7 {
		seen, kept := map[[2]int]bool{}, plotter.XYs{}
		for _, p := range points {
			if spot := [2]int{int(perDecade * math.Log10(p.X)), int(perDecade * math.Log10(p.Y))}; !seen[spot] {
				seen[spot], kept = true, append(kept, p)
			}
		}
		points = kept
	}
	if len(points) == 0 {
		return
	}
	scatter := &plotter.Scatter{XYs: points, GlyphStyle: style}
	f.Add(scatter)
	f.legend.add(name, scatter)
}

// latin1 writes text in the encoding of the PDF canvas's fonts, which would garble UTF-8.
type latin1 struct{ vg.CanvasWriterTo }

func (c latin1) FillString(face font.Face, at vg.Point, text string) {
	var encoded []byte
	for _, r := range text {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if !ok {
			b = '?'
		}
		encoded = append(encoded, b)
	}
	c.CanvasWriterTo.FillString(face, at, string(encoded))
}

// drawPanel draws a plot, and the labels of its axes apart: on a logarithmic axis the library takes
// a label to lie near the end, and shrinks the plot to make room for it.
func drawPanel(p plot.Plot, c vgdraw.Canvas) {
	x, y := p.X.Label, p.Y.Label
	p.X.Label.Text, p.Y.Label.Text = "", ""
	inner := vgdraw.Crop(c, y.TextStyle.Height(y.Text)+3, 0, x.TextStyle.Height(x.Text)+3, 0)
	p.Draw(inner)
	data := p.DataCanvas(inner)
	x.TextStyle.XAlign, x.TextStyle.YAlign = vgdraw.XCenter, vgdraw.YBottom
	c.FillText(x.TextStyle, vg.Point{X: data.Center().X, Y: c.Min.Y}, x.Text)
	y.TextStyle.XAlign, y.TextStyle.YAlign, y.TextStyle.Rotation = vgdraw.XCenter, vgdraw.YTop, math.Pi/2
	c.FillText(y.TextStyle, vg.Point{X: c.Min.X, Y: data.Center().Y}, y.Text)
}

// render returns the figure as "svg" or "pdf".
func (f figure) render(format string) (_ []byte, err error) {
	// The PDF canvas passes its fonts through a temporary file, and panics if it cannot write that.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v; see that there is room in %s, or set TMPDIR", cause, os.TempDir())
		}
	}()
	canvas, err := vgdraw.NewFormattedCanvas(figureWidth, f.height(), format)
	if err != nil {
		return nil, err
	}
	if format == "pdf" {
		canvas = latin1{canvas}
	}
	whole := vgdraw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	f.drawPanels(vgdraw.Crop(whole, 2, -6, 2+f.legend.height(), -6))
	f.legend.draw(vgdraw.Crop(whole, 0, 0, 2, 0))
	var out bytes.Buffer
	_, err = canvas.WriteTo(&out)
	if format == "svg" { // few readers have that font, and Arial has the same widths
		const font, fonts = "font-family:Liberation Sans;", "font-family:Liberation Sans,Arial,sans-serif;"
		return bytes.ReplaceAll(out.Bytes(), []byte(font), []byte(fonts)), err
	}
	return out.Bytes(), err
}
