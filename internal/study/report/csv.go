package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"pipscp/internal/study/stats"
	"pipscp/internal/study/table"
)

// CSV returns all rows with their numbers unrounded, and times in seconds.
func (r *Report) CSV() []byte {
	t := table.Table{Header: strings.Fields("by group solver puzzles solved refuted timed_out failed wrong " +
		"par2 median p95 mean_cpu speed_up low high best_share")}
	extra := r.extraColumns()
	for _, c := range extra {
		t.Header = append(t.Header, c.header)
	}
	for _, v := range r.views {
		for _, x := range v.rows {
			cells := []string{strings.Join(v.by, ","), x.name(), x.solver, strconv.Itoa(len(x.puzzles))}
			for _, n := range x.counts[:unconfirmed] {
				cells = append(cells, strconv.Itoa(n))
			}
			ratio := cmp.Or(x.speedUp, &stats.Ratio{Value: unmeasured, High: unmeasured})
			for _, amount := range []float64{
				x.par2, x.median.amount, x.p95.amount, x.cpu, ratio.Value, cmp.Or(ratio.Low, unmeasured), ratio.High, x.share,
			} {
				cells = append(cells, unrounded(amount))
			}
			for _, c := range extra {
				cells = append(cells, c.cell(x))
			}
			t.Rows = append(t.Rows, cells)
		}
	}
	return t.CSV()
}

// unrounded is empty for what was not measured.
func unrounded(x float64) string {
	if math.IsNaN(x) || x == unmeasured {
		return ""
	}
	return fmt.Sprintf("%.6g", x)
}

// extraColumns follow the fixed ones, where the report has something to put into them.
func (r *Report) extraColumns() (extra []column) {
	add := func(header string, cell func(row) string) { extra = append(extra, column{header: header, cell: cell}) }
	anyRow := func(holds func(row) bool) bool {
		return slices.ContainsFunc(r.views, func(v *view) bool { return slices.ContainsFunc(v.rows, holds) })
	}
	if r.measure != wallClock {
		add("measure", func(x row) string { return string(x.measure) })
	}
	if anyRow(func(x row) bool { return x.counts[unconfirmed] > 0 }) {
		add("unconfirmed", count(unconfirmed))
	}
	if r.by != nil {
		add("solvable", func(x row) string { return strconv.Itoa(x.solvability().solvable) })
		add("undecided", func(x row) string { return undecidedText(x.group) })
		add("solvable_low", func(x row) string { return unrounded(x.solvability().low) })
		add("solvable_high", func(x row) string { return unrounded(x.solvability().high) })
	}
	if anyRow(func(x row) bool { return x.median.bound()+x.p95.bound() != "" }) {
		add("median_bound", func(x row) string { return x.median.bound() })
		add("p95_bound", func(x row) string { return x.p95.bound() })
	}
	return extra
}
