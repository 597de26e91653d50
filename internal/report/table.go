package report

import (
	"fmt"
	"slices"
	"strconv"

	"pipscp/internal/progress"
	"pipscp/internal/stats"
)

const virtualBest = "virtual best"

// A row is one solver on one group. Times are in seconds.
type row struct {
	group
	solver                 string
	counts                 [wrong + 1]int
	par2, median, p95, cpu float64
	speedUp                *stats.Ratio // against the first solver
	share                  float64      // of the virtual best's wins; -1 for that itself
}

func (r *Report) tabulate() {
	for _, g := range r.groups() {
		for i, c := range r.solvers {
			row := rowOf(g, c.name, func(s *subject) score { return s.scores[i] }, i > 0)
			row.share = shareOf(g.puzzles, i)
			r.rows = append(r.rows, row)
		}
		if len(r.solvers) > 1 {
			r.rows = append(r.rows, rowOf(g, virtualBest, (*subject).best, true))
		}
	}
}

func rowOf(g group, solver string, scoreOf func(*subject) score, compared bool) row {
	r, n := row{group: g, solver: solver, share: -1}, float64(len(g.puzzles))
	var times []float64
	for _, s := range g.puzzles {
		score := scoreOf(s)
		r.counts[score.outcome]++
		r.par2, r.cpu, times = r.par2+score.par2/n, r.cpu+score.cpu/n, append(times, score.seconds)
	}
	slices.Sort(times)
	if r.median, r.p95 = stats.Quantile(times, 0.5), stats.Quantile(times, 0.95); compared {
		r.speedUp = new(speedUp(g.puzzles, func(s *subject) score { return s.scores[0] }, scoreOf))
	}
	return r
}

// speedUp says how many times as fast b is as a, on the puzzles that one decided and neither
// failed on. A timeout counts at its limit, which understates the difference.
func speedUp(puzzles []*subject, a, b func(*subject) score) stats.Ratio {
	var above, below []float64
	for _, s := range puzzles {
		if x, y := a(s), b(s); min(x.outcome, y.outcome).decided() && max(x.outcome, y.outcome) <= timedOut {
			above, below = append(above, x.seconds), append(below, y.seconds)
		}
	}
	return stats.GeometricRatio(above, below)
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
		if decided += min(ties, 1); isBest(s.scores[solver]) {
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

// tables returns one for each way of grouping.
func (r *Report) tables() (tables []table) {
	for i, row := range r.rows {
		if i == 0 || row.by != r.rows[i-1].by {
			t := table{Title: "By " + row.by, Labels: 2, Header: []string{
				row.by, "solver", "solved", "refuted", "timed out", "failed", "wrong", "PAR-2", "median", "95%", "mean CPU", "speed-up", "95% interval", "best on",
			}}
			tables = append(tables, t)
		}
		cells := row.cells()
		if i > 0 && row.by == r.rows[i-1].by && row.name == r.rows[i-1].name {
			cells[0] = ""
		}
		tables[len(tables)-1].Rows = append(tables[len(tables)-1].Rows, cells)
	}
	all := &tables[0]
	all.Title, all.Header, all.Labels = fmt.Sprintf("All %d puzzles", len(r.puzzles)), all.Header[1:], 1
	for i := range all.Rows {
		all.Rows[i] = all.Rows[i][1:]
	}
	return tables
}

func (r row) cells() []string {
	cells := []string{r.name, r.solver}
	for _, n := range r.counts {
		cells = append(cells, strconv.Itoa(n))
	}
	// A quantile that an undecided run takes part in is only a lower bound.
	quantile := func(seconds, q float64) string {
		if q*float64(len(r.puzzles)-1) > float64(r.counts[solved]+r.counts[refuted]-1) {
			return ">" + progress.Seconds(seconds)
		}
		return progress.Seconds(seconds)
	}
	cpu, ratio, interval, share := "", "", "", ""
	if r.cpu > 0 {
		cpu = progress.Seconds(r.cpu)
	}
	if r.speedUp != nil {
		ratio, interval = ratioText(*r.speedUp), r.speedUp.Interval()
	}
	if r.share >= 0 {
		share = fmt.Sprintf("%.0f%%", 100*r.share)
	}
	return append(cells, progress.Seconds(r.par2), quantile(r.median, 0.5), quantile(r.p95, 0.95), cpu, ratio, interval, share)
}

func ratioText(r stats.Ratio) string {
	if !r.Significant() {
		return "~"
	}
	return stats.Digits(r.Value)
}
