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

	"pipscp/internal/draw"
	"pipscp/internal/progress"
)

// palette is Okabe and Ito's, which the colour-blind can tell apart. Lines differ in their dashes too.
var (
	palette = []color.RGBA{{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255}, {0, 0, 0, 255}}
	dashes  = [][]vg.Length{nil, {6, 2}, {2, 2}, {7, 2, 2, 2}}
	shapes  = []vgdraw.GlyphDrawer{vgdraw.RingGlyph{}, vgdraw.TriangleGlyph{}, vgdraw.SquareGlyph{}, vgdraw.PlusGlyph{}, vgdraw.CrossGlyph{}}
	guide   = vgdraw.LineStyle{Color: color.Gray{Y: 130}, Width: 0.7}
)

func styleOf(i int) vgdraw.LineStyle {
	return vgdraw.LineStyle{Color: palette[i%len(palette)], Width: 1.5, Dashes: dashes[i%len(dashes)]}
}

func glyphOf(i int) vgdraw.GlyphStyle {
	return vgdraw.GlyphStyle{Color: palette[i%len(palette)], Radius: 2.2, Shape: shapes[i%len(shapes)]}
}

// A figure is a plot with its file name and caption.
type figure struct {
	*plot.Plot
	name, caption string
}

func newFigure(name, caption, x, y string) figure {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = label(x), label(y)
	for _, f := range []*font.Font{&p.X.Label.TextStyle.Font, &p.Y.Label.TextStyle.Font, &p.X.Tick.Label.Font, &p.Y.Tick.Label.Font, &p.Legend.TextStyle.Font} {
		f.Variant, f.Size = "Sans", 10
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 232}, color.Gray{Y: 232}
	p.Add(grid)
	p.Legend.Top, p.Legend.Left, p.Legend.XOffs, p.X.Padding, p.Y.Padding = true, true, 6, 3, 3
	p.Legend.Padding = 2
	return figure{p, name, caption}
}

func label(text string) string {
	if runes := []rune(draw.Printable(text)); len(runes) > 48 {
		return "…" + string(runes[len(runes)-47:])
	}
	return draw.Printable(text)
}

// logarithmic gives an axis a range from a power of ten, and a labelled tick at the powers.
func logarithmic(axis *plot.Axis, low, high float64, text func(float64) string) {
	axis.Scale, axis.Min = plot.LogScale{}, math.Pow(10, math.Floor(math.Log10(low)))
	axis.Max = max(high, 10*axis.Min)
	var ticks plot.ConstantTicks
	every := 1 + int(math.Log10(axis.Max/axis.Min))/7
	for i, power := 0, axis.Min; power <= axis.Max*1.001; i, power = i+1, power*10 {
		if ticks = append(ticks, plot.Tick{Value: power}); i%every == 0 {
			ticks[len(ticks)-1].Label = text(power)
		}
		for k := 2.0; k < 10 && k*power < axis.Max && every == 1; k++ {
			if ticks = append(ticks, plot.Tick{Value: k * power}); (k == 2 || k == 5) && axis.Max < 300*axis.Min {
				ticks[len(ticks)-1].Label = text(k * power)
			}
		}
	}
	axis.Tick.Marker = ticks
}

func timeAxis(axis *plot.Axis, low, high float64) {
	logarithmic(axis, low, high, func(s float64) string {
		if s > 999 {
			return fmt.Sprintf("%.0f s", s)
		}
		return progress.Seconds(s)
	})
}

// edgeAxis is a time axis that ends in a place for the undecided runs.
func edgeAxis(axis *plot.Axis, low, high, edge float64) {
	timeAxis(axis, low, high)
	axis.Max, axis.Tick.Marker = edge, append(axis.Tick.Marker.(plot.ConstantTicks), plot.Tick{Value: edge, Label: "open"})
}

func plainNumber(x float64) string { return fmt.Sprintf("%.0f", x) }

// addLine thins a long line to what can be seen, and keeps its end in full.
func (f figure) addLine(name string, points plotter.XYs, style vgdraw.LineStyle, step plotter.StepKind) {
	line := &plotter.Line{LineStyle: style, StepStyle: step}
	for i, p := range points {
		if i%(1+len(points)/400) == 0 || len(points)-i <= 50 {
			line.XYs = append(line.XYs, p)
		}
	}
	if len(points) > 0 {
		f.Add(line)
	}
	if name != "" {
		f.Legend.Add(label(name), line)
	}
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
	if f.Add(scatter); name != "" {
		f.Legend.Add(label(name), scatter)
	}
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

// render returns the figure as "svg" or "pdf".
func (f figure) render(format string) (_ []byte, err error) {
	// The PDF canvas passes its fonts through a temporary file, and panics if it cannot write that.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v; see that there is room in %s, or set TMPDIR", cause, os.TempDir())
		}
	}()
	canvas, err := vgdraw.NewFormattedCanvas(12*vg.Centimeter, 9.5*vg.Centimeter, format)
	if err != nil {
		return nil, err
	}
	if format == "pdf" {
		canvas = latin1{canvas}
	}
	whole := vgdraw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	f.Draw(vgdraw.Crop(whole, 2, -6, 2, -6))
	var out bytes.Buffer
	_, err = canvas.WriteTo(&out)
	if format == "svg" { // few readers have that font, and Arial has the same widths
		return bytes.ReplaceAll(out.Bytes(), []byte("font-family:Liberation Sans;"), []byte("font-family:Liberation Sans,Arial,sans-serif;")), err
	}
	return out.Bytes(), err
}
