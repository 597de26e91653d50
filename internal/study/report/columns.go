package report

import (
	"fmt"
	"slices"
	"strings"

	"pipscp/internal/study/stats"
)

// A column of figures has a name on the command line and a header in the tables.
type column struct {
	name, header      string
	idle              string // a column that has only this, or empty cells, says nothing
	usually, inSweeps presence
}

// A presence says where a column appears unless the user chooses, if it says something.
type presence int

const (
	everywhere presence = iota
	ifRoom              // on the page, and in a paper if it fits
	onPage
	onRequest
)

var columns = []column{
	{"solved", "solved", "", everywhere, onRequest},
	{"refuted", "refuted", "", everywhere, onRequest},
	{"timed-out", "timed out", "0", everywhere, onPage},
	{"failed", "failed", "0", everywhere, onPage},
	{"wrong", "wrong", "0", everywhere, onPage},
	{"unconfirmed", "unconfirmed", "0", everywhere, onPage},
	{"undecided", "undecided", "0", everywhere, everywhere},
	{"par2", "PAR-2", "", everywhere, onPage},
	{"median", "median", "", ifRoom, everywhere},
	{"p95", "95%", "", ifRoom, everywhere},
	{"mean-cpu", "mean CPU", "", onPage, onRequest},
	{"speed-up", "speed-up", "", everywhere, onPage},
	{"interval", "95% interval", stats.Ratio{}.Interval(), everywhere, onPage},
	{"best-on", "best on", "", onPage, onRequest},
}

// ColumnNames lists what Report.Columns may hold.
func ColumnNames() (names []string) {
	for _, c := range columns {
		names = append(names, c.name)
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

// columnOf returns a column without a name for a header that cannot be chosen.
func columnOf(header string) column {
	for _, c := range columns {
		if c.header == header {
			return c
		}
	}
	return column{header: header}
}

// pageTables returns the tables of a whole report, in any markup.
func (r *Report) pageTables() (tables []table) {
	for _, t := range r.tables() {
		if !t.offPage {
			tables = append(tables, r.narrow(t, t.telling(onPage)))
		}
	}
	return tables
}

// narrow leaves a table the columns that the user chose, or else those at the usual places.
func (r *Report) narrow(t table, usual []int) table {
	if len(r.Columns) > 0 {
		return t.with(t.chosen(r.Columns))
	}
	return t.with(usual)
}

// chosen returns the places of the columns that cannot be chosen, and then those of the named ones.
func (t table) chosen(names []string) (places []int) {
	for _, name := range slices.Concat([]string{""}, names) {
		for k := t.Labels; k < len(t.Header); k++ {
			if columnOf(t.Header[k]).name == name {
				places = append(places, k)
			}
		}
	}
	return places
}

func (t table) presence(k int) presence {
	if t.isSweep {
		return columnOf(t.Header[k]).inSweeps
	}
	return columnOf(t.Header[k]).usually
}

// telling returns the places of the columns that say something, and are no rarer than a presence.
func (t table) telling(rarest presence) (places []int) {
	for k := t.Labels; k < len(t.Header); k++ {
		idle := columnOf(t.Header[k]).idle
		if idle == "0" && t.name == "all" && rarest == onPage {
			idle = "" // a page says once that nothing went amiss
		}
		says := slices.ContainsFunc(t.Rows, func(row []string) bool { return row[k] != "" && row[k] != idle })
		if says && t.presence(k) <= rarest {
			places = append(places, k)
		}
	}
	return places
}

// main returns the places of the columns that a paper gets by default.
func (t table) main() []int {
	places := t.telling(ifRoom)
	for i := len(places) - 1; i >= 0 && !t.with(places).isRoomy(); i-- {
		if t.presence(places[i]) == ifRoom {
			places = slices.Delete(places, i, i+1)
		}
	}
	return places
}

// with returns a table of the labels and the columns at these places.
func (t table) with(places []int) table {
	pick := func(row []string) []string {
		cells := slices.Clone(row[:t.Labels])
		for _, k := range places {
			cells = append(cells, row[k])
		}
		return cells
	}
	narrow := t
	narrow.Header, narrow.Rows = pick(t.Header), nil
	for _, row := range t.Rows {
		narrow.Rows = append(narrow.Rows, pick(row))
	}
	return narrow
}
