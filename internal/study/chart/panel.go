package chart

import (
	"image/color"
	"math"
	"strings"

	"charm.land/lipgloss/v2"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"pipscp/internal/sys/display"
)

// A Panel is some series on one pair of axes.
type Panel struct {
	Title  string
	X, Y   *Axis
	series []Series
}

// Add puts a series into the panel, and widens the axes to hold it.
func (p *Panel) Add(s Series) {
	p.series = append(p.series, s)
	for _, point := range s.Points {
		p.X.Include(point.X)
		p.Y.Include(point.Y)
	}
}

func sans(size font.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// plot returns the panel as one of so many side by side. Only a panel at the left or at the foot labels that axis.
func (p *Panel) plot(columns int, atLeft, atFoot bool) *plot.Plot {
	out := plot.New()
	out.Title.Text, out.Title.TextStyle.Font = wrap(p.Title, lineWidth/columns), sans(9)
	for _, axis := range []*plot.Axis{&out.X, &out.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Padding = sans(10), sans(9), 2
		axis.Tick.Length = 4
	}
	placeX, placeY := p.X.apply(&out.X), p.Y.apply(&out.Y)
	if atFoot {
		out.X.Label.Text = wrap(p.X.Label, lineWidth/columns)
	}
	if atLeft {
		out.Y.Label.Text = wrap(p.Y.Label, 36)
	}
	for i, tick := range out.Y.Tick.Marker.(plot.ConstantTicks) {
		if !atLeft && !tick.IsMinor() {
			out.Y.Tick.Marker.(plot.ConstantTicks)[i].Label = " " // it keeps its line of the grid
		}
	}
	if label := &out.X.Tick.Label; len(strings.Join(p.X.Names, " ")) > lineWidth/columns {
		label.Rotation, label.XAlign, label.YAlign = math.Pi/2, draw.XRight, draw.YCenter
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 232}, color.Gray{Y: 232}
	out.Add(grid)
	for i, s := range p.series {
		var points plotter.XYs
		for _, point := range s.Points {
			points = append(points, plotter.XY{X: placeX(point.X), Y: placeY(point.Y)})
		}
		for _, layer := range s.layers(thinned(points, out), i) {
			if len(points) > 0 {
				out.Add(layer)
			}
		}
	}
	return out
}

// lineWidth is the number of characters that fit across a figure.
const lineWidth = 60

// wrap breaks a name into lines, after a sign that parts words where it can.
// Of more than three lines it keeps the first and the last two, since names differ most at their ends.
func wrap(name string, width int) string {
	lines := strings.Split(lipgloss.Wrap(display.Printable(name), width, ",:/"), "\n")
	if n := len(lines); n > 3 {
		lines = []string{lines[0], "…" + lines[n-2], lines[n-1]}
	}
	return strings.Join(lines, "\n")
}
