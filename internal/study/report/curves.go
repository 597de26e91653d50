package report

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

// A costPanel shows one quantile of one solver's cost.
type costPanel struct {
	solver int
	q      float64
	name   string
}

// costPanels gives each solver a panel of its own, so that the look of a curve means only one thing.
// A single solver leaves room for the tail, which shows the hard puzzles where they are too rare for the median.
func (r *Report) costPanels() (panels []costPanel) {
	for i := range r.solvers {
		panels = append(panels, costPanel{i, 0.5, "median " + nameOf(r.measure)})
	}
	if len(panels) == 1 {
		panels = append(panels, costPanel{0, 0.95, "95% quantile"})
	}
	return panels
}

func (p costPanel) heights(groups []group, least float64) (costs []float64) {
	for _, g := range groups {
		costs = append(costs, g.quantile(p.solver, p.q).height(least))
	}
	return costs
}

// curves is the figure of two parameters: the first runs along the axis, and each value of the second has a curve.
func (r *Report) curves() figure {
	shown := r.costPanels()
	last := len(shown) - 1
	caption := "Above, the share of puzzles that are known to have a solution; a thin line adds any undecided ones. " +
		"Below, quantiles of the " + nameOf(r.measure) + ". One that depends on an undecided puzzle lies on the edge."
	f := newFigure(figureName(r.by...), caption, r.by[0], shown[last].name)
	f.plotHeight, f.panelHeight = curvesPanelHeight+0.7*vg.Centimeter, curvesPanelHeight
	grid, along := r.sweep(r.by...), r.sweep(r.by[0])
	at, numeric := positions(along)
	places := map[string]float64{}
	for k, g := range along {
		places[g.name] = at[k]
	}

	share := newSharePanel()
	panels := []figure{share}
	for _, p := range shown[:last] {
		panels = append(panels, newFigure("", "", "", p.name))
	}
	for _, panel := range panels {
		f.above = append(f.above, panel.Plot)
	}
	panels = append(panels, f)
	least := r.leastCost()
	var costs []float64
	for _, p := range shown {
		costs = append(costs, p.heights(grid, least)...)
	}
	var edge float64
	for i, panel := range panels[1:] {
		edge, _ = costAxis(&panel.Y, r.measure, costs) // all have one scale
		if len(r.solvers) > 1 {
			panel.setTitle(r.solvers[i].name)
		}
	}

	anyUndecided := false
	for n, curve := range r.sweep(r.by[1]) {
		groups := slices.DeleteFunc(slices.Clone(grid), func(g group) bool { return g.values[1] != curve.name })
		if len(groups) == 0 {
			continue
		}
		var xs []float64
		var known, possible plotter.XYs
		for _, g := range groups {
			x, s := places[g.values[0]], g.solvability()
			xs = append(xs, x)
			known = append(known, plotter.XY{X: x, Y: 100 * s.least})
			possible = append(possible, plotter.XY{X: x, Y: 100 * s.most})
		}
		if !slices.Equal(known, possible) {
			anyUndecided = true
			share.addThin(n, possible)
		}
		f.legend.add(r.by[1]+" = "+curve.name, share.addCurve(n, known)...)
		for i, panel := range panels[1:] {
			panel.addCurve(n, pointsAt(xs, shown[i].heights(groups, least), edge))
		}
	}
	if anyUndecided {
		f.legend.add("thin: with undecided", thinSample)
	}
	for _, panel := range panels {
		parameterAxis(&panel.X, along, at, numeric)
	}
	return f
}

const curvesPanelHeight = 5 * vg.Centimeter

// addCurve draws the ith line with a mark on every point, which shows where there are puzzles.
// It returns the samples for a legend.
func (f figure) addCurve(i int, points plotter.XYs) []plot.Thumbnailer {
	line := &plotter.Line{XYs: points, LineStyle: styleOf(i)}
	marks := &plotter.Scatter{XYs: points, GlyphStyle: glyphOf(i)}
	f.Add(line, marks)
	return []plot.Thumbnailer{line, marks}
}
