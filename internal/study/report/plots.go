package report

import (
	"fmt"
	"slices"
	"strconv"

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
	for i, g := range byKind(r.puzzles) {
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
	what := nameOf(r.measure)
	caption := "Cactus plot: each solver's " + what + " for each puzzle, in ascending order. " +
		"Lower and further right is better."
	f := newFigure("cactus", caption, "puzzles decided", what+" for each")
	var costs []float64
	most := 1
	for i, c := range r.solvers {
		var points plotter.XYs
		for k, cost := range r.decidedValues(i, func(_ *subject, x score) float64 { return x.cost }) {
			if k == 0 {
				points = append(points, plotter.XY{Y: cost})
			}
			points = append(points, plotter.XY{X: float64(k + 1), Y: cost})
			costs = append(costs, cost)
			most = max(most, k+1)
		}
		f.addSolver(i, c.name, points, plotter.PreStep)
	}
	costAxis(&f.Y, r.measure, costs)
	countAxis(&f.X, 0, float64(most))
	return f
}

// profile is the performance profile of Dolan and Moré.
func (r *Report) profile() figure {
	caption := "Performance profile: the share of puzzles that each solver decides within a factor of the best. " +
		"Higher is better."
	f := newFigure("profile", caption, "factor of the best solver's "+nameOf(r.measure), "% of puzzles")
	factors, widest := make([][]float64, len(r.solvers)), 1.1
	for i := range factors {
		factors[i] = r.decidedValues(i, func(s *subject, x score) float64 {
			fastest := x.cost
			for _, other := range s.scores {
				if other.outcome.decided() {
					fastest = min(fastest, max(other.cost, x.noise))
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
	what := "median " + nameOf(r.measure)
	f := newFigure(name, "The "+what+" against size, for "+g.name+".", "dominoes or slots", what)
	sizes := partOf(g.puzzles, "size", func(s *subject) string { return strconv.Itoa(max(s.size, 1)) })
	var at []float64
	medians := make([][]float64, len(r.solvers))
	least := r.leastCost()
	for _, size := range sizes {
		at = append(at, float64(max(size.puzzles[0].size, 1)))
		for i := range medians {
			medians[i] = append(medians[i], size.quantile(i, 0.5).height(least))
		}
	}
	edge, someOpen := costAxis(&f.Y, r.measure, slices.Concat(medians...))
	if someOpen {
		f.caption += " One that depends on an undecided puzzle lies on the edge."
	}
	for i, c := range r.solvers {
		f.addSolver(i, c.name, pointsAt(at, medians[i], edge), plotter.NoStep)
	}
	low, high := at[0], at[len(at)-1]
	if high < 5*low {
		countAxis(&f.X, low, high)
	} else {
		logarithmic(&f.X, low, high, plainNumber)
	}
	f.offPage = low == high
	return f
}

func (r *Report) scatter(a, b int) figure {
	x, y, what := r.solvers[a].name, r.solvers[b].name, nameOf(r.measure)
	ratio := r.pairRatio(a, b)
	caption := fmt.Sprintf("Below the diagonal, %s does better than %s. Its speed-up is %s (%s).",
		y, x, ratioText(ratio), ratio.Interval())
	at := func(x score) float64 {
		if x.outcome.decided() {
			return x.cost
		}
		return unmeasured
	}
	var costs []float64
	for _, s := range r.puzzles {
		costs = append(costs, at(s.scores[a]), at(s.scores[b]))
	}
	f := newFigure(fmt.Sprintf("scatter-%d-%d", a+1, b+1), caption, what+" of "+x, what+" of "+y)
	f.offPage = a > 0
	costAxis(&f.Y, r.measure, costs)
	edge, someOpen := costAxis(&f.X, r.measure, costs)
	corner := f.X.Min
	if someOpen {
		f.caption += " Timeouts and other open runs lie on the edge."
		f.addLine(plotter.XYs{{X: corner, Y: edge}, {X: edge, Y: edge}, {X: edge, Y: corner}}, guide, plotter.NoStep)
	}
	f.addLine(plotter.XYs{{X: corner, Y: corner}, {X: edge, Y: edge}}, guide, plotter.NoStep)

	most := min(1500, 4+maxPoints/(len(r.solvers)-1)/3)
	for _, g := range partOf(r.puzzles, "answer", answerOf) {
		var points plotter.XYs
		for _, s := range g.puzzles {
			points = append(points, plotter.XY{X: min(at(s.scores[a]), edge), Y: min(at(s.scores[b]), edge)})
		}
		kind := slices.Index([]string{"solvable", "infeasible", "undecided"}, g.name)
		f.addPoints(g.name, points, glyphOf(kind), most)
	}
	return f
}

// pointsAt pairs places with costs, and puts the unmeasured ones on the edge.
func pointsAt(at, costs []float64, edge float64) (points plotter.XYs) {
	for k, place := range at {
		points = append(points, plotter.XY{X: place, Y: min(costs[k], edge)})
	}
	return points
}
