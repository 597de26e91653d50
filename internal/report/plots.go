package report

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"

	"pipscp/internal/stats"
	"pipscp/puzzle/format"
)

// maxPoints, over all scatter plots, keeps the page small.
const maxPoints = 8000

func (r *Report) figures() []figure {
	figures := []figure{r.cactus()}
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

func (r *Report) timeRange() (low, high float64) {
	low = math.Inf(1)
	for _, s := range r.puzzles {
		for _, score := range s.scores {
			low, high = min(low, score.seconds), max(high, score.seconds)
		}
	}
	return low, high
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
	f := newFigure("cactus", "Cactus plot: each solver's times in ascending order. Lower and further right is better.", "puzzles decided", "time for each")
	for i, c := range r.solvers {
		var points plotter.XYs
		for k, seconds := range r.decidedValues(i, func(_ *subject, x score) float64 { return x.seconds }) {
			if k == 0 {
				points = append(points, plotter.XY{Y: seconds})
			}
			points = append(points, plotter.XY{X: float64(k + 1), Y: seconds})
		}
		f.addLine(c.name, points, styleOf(i), plotter.PreStep)
	}
	low, high := r.timeRange()
	timeAxis(&f.Y, low, high*math.Pow(high/low, 0.04*float64(len(r.solvers)))) // with room for the legend
	f.X.Min, f.X.Max = 0, float64(len(r.puzzles))
	return f
}

// profile is the performance profile of Dolan and Moré.
func (r *Report) profile() figure {
	f := newFigure("profile", "Performance profile: the share of puzzles that each solver decides within a factor of the fastest. Higher is better.",
		"factor of the fastest time", "% of puzzles")
	factors, widest := make([][]float64, len(r.solvers)), 10.0
	for i := range factors {
		factors[i] = r.decidedValues(i, func(s *subject, x score) float64 {
			fastest := x.seconds
			for _, other := range s.scores {
				if other.outcome.decided() {
					fastest = min(fastest, other.seconds)
				}
			}
			widest = max(widest, 1.5*x.seconds/fastest)
			return x.seconds / fastest
		})
	}
	for i, c := range r.solvers {
		points := plotter.XYs{{X: 1}}
		for k, factor := range factors[i] {
			points = append(points, plotter.XY{X: factor, Y: 100 * float64(k+1) / float64(len(r.puzzles))})
		}
		f.addLine(c.name, append(points, plotter.XY{X: widest, Y: points[len(points)-1].Y}), styleOf(i), plotter.PostStep)
	}
	logarithmic(&f.X, 1, widest, plainNumber)
	f.Y.Min, f.Y.Max, f.Legend.Top, f.Legend.Left, f.Legend.XOffs, f.Legend.YOffs = 0, 102, false, false, -4, 4
	return f
}

func (r *Report) growth(g group, number int) figure {
	name := fmt.Sprint("size-", number+1)
	if slices.Contains(format.Kinds(), g.name) {
		name = "size-" + g.name
	}
	f := newFigure(name, "Time against size, for "+g.name+": the median at each size, with an undecided run at its limit.", "dominoes or slots", "median time")
	low, high := math.Inf(1), 0.0
	for i, c := range r.solvers {
		bySize := map[int][]float64{}
		for _, s := range g.puzzles {
			bySize[max(s.size, 1)] = append(bySize[max(s.size, 1)], s.scores[i].seconds)
		}
		var points plotter.XYs
		for _, size := range slices.Sorted(maps.Keys(bySize)) {
			median := stats.Quantile(slices.Sorted(slices.Values(bySize[size])), 0.5)
			points, low, high = append(points, plotter.XY{X: float64(size), Y: median}), min(low, median), max(high, median)
		}
		f.addLine(c.name, points, styleOf(i), plotter.NoStep)
		f.addPoints("", points, glyphOf(i), 60)
	}
	timeAxis(&f.Y, low, high*math.Pow(2*high/low, 0.06*float64(len(r.solvers))))
	logarithmic(&f.X, f.X.Min, 1.1*f.X.Max, plainNumber)
	return f
}

func (r *Report) scatter(a, b int) figure {
	x, y, ratio := r.solvers[a].name, r.solvers[b].name, r.pairRatio(a, b)
	caption := fmt.Sprintf("Below the diagonal, %s is faster than %s. Its speed-up is %s (%s). Timeouts and other open runs lie on the edge.", y, x, ratioText(ratio), ratio.Interval())
	f := newFigure(fmt.Sprintf("scatter-%d-%d", a+1, b+1), caption, x, y)
	low, high := r.timeRange()
	high = max(high, 10*low)
	edge := high * math.Pow(10*high/low, 0.12)
	at := func(x score) float64 {
		if x.outcome.decided() {
			return x.seconds
		}
		return edge
	}
	pairs := len(r.solvers) * (len(r.solvers) - 1) / 2
	for _, g := range r.part("answer", answerOf) {
		var points plotter.XYs
		for _, s := range g.puzzles {
			points = append(points, plotter.XY{X: at(s.scores[a]), Y: at(s.scores[b])})
		}
		f.addPoints(g.name, points, glyphOf(slices.Index([]string{"solvable", "infeasible", "undecided"}, g.name)), min(1500, 4+maxPoints/pairs/3))
	}
	edgeAxis(&f.X, low, high, edge)
	edgeAxis(&f.Y, low, high, edge)
	corner := f.X.Min
	f.addLine("", plotter.XYs{{X: corner, Y: corner}, {X: edge, Y: edge}}, guide, plotter.NoStep)
	f.addLine("", plotter.XYs{{X: corner, Y: edge}, {X: edge, Y: edge}, {X: edge, Y: corner}}, guide, plotter.NoStep)
	if f.Legend.YOffs = -6; ratio.Value < 1 { // the legend goes where the points are not
		f.Legend.Top, f.Legend.Left, f.Legend.XOffs, f.Legend.YOffs = false, false, -6, 6
	}
	return f
}
