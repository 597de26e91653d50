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

// A column of figures has a header in the tables, and a name if --columns can choose it.
type column struct {
	name, header      string
	usually, inSweeps presence
	cell              func(row) string
	idle              string // a column that has only this, or empty cells, says nothing
}

// A presence says where a column that says something appears, unless the user chooses the columns.
type presence int

const (
	everywhere presence = iota
	ifRoom              // on the page, and in a paper's table unless that has many columns
	onPage
	onRequest
	never
)

var columns = []column{
	{"", "puzzles", never, everywhere, ofGroup(func(g group) string { return strconv.Itoa(len(g.puzzles)) }), ""},
	{"undecided", "undecided", never, everywhere, ofGroup(undecidedText), "0"},
	{"", "solvable", never, everywhere, ofGroup(func(g group) string { return g.solvability().String() }), ""},
	{"", "its interval", never, everywhere, ofGroup(func(g group) string { return g.solvability().interval() }), ""},
	{"solved", "solved", everywhere, onRequest, count(solved), ""},
	{"refuted", "refuted", everywhere, onRequest, count(refuted), ""},
	{"timed-out", "timed out", everywhere, onPage, count(timedOut), "0"},
	{"failed", "failed", everywhere, onPage, count(failed), "0"},
	{"wrong", "wrong", everywhere, onPage, count(wrong), "0"},
	{"unconfirmed", "unconfirmed", everywhere, onPage, count(unconfirmed), "0"},
	{"par2", "PAR-2", everywhere, onPage, func(x row) string { return amountText(x.measure, x.par2) }, ""},
	{"median", "median", ifRoom, everywhere, func(x row) string { return x.median.text(x.measure) }, ""},
	{"p95", "95%", ifRoom, everywhere, func(x row) string { return x.p95.text(x.measure) }, ""},
	{"mean-cpu", "mean CPU", onPage, onRequest, row.cpuText, ""},
	{"speed-up", "speed-up", everywhere, onPage, ofSpeedUp(ratioText), ""},
	{"interval", "95% interval", everywhere, onPage, ofSpeedUp(stats.Ratio.Interval), stats.Ratio{}.Interval()},
	{"best-on", "best on", onPage, onRequest, func(x row) string { return percent(x.share) }, ""},
}

// ColumnNames lists what Report.Columns may hold.
func ColumnNames() (names []string) {
	for _, c := range columns {
		if c.name != "" {
			names = append(names, c.name)
		}
	}
	return names
}

// CheckColumns says what is wrong with a choice of columns.
func CheckColumns(names []string) error {
	known := ColumnNames()
	for i, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("there is no column %q; choose from %s", name, strings.Join(known, ", "))
		}
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("the column %s is given twice", name)
		}
	}
	return nil
}

// ofGroup is for a figure about the puzzles, which only the first solver's row has.
func ofGroup(text func(group) string) func(row) string {
	return func(x row) string {
		if x.speedUp != nil {
			return ""
		}
		return text(x.group)
	}
}

func undecidedText(g group) string { return strconv.Itoa(g.solvability().undecided) }

func count(o outcome) func(row) string {
	return func(x row) string { return strconv.Itoa(x.counts[o]) }
}

func ofSpeedUp(text func(stats.Ratio) string) func(row) string {
	return func(x row) string {
		if x.speedUp == nil {
			return ""
		}
		return text(*x.speedUp)
	}
}

func ratioText(r stats.Ratio) string {
	switch {
	case r.Pairs == 0:
		return "~"
	case !r.Significant():
		return "~" + stats.Digits(r.Value)
	}
	return stats.Digits(r.Value)
}

func (x row) cpuText() string {
	if x.cpu == unmeasured {
		return ""
	}
	return display.Seconds(x.cpu)
}

func percent(share float64) string {
	if math.IsNaN(share) {
		return ""
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}
