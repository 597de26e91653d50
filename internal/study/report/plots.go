package report

import (
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/plot/plotter"

	"pipscp/puzzle/format"
)

// maxPoints, over all scatter plots on the page, keeps it small.
const maxPoints = 8000

func (r *Report) figures() []figure {
	figures := append(r.sweepFigures(), r.cactus())
	if len(r.solvers) > 1 {
		figures = append(figures, r.profile())
	}
	for i, g := range r.part("kind", func(s *subject) string { return s.kind }) {
		figures = append(figures, r.growth(g, i))
	}
	for b := range r.solvers {
		for a := range b {
			figures = append(figures, r.scatter(a, b))
		}
	}
	return figures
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
	what := r.measure.name()
	caption := "Cactus plot: each solver's " + what + " for each puzzle, in ascending order. " +
		"Lower and further right is better."
	f := newFigure("cactus", caption, "puzzles decided", what+" for each")
	costs, most := emptyExtent(), 1
	for i, c := range r.solvers {
		var points plotter.XYs
		for k, cost := range r.decidedValues(i, func(_ *subject, x score) float64 { return x.cost }) {
			if k == 0 {
				points = append(points, plotter.XY{Y: cost})
			}
			points = append(points, plotter.XY{X: float64(k + 1), Y: cost})
			costs.add(cost)
			most = max(most, k+1)
		}
		f.addSolver(i, c.name, points, plotter.PreStep)
	}
	costAxis(&f.Y, r.measure, costs.low, costs.high)
	countAxis(&f.X, 0, float64(most))
	return f
}

// profile is the performance profile of Dolan and Moré.
func (r *Report) profile() figure {
	caption := "Performance profile: the share of puzzles that each solver decides within a factor of the best. " +
		"Higher is better."
	f := newFigure("profile", caption, "factor of the best solver's "+r.measure.name(), "% of puzzles")
	factors, widest := make([][]float64, len(r.solvers)), 1.1
	for i := range factors {
		factors[i] = r.decidedValues(i, func(s *subject, x score) float64 {
			fastest := x.cost
			for _, other := range s.scores {
				if other.outcome.decided() {
					fastest = min(fastest, other.cost)
				}
			}
			widest = max(widest, x.cost/fastest)
			return x.cost / fastest
		})
	}
	logarithmic(&f.X, 1, widest, plainNumber)
	end := f.X.Max
	for i, c := range r.solvers {
		points := plotter.XYs{{X: 1}}
		for k, factor := range factors[i] {
			if factor == points[len(points)-1].X {
				points = points[:len(points)-1]
			}
			points = append(points, plotter.XY{X: factor, Y: 100 * float64(k+1) / float64(len(r.puzzles))})
		}
		f.addSolver(i, c.name, append(points, plotter.XY{X: end, Y: points[len(points)-1].Y}), plotter.PostStep)
	}
	countAxis(&f.Y, 0, 100)
	return f
}

func (r *Report) growth(g group, number int) figure {
	name := fmt.Sprint("size-", number+1)
	if slices.Contains(format.Kinds(), g.name) {
		name = "size-" + g.name
	}
	what := "median " + r.measure.name()
	f := newFigure(name, "The "+what+" against size, for "+g.name+".", "dominoes or slots", what)
	sizes, costs, someOpen := emptyExtent(), emptyExtent(), false
	lines, least := make([]plotter.XYs, len(r.solvers)), r.leastCost()
	for i := range lines {
		bySize := map[int][]score{}
		for _, s := range g.puzzles {
			bySize[max(s.size, 1)] = append(bySize[max(s.size, 1)], s.scores[i])
		}
		for _, size := range slices.Sorted(maps.Keys(bySize)) {
			point := plotter.XY{X: float64(size), Y: unmeasured}
			if median := quantileOf(bySize[size], 0.5); median.exact {
				point.Y = max(median.amount, least)
				costs.add(point.Y)
			} else {
				someOpen = true
			}
			sizes.add(point.X)
			lines[i] = append(lines[i], point)
		}
	}
	costAxis(&f.Y, r.measure, costs.low, costs.high)
	edge := f.Y.Max
	if someOpen {
		edge = addEdge(&f.Y)
		f.caption += " One that depends on an undecided puzzle lies on the edge."
	}
	for i, points := range lines {
		for k := range points {
			points[k].Y = min(points[k].Y, edge)
		}
		f.addSolver(i, r.solvers[i].name, points, plotter.NoStep)
	}
	if sizes.high < 5*sizes.low {
		countAxis(&f.X, sizes.low, sizes.high)
	} else {
		logarithmic(&f.X, sizes.low, sizes.high, plainNumber)
	}
	f.offPage = sizes.low == sizes.high
	return f
}

func (r *Report) scatter(a, b int) figure {
	x, y, what := r.solvers[a].name, r.solvers[b].name, r.measure.name()
	ratio := r.pairRatio(a, b)
	caption := fmt.Sprintf("Below the diagonal, %s does better than %s. Its speed-up is %s (%s).",
		y, x, ratioText(ratio), ratio.Interval())
	costs, someOpen := emptyExtent(), false
	for _, s := range r.puzzles {
		for _, score := range []score{s.scores[a], s.scores[b]} {
			if score.outcome.decided() {
				costs.add(score.cost)
			} else {
				someOpen = true
			}
		}
	}
	f := newFigure(fmt.Sprintf("scatter-%d-%d", a+1, b+1), caption, what+" of "+x, what+" of "+y)
	f.offPage = a > 0
	costAxis(&f.X, r.measure, costs.low, costs.high)
	costAxis(&f.Y, r.measure, costs.low, costs.high)
	corner, edge := f.X.Min, f.X.Max
	if someOpen {
		edge = addEdge(&f.X)
		addEdge(&f.Y)
		f.caption += " Timeouts and other open runs lie on the edge."
		f.addLine(plotter.XYs{{X: corner, Y: edge}, {X: edge, Y: edge}, {X: edge, Y: corner}}, guide, plotter.NoStep)
	}
	f.addLine(plotter.XYs{{X: corner, Y: corner}, {X: edge, Y: edge}}, guide, plotter.NoStep)
	at := func(x score) float64 {
		if x.outcome.decided() {
			return x.cost
		}
		return edge
	}
	most := min(1500, 4+maxPoints/(len(r.solvers)-1)/3)
	for _, g := range r.part("answer", answerOf) {
		var points plotter.XYs
		for _, s := range g.puzzles {
			points = append(points, plotter.XY{X: at(s.scores[a]), Y: at(s.scores[b])})
		}
		kind := slices.Index([]string{"solvable", "infeasible"}, g.name)
		if kind < 0 {
			kind = 2
		}
		f.addPoints(g.name, points, glyphOf(kind), most)
	}
	return f
}
