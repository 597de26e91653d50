package report

import (
	"fmt"
	"slices"
	"strings"
)

// A column of figures has a name on the command line and a header in the tables.
type column struct {
	name, header string
	inPapers     presence // unless the user chooses
}

type presence int

const (
	always presence = iota
	unlessZero
	ifRoom
	onRequest
)

var columns = []column{
	{"solved", "solved", always},
	{"refuted", "refuted", always},
	{"timed-out", "timed out", unlessZero},
	{"failed", "failed", unlessZero},
	{"wrong", "wrong", unlessZero},
	{"unconfirmed", "unconfirmed", unlessZero},
	{"undecided", "undecided", unlessZero},
	{"par2", "PAR-2", always},
	{"median", "median", ifRoom},
	{"p95", "95%", ifRoom},
	{"mean-cpu", "mean CPU", onRequest},
	{"speed-up", "speed-up", always},
	{"interval", "95% interval", always},
	{"best-on", "best on", onRequest},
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

// shownTables returns the tables with the columns that the user chose, or else with all.
func (r *Report) shownTables() []table {
	tables := r.tables()
	if len(r.Columns) > 0 {
		for i, t := range tables {
			tables[i] = t.with(t.chosen(r.Columns))
		}
	}
	return tables
}

// paperTables returns the tables with the columns that the user chose, or else with the main ones.
func (r *Report) paperTables() []table {
	tables := r.shownTables()
	if len(r.Columns) == 0 {
		for i, t := range tables {
			tables[i] = t.with(t.main())
		}
	}
	return tables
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

// main returns the places of the columns that a paper gets by default.
func (t table) main() (places []int) {
	for k := t.Labels; k < len(t.Header); k++ {
		presence := columnOf(t.Header[k]).inPapers
		counts := slices.ContainsFunc(t.Rows, func(row []string) bool { return strings.Trim(row[k], "0") != "" })
		filled := slices.ContainsFunc(t.Rows, func(row []string) bool { return row[k] != "" })
		if filled && presence != onRequest && (presence != unlessZero || counts) {
			places = append(places, k)
		}
	}
	if !slices.Contains(t.Header, "PAR-2") { // then the quantiles are all that it says of the solvers
		return places
	}
	for i := len(places) - 1; i >= 0 && !t.with(places).isRoomy(); i-- {
		if columnOf(t.Header[places[i]]).inPapers == ifRoom {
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
