// Package table writes a table, and the sentences round it, for a terminal, Markdown, LaTeX and CSV.
// Whatever a cell holds stays text in each of them.
package table

import (
	"regexp"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/display"
)

// A Table has columns of labels at the left, and then columns of figures.
type Table struct {
	Title  string
	Header []string
	Rows   [][]string
	Labels int // the number of columns that hold labels
}

// A Form writes the parts of a document in one language.
type Form struct {
	Paragraph, Item func(string) string
	Table           func(Table) string
}

// Shown returns the rows as people read them: a label that only repeats the row above is left out.
func (t Table) Shown() (rows [][]string) {
	for i, row := range t.Rows {
		cells := slices.Clone(row)
		for k := 0; i > 0 && k < t.Labels-1 && row[k] == t.Rows[i-1][k]; k++ {
			cells[k] = ""
		}
		rows = append(rows, cells)
	}
	return rows
}

func each(cells []string, escape func(string) string) (escaped []string) {
	for _, cell := range cells {
		escaped = append(escaped, escape(cell))
	}
	return escaped
}

// Terminal is plain text in aligned columns.
var Terminal = Form{
	Paragraph: func(text string) string { return lipgloss.Wrap(display.Printable(text), 110, "") + "\n" },
	Item:      func(text string) string { return "- " + display.Printable(text) + "\n" },
	Table:     Table.aligned,
}

func (t Table) aligned() string {
	rows := slices.Insert(t.Shown(), 0, t.Header)
	widths := make([]int, len(t.Header))
	for i := range rows {
		rows[i] = each(rows[i], display.Printable)
		for k, cell := range rows[i] {
			widths[k] = max(widths[k], lipgloss.Width(cell))
		}
	}
	text := display.Printable(t.Title) + "\n"
	for _, row := range rows {
		for k, cell := range row {
			side := lipgloss.Right
			if k < t.Labels {
				side = lipgloss.Left
			}
			row[k] = lipgloss.PlaceHorizontal(widths[k], side, cell)
		}
		text += strings.TrimRight(strings.Join(row, "  "), " ") + "\n"
	}
	return text
}

// Markdown is GitHub's.
var Markdown = Form{
	Paragraph: func(text string) string { return markdownText(text) + "\n" },
	Item:      func(text string) string { return "- " + markdownText(text) + "\n" },
	Table:     Table.markdown,
}

var markdownSigns = regexp.MustCompile("[\\\\`*_\\[\\]<|&$#!]|~~")

func markdownText(text string) string {
	return markdownSigns.ReplaceAllString(display.Printable(text), `\$0`)
}

func (t Table) markdown() string {
	line := func(row []string) string { return "| " + strings.Join(each(row, markdownText), " | ") + " |\n" }
	text := "## " + markdownText(t.Title) + "\n\n" + line(t.Header)
	text += strings.Repeat("|---", t.Labels) + strings.Repeat("|--:", len(t.Header)-t.Labels) + "|\n"
	for _, row := range t.Shown() {
		text += line(row)
	}
	return text
}

// CSV returns the header and the rows, each with all its labels.
func (t Table) CSV() []byte {
	text := record.CSVRow(t.Header)
	for _, row := range t.Rows {
		text = append(text, record.CSVRow(each(each(row, display.Printable), record.CSVText))...)
	}
	return text
}
