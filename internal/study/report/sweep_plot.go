package report

import (
	"image/color"
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	vgdraw "gonum.org/v1/plot/vg/draw"
)

var notInFileNames = regexp.MustCompile(`[^\w-]+`)

func figureName(parameters ...string) string {
	return "by-" + notInFileNames.ReplaceAllString(strings.Join(parameters, "-"), "-")
}

// sweepFigures returns the plots of a phase transition, if there is a sweep.
func (r *Report) sweepFigures() []figure {
	switch len(r.by) {
	case 1:
		return []figure{r.transition(r.by[0])}
	case 2:
		pooled := r.transition(r.by[1])
		pooled.offPage = true
		return []figure{r.curves(), pooled}
	}
	return nil
}

// transition is the figure of one parameter.
func (r *Report) transition(parameter string) figure {
	groups := r.sweep(parameter)
	at, numeric := positions(groups)
	caption := "Above, the share of puzzles that are known to have a solution, with its 95% interval; " +
		"a grey box adds the undecided ones. Below, each solver's median " + nameOf(r.measure) +
		", and as a thin line its 95% quantile. A quantile that an undecided puzzle takes part in lies on the edge."
	f := newFigure(figureName(parameter), caption, parameter, nameOf(r.measure))
	r.addQuantiles(f, parameter, at)
	share := sharePanel(groups, at, f.legend)
	f.above, f.panelHeight = []*plot.Plot{share}, 3.5*vg.Centimeter
	f.plotHeight -= f.panelHeight / 2
	parameterAxis(&f.X, groups, at, numeric)
	parameterAxis(&share.X, groups, at, numeric)
	return f
}

// addQuantiles draws each solver's median and tail, from the rows of the sweep's table.
func (r *Report) addQuantiles(f figure, parameter string, at []float64) {
	rows := slices.DeleteFunc(slices.Clone(r.rows), func(x row) bool { return x.by != parameter })
	least := r.leastCost()
	medians, highs := make([][]float64, len(r.solvers)), make([][]float64, len(r.solvers))
	for k, x := range rows {
		i := k % len(r.solvers)
		medians[i] = append(medians[i], x.median.height(least))
		highs[i] = append(highs[i], x.p95.height(least))
	}
	edge, _ := costAxis(&f.Y, r.measure, slices.Concat(slices.Concat(medians, highs)...))
	for i, c := range r.solvers {
		f.addThin(i, pointsAt(at, highs[i], edge))
		f.addSolver(i, c.name, pointsAt(at, medians[i], edge), plotter.NoStep)
	}
	f.legend.add("thin: 95% quantile", thinSample)
}

var thinSample = &plotter.Line{LineStyle: vgdraw.LineStyle{Color: color.Black, Width: 0.4}}

// addThin draws a lesser companion of the ith line.
func (f figure) addThin(i int, points plotter.XYs) {
	thin, small := styleOf(i), glyphOf(i)
	thin.Width, small.Radius = thinSample.Width, 1.3
	f.addLine(points, thin, plotter.NoStep)
	f.Add(&plotter.Scatter{XYs: points, GlyphStyle: small})
}

// leastCost is where a logarithmic axis shows an amount of zero.
func (r *Report) leastCost() float64 {
	least := unmeasured
	for _, s := range r.puzzles {
		for _, x := range s.scores {
			least = min(least, x.cost)
		}
	}
	return least
}

func newSharePanel() figure {
	f := newFigure("", "", "", "% solvable")
	f.Y.Min, f.Y.Max = -3, 103
	f.Y.Tick.Marker = evenTicks(0, 100, 50, plainNumber)
	return f
}

// sharePanel draws the solvable share. Its line follows the puzzles that are known to have a solution.
func sharePanel(groups []group, at []float64, key *legend) *plot.Plot {
	f := newSharePanel()
	whisker := vgdraw.LineStyle{Color: color.Black, Width: 0.6}
	box := vgdraw.LineStyle{Color: color.Gray{Y: 170}, Width: 6}
	var shares plotter.XYs
	anyUndecided := false
	for k, g := range groups {
		s := g.solvability()
		span := func(low, high float64) plotter.XYs {
			return plotter.XYs{{X: at[k], Y: 100 * low}, {X: at[k], Y: 100 * high}}
		}
		if s.undecided > 0 {
			anyUndecided = true
			f.addLine(span(s.least, s.most), box, plotter.NoStep)
		}
		f.addLine(span(s.low, s.high), whisker, plotter.NoStep)
		shares = append(shares, plotter.XY{X: at[k], Y: 100 * s.least})
	}
	if anyUndecided {
		key.add("undecided", &plotter.Line{LineStyle: box})
	}
	f.addLine(shares, vgdraw.LineStyle{Color: color.Black, Width: 1.2}, plotter.NoStep)
	dot := vgdraw.GlyphStyle{Color: color.Black, Radius: 2.5, Shape: vgdraw.CircleGlyph{}}
	f.Add(&plotter.Scatter{XYs: shares, GlyphStyle: dot})
	return f.Plot
}

// parameterAxis is linear for numbers, and has a tick for each value of any other parameter.
func parameterAxis(axis *plot.Axis, groups []group, at []float64, numeric bool) {
	low, high := at[0], at[len(at)-1]
	margin := 0.05 * (high - low)
	if low == high {
		margin = 1
	}
	axis.Min, axis.Max = low-margin, high+margin
	if numeric && len(at) > 1 {
		step := 0.0
		if !slices.ContainsFunc(at, func(x float64) bool { return x != math.Trunc(x) }) {
			step = 1
		}
		axis.Tick.Marker = evenTicks(axis.Min, axis.Max, step, plainNumber)
		return
	}
	var ticks plot.ConstantTicks
	room := 0.75 * figureWidth / vg.Length(len(groups))
	for k, g := range groups {
		ticks = append(ticks, plot.Tick{Value: at[k], Label: wrapLabel(g.name, axis.Tick.Label, room)})
	}
	axis.Tick.Marker = ticks
}

// drawPanels draws a figure's plot, and any panels above it, with their horizontal axes aligned.
func (f figure) drawPanels(c vgdraw.Canvas) {
	panels := append(slices.Clone(f.above), f.Plot)
	var margins []vg.Length
	for _, p := range panels {
		margins = append(margins, leftMargin(*p, c))
	}
	for i, p := range panels {
		place := vgdraw.Crop(c, slices.Max(margins)-margins[i], 0, 0, 0)
		if p != f.Plot {
			place.Min.Y = place.Max.Y - f.panelHeight
		}
		drawPanel(*p, place)
		c.Max.Y = place.Min.Y
	}
}

// leftMargin is the room that drawPanel takes for the vertical axis.
func leftMargin(p plot.Plot, c vgdraw.Canvas) vg.Length {
	label := p.Y.Label.TextStyle.Height(p.Y.Label.Text)
	p.X.Label.Text, p.Y.Label.Text = "", ""
	return label + p.DataCanvas(c).Min.X - c.Min.X
}

// height is that of the whole figure.
func (f figure) height() vg.Length {
	return vg.Length(len(f.above))*f.panelHeight + f.plotHeight + f.legend.height()
}
