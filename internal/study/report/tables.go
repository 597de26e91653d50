package report

import (
	"fmt"
	"slices"
	"strings"

	"pipscp/internal/study/table"
)

// Text returns the report for a terminal.
func (r *Report) Text() []byte { return r.write(table.Terminal, r.pageTables()) }

// Markdown returns the report without its pictures.
func (r *Report) Markdown() []byte {
	return r.write(table.Markdown, append(r.pageTables(), r.setUp(r.measure.IsTime())))
}

// LaTeX returns the tables as tabulars. All other text is in comments.
func (r *Report) LaTeX() []byte { return r.write(table.LaTeX, r.pageTables()) }

func (r *Report) write(form table.Form, tables []table.Table) []byte {
	var parts []string
	list := func(title string, items []string) {
		text := form.Paragraph(title)
		for _, item := range items {
			text += form.Item(item)
		}
		if len(items) > 0 {
			parts = append(parts, text)
		}
	}
	list("WRONG ANSWERS", r.wrongLines())
	parts = append(parts, form.Paragraph(r.verdict()))
	for _, t := range tables {
		parts = append(parts, form.Table(t))
	}
	parts = append(parts, form.Paragraph(r.pageNote(tables)))
	list("Warnings", r.warnings())
	return []byte(strings.Join(parts, "\n"))
}

func (r *Report) pageTables() (tables []table.Table) {
	for _, v := range r.views {
		if !v.offPage {
			tables = append(tables, r.table(v, onPage))
		}
	}
	return tables
}

// table returns that of a view, with the columns that the user chose, or else those that are no rarer than a presence.
func (r *Report) table(v *view, rarest presence) table.Table {
	t := table.Table{Title: "By " + strings.Join(v.by, " and "), Header: slices.Clone(v.by)}
	if v == r.views[0] {
		t.Title, t.Header = fmt.Sprintf("All %d puzzles", len(r.puzzles)), nil
		if r.measure != wallClock {
			t.Title += ", in " + nameOf(r.measure)
		}
	} else if v.isSweep && len(v.by) < len(r.by) {
		t.Title += ", over all values of " + r.by[0]
	}
	groupLabels := len(t.Header)
	if len(r.solvers) > 1 || groupLabels == 0 {
		t.Header = append(t.Header, "solver")
	}
	t.Labels = len(t.Header)
	shown := r.columnsOf(v, rarest)
	for _, c := range shown {
		t.Header = append(t.Header, c.header)
	}
	for _, x := range v.rows {
		if x.solver == virtualBest && groupLabels > 0 {
			continue
		}
		cells := slices.Concat(x.values[:groupLabels], []string{x.solver})[:t.Labels]
		for _, c := range shown {
			cells = append(cells, c.cell(x))
		}
		t.Rows = append(t.Rows, cells)
	}
	return t
}

func (r *Report) columnsOf(v *view, rarest presence) (shown []column) {
	if len(r.Columns) > 0 {
		for _, name := range slices.Concat([]string{""}, r.Columns) {
			for _, c := range columns {
				if c.name == name && v.presenceOf(c) != never {
					shown = append(shown, c)
				}
			}
		}
		return shown
	}
	for _, c := range columns {
		if v.presenceOf(c) <= rarest && r.tells(c, v, rarest) {
			shown = append(shown, c)
		}
	}
	const roomy = 7 // so many columns fit across a paper
	for i, c := range slices.Backward(shown) {
		if rarest == ifRoom && v.presenceOf(c) == ifRoom && len(shown) > roomy {
			shown = slices.Delete(shown, i, i+1)
		}
	}
	return shown
}

func (v *view) presenceOf(c column) presence {
	if v.isSweep {
		return c.inSweeps
	}
	return c.usually
}

// tells reports whether a column says something in a view.
func (r *Report) tells(c column, v *view, rarest presence) bool {
	switch {
	case c.name == "mean-cpu" && !r.measure.IsTime(): // a table of work is the same on every machine
		return false
	case c.name == "best-on" && len(r.solvers) == 1:
		return false
	case c.idle == "0" && c.name != "unconfirmed" && v == r.views[0] && rarest == onPage:
		return true // a page says once that nothing went amiss
	}
	return slices.ContainsFunc(v.rows, func(x row) bool { return c.cell(x) != "" && c.cell(x) != c.idle })
}
