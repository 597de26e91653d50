package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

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
		if len(r.solvers) > 1 && g.values == nil {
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
			noise := max(a(s).noise, b(s).noise)
			above, below = append(above, max(x, noise)), append(below, max(y, noise))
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
// It is NaN if there are none.
func shareOf(puzzles []*subject, solver int) float64 {
	var wins, decided float64
	for _, s := range puzzles {
		best, ties := s.best(), 0.0
		isBest := func(x score) bool { return x.outcome.decided() && x.par2 <= max(best.par2, x.noise, best.noise) }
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
	return wins / decided
}

// A table is text for people, in any markup.
type table struct {
	Title  string
	Header []string
	Rows   [][]string
	Labels int // how many columns at the left are names

	name    string // in that of its file
	isSweep bool
	offPage bool // it has its file, but would add nothing to the page
}

// A series is a column to be: its heading, and how a row fills the cell under it.
type series struct {
	heading string
	cell    func(row) string
}

// tables returns one for each way of grouping, with every column. One that parts the puzzles as a parameter
// of the sweep does, or as an earlier table does, stays off the page.
func (r *Report) tables() (tables []table) {
	shown := map[string]bool{partition(r.sweep(r.by...)): true}
	for _, parameter := range r.by {
		shown[partition(r.sweep(parameter))] = true
	}
	for rest := r.rows; len(rest) > 0; {
		var groups []group
		end := 0
		for ; end < len(rest) && rest[end].by == rest[0].by; end++ {
			if rest[end].solver == rest[0].solver {
				groups = append(groups, rest[end].group)
			}
		}
		t := r.tableOf(rest[:end])
		if parts := partition(groups); !t.isSweep && len(groups) > 1 {
			t.offPage, shown[parts] = shown[parts], true
		}
		tables, rest = append(tables, t), rest[end:]
	}
	return tables
}

// tableOf returns the table of the rows of one way of grouping.
func (r *Report) tableOf(rows []row) table {
	first := rows[0]
	t := table{Title: "By " + first.by, Header: []string{first.by}, name: first.by, isSweep: first.values != nil}
	labelsOf := func(x row) []string { return []string{x.name} }
	switch {
	case t.isSweep:
		pooled := r.by[:len(r.by)-len(first.values)]
		t.Header = slices.Clone(r.by[len(pooled):])
		t.Title = "By " + strings.Join(t.Header, " and ")
		if len(pooled) > 0 {
			t.Title, t.offPage = t.Title+", over all values of "+pooled[0], true
		}
		labelsOf = func(x row) []string { return x.values }
	case first.by == "all":
		t.Title, t.Header = fmt.Sprintf("All %d puzzles", len(r.puzzles)), nil
		if r.measure != wallClock {
			t.Title += ", in " + nameOf(r.measure)
		}
		labelsOf = func(row) []string { return nil }
	}
	namesSolvers := len(r.solvers) > 1 || t.Header == nil
	if namesSolvers {
		t.Header = append(t.Header, "solver")
	}
	t.Labels = len(t.Header)
	columns := r.solverColumns()
	if t.isSweep {
		columns = append(r.sweepColumns(), columns...)
	}
	for _, c := range columns {
		t.Header = append(t.Header, c.heading)
	}
	var above []string
	for _, x := range rows {
		if isVirtualBest := x.share < 0; isVirtualBest && x.by != "all" {
			continue
		}
		cells := slices.Clone(labelsOf(x))
		for k := 0; k < len(above) && cells[k] == above[k]; k++ {
			cells[k] = ""
		}
		above = labelsOf(x)
		if namesSolvers {
			cells = append(cells, x.solver)
		}
		for _, c := range columns {
			cells = append(cells, c.cell(x))
		}
		t.Rows = append(t.Rows, cells)
	}
	return t
}

func (r *Report) solverColumns() (columns []series) {
	for o, heading := range []string{"solved", "refuted", "timed out", "failed", "wrong", "unconfirmed"} {
		if outcome(o) != unconfirmed || r.anyUnconfirmed() || len(r.Columns) > 0 {
			columns = append(columns, series{heading, func(x row) string { return strconv.Itoa(x.counts[o]) }})
		}
	}
	columns = append(columns,
		series{"PAR-2", func(x row) string { return amountText(r.measure, x.par2) }},
		series{"median", func(x row) string { return x.median.text(r.measure) }},
		series{"95%", func(x row) string { return x.p95.text(r.measure) }})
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
	if len(r.solvers) == 1 && len(r.Columns) == 0 {
		return columns
	}
	return append(columns,
		ofSpeedUp("speed-up", ratioText), ofSpeedUp("95% interval", stats.Ratio.Interval), series{"best on", row.shareText})
}

func (r *Report) anyUnconfirmed() bool {
	return slices.ContainsFunc(r.rows[:len(r.solvers)], func(x row) bool { return x.counts[unconfirmed] > 0 })
}

func (r row) cpuText() string {
	if r.cpu == unmeasured {
		return ""
	}
	return display.Seconds(r.cpu)
}

func (r row) shareText() string {
	if r.share < 0 || math.IsNaN(r.share) {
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
	if r.by != nil {
		columns = append(columns, sweepNumbers...)
	}
	if slices.ContainsFunc(r.rows, func(x row) bool { return x.median.bound()+x.p95.bound() != "" }) {
		columns = append(columns,
			series{"median_bound", func(x row) string { return x.median.bound() }},
			series{"p95_bound", func(x row) string { return x.p95.bound() }})
	}
	return columns
}
