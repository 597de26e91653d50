// Package chart draws figures for a paper, as SVG and PDF. They can be read in black and white.
package chart

import (
	"bytes"
	"fmt"
	"image/color"
	"os"
	"slices"

	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	width      = 12 * vg.Centimeter
	mostHeight = 17.9 * vg.Centimeter // which leaves a page room for a caption
	gap        = 5                    // in points
)

// A Figure is blocks from top to bottom.
type Figure []Block

// A Block is a grid of panels, row by row, with one legend below it.
type Block struct {
	Panels    []*Panel
	Columns   int
	RowHeight float64 // in cm. The rows are lower if the figure would be too high
}

// Single returns the figure of one panel.
func Single(p *Panel) Figure { return Figure{{Panels: []*Panel{p}, Columns: 1, RowHeight: 8.5}} }

// HasOpen reports whether some value lies on the edge for [Open].
func (f Figure) HasOpen() bool {
	return slices.ContainsFunc(f, func(b Block) bool {
		return slices.ContainsFunc(b.Panels, func(p *Panel) bool { return p.Y.isOpen })
	})
}

func (b Block) rows() int { return (len(b.Panels) + b.Columns - 1) / b.Columns }

func (b Block) height() vg.Length { return vg.Length(float64(b.rows())*b.RowHeight) * vg.Centimeter }

func (b Block) draw(c draw.Canvas) {
	plots := make([]*plot.Plot, b.rows()*b.Columns)
	for i, p := range b.Panels {
		plots[i] = p.plot(b.Columns, i%b.Columns == 0, i+b.Columns >= len(b.Panels))
	}
	tiles := draw.Tiles{Rows: b.rows(), Cols: b.Columns, PadX: gap, PadY: 12, PadLeft: 2, PadRight: gap, PadTop: gap}
	places := slices.Concat(plot.Align(slices.Collect(slices.Chunk(plots, b.Columns)), tiles, c)...)
	for i := range b.Panels {
		plots[i].Draw(places[i])
	}
}

// legends returns the block's legend as columns that stand side by side, and the size of one column.
func (b Block) legends() (columns []plot.Legend, size vg.Point) {
	var named []Series
	for _, p := range b.Panels {
		for _, s := range p.series {
			if s.Name != "" && !slices.ContainsFunc(named, func(other Series) bool { return other.Name == s.Name }) {
				named = append(named, s)
			}
		}
	}
	if named == nil {
		return nil, size
	}
	whole := legendOf(named)
	size.X = 1.15 * whole.Rectangle(draw.Canvas{}).Size().X // a browser may have only a wider font
	across := max(1, int(width/size.X))
	for some := range slices.Chunk(named, (len(named)+across-1)/across) {
		column := legendOf(some)
		columns = append(columns, column)
		size.Y = max(size.Y, column.Rectangle(draw.Canvas{}).Size().Y+2*gap)
	}
	return columns, size
}

func legendOf(named []Series) plot.Legend {
	legend := plot.NewLegend()
	legend.Top, legend.Left, legend.YOffs = true, true, -gap
	legend.TextStyle.Font, legend.ThumbnailWidth, legend.Padding = sans(9), 26, 2.5
	for _, s := range named {
		var samples []plot.Thumbnailer
		for _, layer := range s.layers(nil, 0) {
			samples = append(samples, layer)
		}
		legend.Add(wrap(s.Name, lineWidth), samples...)
	}
	return legend
}

// heights returns the height of the whole figure, and the factor by which its panels shrink to fit into that.
func (f Figure) heights() (whole, factor vg.Length) {
	var panels, legends vg.Length
	for _, b := range f {
		_, size := b.legends()
		panels += b.height()
		legends += size.Y
	}
	room := max(mostHeight-legends, mostHeight/2) // a legend of dozens of lines must not crush the panels
	factor = min(1, room/panels)
	return factor*panels + legends, factor
}

func (f Figure) draw(c draw.Canvas) {
	c.SetColor(color.White)
	c.Fill(c.Path())
	_, factor := f.heights()
	for _, b := range f {
		b.draw(draw.Crop(c, 0, 0, c.Size().Y-factor*b.height(), 0))
		c.Max.Y -= factor * b.height()
		columns, size := b.legends()
		left := max(0, width-vg.Length(len(columns))*size.X)/2 + gap
		for i, legend := range columns {
			legend.Draw(draw.Crop(c, left+vg.Length(i)*size.X, 0, 0, 0))
		}
		c.Max.Y -= size.Y
	}
}

// Render returns the figure as "svg" or "pdf".
func (f Figure) Render(format string) (_ []byte, err error) {
	// The PDF canvas passes its fonts through a temporary file, and panics if it cannot write that.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v; see that there is room in %s, or set TMPDIR", cause, os.TempDir())
		}
	}()
	height, _ := f.heights()
	canvas, err := draw.NewFormattedCanvas(width, height, format)
	if err != nil {
		return nil, err
	}
	if format == "pdf" {
		canvas = latin1{canvas}
	}
	f.draw(draw.New(canvas))
	var out bytes.Buffer
	_, err = canvas.WriteTo(&out)
	if format == "svg" { // few readers have that font, and Arial has the same widths
		const font, fonts = "font-family:Liberation Sans;", "font-family:Liberation Sans,Arial,sans-serif;"
		return bytes.ReplaceAll(out.Bytes(), []byte(font), []byte(fonts)), err
	}
	return out.Bytes(), err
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
