package report

import (
	"fmt"
	"slices"
	"strconv"

	"pipscp/internal/study/stats"
	"pipscp/internal/sys/display"
)

const virtualBest = "virtual best"

// A row is one solver on one group. Amounts are in the report's measure.
type row struct {
	group
	solver      string
	counts      [unconfirmed + 1]int
	par2, cpu   float64
	median, p95 quantile
	speedUp     *stats.Ratio // against the first solver
	share       float64      // of the virtual best's wins; -1 for that itself
}

func (r *Report) tabulate() {
	for _, g := range r.groups() {
		for i, c := range r.solvers {
			row := rowOf(g, c.name, func(s *subject) score { return s.scores[i] }, i > 0)
			row.share = shareOf(g.puzzles, i)
			r.rows = append(r.rows, row)
		}
		if len(r.solvers) > 1 && g.by != r.by {
			r.rows = append(r.rows, rowOf(g, virtualBest, (*subject).best, true))
		}
	}
}

func rowOf(g group, solver string, scoreOf func(*subject) score, compared bool) row {
	r, n := row{group: g, solver: solver, share: -1}, float64(len(g.puzzles))
	var scores []score
	for _, s := range g.puzzles {
		score := scoreOf(s)
		r.counts[score.outcome]++
		r.par2 += score.par2 / n
		r.cpu += score.cpu / n
		scores = append(scores, score)
	}
	r.median, r.p95 = quantileOf(scores, 0.5), quantileOf(scores, 0.95)
	if compared {
		r.speedUp = new(speedUp(g.puzzles, func(s *subject) score { return s.scores[0] }, scoreOf))
	}
	return r
}

// speedUp says how many times as fast b is as a, on the puzzles that show which of them is faster.
func speedUp(puzzles []*subject, a, b func(*subject) score) stats.Ratio {
	var above, below []float64
	for _, s := range puzzles {
		x, xCounts := a(s).costBeside(b(s))
		y, yCounts := b(s).costBeside(a(s))
		if xCounts && yCounts {
			above, below = append(above, x), append(below, y)
		}
	}
	return stats.GeometricRatio(above, below)
}

// costBeside is what a score counts as in a ratio with another. A timeout counts as far as it got, which
// understates the difference, and not at all if it ended before the other had its answer.
func (x score) costBeside(other score) (cost float64, counts bool) {
	if x.outcome != timedOut {
		return x.cost, x.outcome.decided()
	}
	cost = min(x.bound, x.cost)
	return cost, other.outcome.decided() && cost >= other.cost
}

// shareOf returns the share of the decided puzzles on which a solver was the best. Ties are split.
func shareOf(puzzles []*subject, solver int) float64 {
	var wins, decided float64
	for _, s := range puzzles {
		best, ties := s.best(), 0.0
		isBest := func(x score) bool { return x.outcome.decided() && x.par2 == best.par2 }
		for _, x := range s.scores {
			if isBest(x) {
				ties++
			}
		}
		decided += min(ties, 1)
		if isBest(s.scores[solver]) {
			wins += 1 / ties
		}
	}
	return wins / max(decided, 1)
}

// A table is text for people, in any markup.
type table struct {
	Title  string
	Header []string
	Rows   [][]string
	Labels int // how many columns at the left are names
}

// A series is a column to be: its heading, and how a row fills the cell under it.
type series struct {
	heading string
	cell    func(row) string
}

// tables returns one for each way of grouping.
func (r *Report) tables() (tables []table) {
	var columns []series
	for i, row := range r.rows {
		newTable := i == 0 || row.by != r.rows[i-1].by
		if newTable {
			t := table{Title: "By " + row.by, Labels: 2, Header: []string{row.by, "solver"}}
			columns = r.columnsOf(row.by)
			for _, c := range columns {
				t.Header = append(t.Header, c.heading)
			}
			tables = append(tables, t)
		}
		cells := []string{"", row.solver}
		if newTable || row.name != r.rows[i-1].name {
			cells[0] = row.name
		}
		for _, c := range columns {
			cells = append(cells, c.cell(row))
		}
		tables[len(tables)-1].Rows = append(tables[len(tables)-1].Rows, cells)
	}
	all := &tables[0]
	all.Title, all.Header, all.Labels = fmt.Sprintf("All %d puzzles", len(r.puzzles)), all.Header[1:], 1
	for i := range all.Rows {
		all.Rows[i] = all.Rows[i][1:]
	}
	if r.measure != wallClock {
		all.Title += ", in " + nameOf(r.measure)
	}
	return tables
}

func (r *Report) columnsOf(by string) (columns []series) {
	quantiles := []series{
		{"median", func(x row) string { return x.median.text(r.measure) }},
		{"95%", func(x row) string { return x.p95.text(r.measure) }},
	}
	if by == r.by {
		return append(r.sweepColumns(), quantiles...)
	}
	for o, heading := range []string{"solved", "refuted", "timed out", "failed", "wrong", "unconfirmed"} {
		if outcome(o) != unconfirmed || r.anyUnconfirmed() {
			columns = append(columns, series{heading, func(x row) string { return strconv.Itoa(x.counts[o]) }})
		}
	}
	columns = append(columns, series{"PAR-2", func(x row) string { return amountText(r.measure, x.par2) }})
	columns = append(columns, quantiles...)
	if r.measure.IsTime() {
		columns = append(columns, series{"mean CPU", row.cpuText})
	}
	ofSpeedUp := func(heading string, text func(stats.Ratio) string) series {
		return series{heading, func(x row) string {
			if x.speedUp == nil {
				return ""
			}
			return text(*x.speedUp)
		}}
	}
	return append(columns,
		ofSpeedUp("speed-up", ratioText), ofSpeedUp("95% interval", stats.Ratio.Interval), series{"best on", row.shareText})
}

func (r *Report) anyUnconfirmed() bool {
	return slices.ContainsFunc(r.rows[:len(r.solvers)], func(x row) bool { return x.counts[unconfirmed] > 0 })
}

func (r row) cpuText() string {
	if r.cpu == 0 {
		return ""
	}
	return display.Seconds(r.cpu)
}

func (r row) shareText() string {
	if r.share < 0 {
		return ""
	}
	return percent(r.share)
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func ratioText(r stats.Ratio) string {
	switch {
	case r.Pairs == 0:
		return "~"
	case !r.Significant():
		return "~" + stats.Digits(r.Value)
	}
	return stats.Digits(r.Value)
}

// extraColumns follow the fixed ones in CSV, where the report has something to put into them.
func (r *Report) extraColumns() (columns []series) {
	if r.measure != wallClock {
		columns = append(columns, series{"measure", func(row) string { return csvText(string(r.measure)) }})
	}
	if r.anyUnconfirmed() {
		columns = append(columns, series{"unconfirmed", func(x row) string { return strconv.Itoa(x.counts[unconfirmed]) }})
	}
	if r.by != "" {
		columns = append(columns, sweepNumbers...)
	}
	return columns
}
