package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/plotter"

	"pipscp/internal/study/chart"
)

// A sweepPlot has the first parameter of a sweep on the horizontal axis of all its panels.
type sweepPlot struct {
	*Report
	*view
	x      *chart.Axis
	places map[string]float64 // of that parameter's values
}

// sweepFigure draws a phase transition: the solvable share above, and the costs below.
func (r *Report) sweepFigure(v *view) figure {
	p := sweepPlot{r, v, &chart.Axis{Label: v.by[0]}, map[string]float64{}}
	p.placeValues()
	f := figure{name: "by-" + fileName(v.by...), offPage: v.offPage}
	f.caption = "Above, the share of puzzles that are known to have a solution. " +
		"A thin line adds any undecided ones, and an upright line is a 95% interval. "
	if len(v.by) == 2 && len(r.solvers) > 1 {
		f.Figure = p.grid()
		f.caption += "Below, each solver's median."
	} else {
		f.Figure = p.stack()
		f.caption += "Below, the median and the 95% quantile."
	}
	return f
}

// placeValues puts the values at themselves if all are numbers, and else at 0, 1, 2 and so on.
func (p sweepPlot) placeValues() {
	values := p.sweep(p.x.Label)
	isName := slices.ContainsFunc(values, func(g group) bool {
		_, isNumber := number(g.puzzles[0].parameters[p.x.Label])
		return !isNumber
	})
	for k, g := range values {
		p.places[g.name()], _ = strconv.ParseFloat(g.name(), 64)
		if isName || len(values) == 1 {
			p.places[g.name()], p.x.Names = float64(k), append(p.x.Names, g.name())
		}
	}
}

func (p sweepPlot) place(g group) float64 { return p.places[g.values[0]] }

// A layer is the groups that have one value of the second parameter. Without that, one layer has no name.
type layer struct {
	name   string
	groups []group
}

func (p sweepPlot) layers() (layers []layer) {
	if len(p.view.by) == 1 {
		return []layer{{"", p.groups}}
	}
	second := p.view.by[1]
	for _, value := range p.sweep(second) {
		isOther := func(g group) bool { return g.values[1] != value.name() }
		if groups := slices.DeleteFunc(slices.Clone(p.groups), isOther); len(groups) > 0 {
			layers = append(layers, layer{second + " = " + value.name(), groups})
		}
	}
	return layers
}

// shares has a curve for each layer. It is black where colours stand for solvers, and alone it has its intervals.
func (p sweepPlot) shares() *chart.Panel {
	panel := &chart.Panel{X: p.x, Y: percentAxis("% solvable")}
	for n, l := range p.layers() {
		style := chart.Curve(n)
		if len(p.solvers) > 1 || l.name == "" {
			style = style.Black()
		}
		var known, possible plotter.XYs
		for _, g := range l.groups {
			s := g.solvability()
			at := func(share float64) plotter.XY { return plotter.XY{X: p.place(g), Y: 100 * share} }
			known, possible = append(known, at(s.least)), append(possible, at(s.most))
			if l.name == "" {
				panel.Add(chart.Series{Style: chart.Guide, Points: plotter.XYs{at(s.low), at(s.high)}})
			}
		}
		panel.Add(chart.Series{Style: style.Thin(), Points: possible})
		panel.Add(chart.Series{Name: l.name, Style: style, Points: known})
	}
	if slices.ContainsFunc(p.groups, func(g group) bool { return g.solvability().undecided > 0 }) {
		panel.Add(chart.Series{Name: "thin: with undecided", Style: chart.Curve(0).Black().Thin()})
	}
	return panel
}

// stack is for one solver or one layer, and has a curve for each of the other. That leaves room for the tail, which
// shows the hard puzzles where they are too rare for the median.
func (p sweepPlot) stack() chart.Figure {
	cost := p.costAxis(nameOf(p.measure))
	panelOf := func(title string, q float64) *chart.Panel {
		panel := &chart.Panel{Title: title, X: p.x, Y: cost}
		for n, l := range p.layers() {
			for i, c := range p.solvers {
				points := p.quantiles(l.groups, p.place, i, q)
				panel.Add(chart.Series{Name: cmp.Or(l.name, c.name), Style: chart.Curve(n + i), Points: points})
			}
		}
		return panel
	}
	panels := []*chart.Panel{p.shares(), panelOf("median", 0.5), panelOf("95% quantile", 0.95)}
	return chart.Figure{{Panels: panels, Columns: 1, RowHeight: 4.5}}
}

// grid has a panel for each layer, with a curve for each solver.
func (p sweepPlot) grid() chart.Figure {
	cost := p.costAxis("median " + nameOf(p.measure))
	var panels []*chart.Panel
	for _, l := range p.layers() {
		panel := &chart.Panel{Title: l.name, X: p.x, Y: cost}
		for i := range p.solvers {
			panel.Add(p.curveOf(i, p.quantiles(l.groups, p.place, i, 0.5), plotter.NoStep))
		}
		panels = append(panels, panel)
	}
	columns := int(math.Ceil(math.Sqrt(float64(len(panels)))))
	if len(panels) == 3 {
		columns = 3 // which leaves no gap
	}
	return chart.Figure{
		{Panels: []*chart.Panel{p.shares()}, Columns: 1, RowHeight: 4},
		{Panels: panels, Columns: columns, RowHeight: 7},
	}
}
