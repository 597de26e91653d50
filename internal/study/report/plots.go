package report

import (
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/plot/plotter"

	"pipscp/internal/study/chart"
)

// A figure is a chart with the name of its files, and its caption on the page.
type figure struct {
	chart.Figure
	name, caption string
	offPage       bool // it has its files, but would add nothing to the page
}

func (r *Report) figures() (figures []figure) {
	for _, v := range r.views {
		if v.isSweep {
			figures = append(figures, r.sweepFigure(v))
		}
	}
	figures = append(figures, r.cactus())
	if len(r.solvers) > 1 {
		figures = append(figures, r.profile())
	}
	for _, kind := range byKind(r.puzzles) {
		figures = append(figures, r.growth(kind))
	}
	for b := range r.solvers {
		for a := range b {
			figures = append(figures, r.scatter(a, b))
		}
	}
	return figures
}

func (r *Report) costAxis(label string) *chart.Axis {
	axis := &chart.Axis{Label: label, Log: true}
	if r.measure.IsTime() {
		axis.Text = func(seconds float64) string {
			if seconds < 999 {
				return amountText(r.measure, seconds)
			}
			return fmt.Sprintf("%.7g s", seconds) // which stays a round number
		}
	}
	return axis
}

func (r *Report) curveOf(solver int, points plotter.XYs, step plotter.StepKind) chart.Series {
	return chart.Series{Name: r.solvers[solver].name, Style: chart.Curve(solver), Points: points, Step: step}
}

// quantiles returns a quantile of a solver's cost in each group, at the group's place.
func (r *Report) quantiles(groups []group, place func(group) float64, solver int, q float64) (points plotter.XYs) {
	for _, g := range groups {
		height := chart.Open
		if found := g.quantile(solver, q); found.exact {
			height = max(found.amount, r.least)
		}
		points = append(points, plotter.XY{X: place(g), Y: height})
	}
	return points
}

// decidedValues returns a value for each puzzle that a solver decided, in ascending order.
func (r *Report) decidedValues(solver int, value func(*subject, score) float64) (values []float64) {
	for _, s := range r.puzzles {
		if score := s.scores[solver]; score.outcome.decided() {
			values = append(values, value(s, score))
		}
	}
	slices.Sort(values)
	return values
}

func (r *Report) cactus() figure {
	what := nameOf(r.measure)
	panel := &chart.Panel{X: &chart.Axis{Label: "puzzles decided"}, Y: r.costAxis(what + " for each")}
	panel.X.Include(0, 1)
	for i := range r.solvers {
		var points plotter.XYs
		for k, cost := range r.decidedValues(i, func(_ *subject, x score) float64 { return x.cost }) {
			points = append(points, plotter.XY{X: float64(k + 1), Y: cost})
		}
		panel.Add(r.curveOf(i, points, plotter.PreStep))
	}
	caption := "Cactus plot: each solver's " + what + " for each puzzle, in ascending order. " +
		"Lower and further right is better."
	return figure{Figure: chart.Single(panel), name: "cactus", caption: caption}
}

// profile is the performance profile of Dolan and Moré.
func (r *Report) profile() figure {
	panel := &chart.Panel{
		X: &chart.Axis{Label: "factor of the best solver's " + nameOf(r.measure), Log: true},
		Y: percentAxis("% of puzzles"),
	}
	factors, widest := make([][]float64, len(r.solvers)), 1.1
	for i := range factors {
		factors[i] = r.decidedValues(i, func(s *subject, x score) float64 {
			factor := x.cost / min(x.cost, max(s.score(best).cost, x.noise))
			widest = max(widest, factor)
			return factor
		})
	}
	for i := range factors {
		points := plotter.XYs{{X: 1}}
		for k, factor := range factors[i] {
			if factor == points[len(points)-1].X {
				points = points[:len(points)-1]
			}
			points = append(points, plotter.XY{X: factor, Y: 100 * float64(k+1) / float64(len(r.puzzles))})
		}
		panel.Add(r.curveOf(i, append(points, plotter.XY{X: widest, Y: points[len(points)-1].Y}), plotter.PostStep))
	}
	caption := "Performance profile: the share of puzzles that each solver decides within a factor of the best. " +
		"Higher is better."
	return figure{Figure: chart.Single(panel), name: "profile", caption: caption}
}

func percentAxis(label string) *chart.Axis {
	axis := &chart.Axis{Label: label}
	axis.Include(0, 100)
	return axis
}

func (r *Report) growth(kind group) figure {
	sizes := partOf(kind.puzzles, func(s *subject) string { return strconv.Itoa(s.size) })
	size := func(g group) float64 { return float64(max(g.puzzles[0].size, 1)) }
	what := "median " + nameOf(r.measure)
	isWide := size(sizes[len(sizes)-1]) >= 5*size(sizes[0])
	panel := &chart.Panel{X: &chart.Axis{Label: "dominoes or slots", Log: isWide}, Y: r.costAxis(what)}
	for i := range r.solvers {
		panel.Add(r.curveOf(i, r.quantiles(sizes, size, i, 0.5), plotter.NoStep))
	}
	caption := "The " + what + " against size, for " + kind.name() + "."
	return figure{chart.Single(panel), "size-" + fileName(kind.name()), caption, len(sizes) == 1}
}

func (r *Report) scatter(a, b int) figure {
	x, y, what := r.solvers[a].name, r.solvers[b].name, nameOf(r.measure)
	panel := &chart.Panel{X: r.costAxis(what + " of " + x), Y: r.costAxis(what + " of " + y)}
	at := func(x score) float64 {
		if x.outcome.decided() {
			return x.cost
		}
		return chart.Open
	}
	var costs []float64
	for _, s := range r.puzzles {
		costs = append(costs, at(s.scores[a]), at(s.scores[b]))
	}
	panel.X.Include(costs...)
	panel.Y.Include(costs...)
	panel.Add(chart.Series{Style: chart.Guide, Points: plotter.XYs{{}, {X: slices.Max(costs), Y: slices.Max(costs)}}})
	for _, g := range partOf(r.puzzles, answerOf) {
		style := chart.Curve(slices.Index([]string{"solvable", "infeasible", "undecided"}, g.name()))
		dots := chart.Series{Name: g.name(), Style: style.Marks()}
		for _, s := range g.puzzles {
			dots.Points = append(dots.Points, plotter.XY{X: at(s.scores[a]), Y: at(s.scores[b])})
		}
		panel.Add(dots)
	}
	f := figure{Figure: chart.Single(panel), name: fmt.Sprintf("scatter-%d-%d", a+1, b+1), offPage: a > 0}
	if !f.offPage {
		ratio := *r.overall()[b].speedUp
		f.caption = fmt.Sprintf("Below the diagonal, %s does better than %s. Its speed-up is %s (%s).",
			y, x, ratioText(ratio), ratio.Interval())
	}
	return f
}
