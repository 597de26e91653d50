package report

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/display"
)

// A markup writes the parts of a report in one language.
type markup struct {
	escape    func(string) string
	paragraph func(string) string
	item      func(string) string
	table     func(table) string
}

func (r *Report) write(m markup, tables []table) []byte {
	var parts []string
	escape := func(text string) string { return m.escape(display.Printable(text)) }
	list := func(title string, lines []string) {
		if len(lines) == 0 {
			return
		}
		text := m.paragraph(title)
		for _, line := range lines {
			text += m.item(escape(line))
		}
		parts = append(parts, text)
	}
	list("WRONG ANSWERS", r.wrongLines())
	parts = append(parts, m.paragraph(escape(r.verdict())))
	for _, t := range tables {
		parts = append(parts, m.table(t))
	}
	parts = append(parts, m.paragraph(escape(strings.TrimSpace(r.legend(tables...)+" "+r.startUps()))))
	list("Warnings", r.warnings())
	return []byte(strings.Join(parts, "\n"))
}

// escaped returns the header and the rows, as text that can be shown.
func (t table) escaped(escape func(string) string) (rows [][]string) {
	for _, row := range slices.Concat([][]string{t.Header}, t.Rows) {
		cells := make([]string, len(row))
		for k, cell := range row {
			cells[k] = escape(display.Printable(cell))
		}
		rows = append(rows, cells)
	}
	return rows
}

func same(text string) string   { return text }
func bullet(text string) string { return "- " + text + "\n" }

// Text returns the report for a terminal.
func (r *Report) Text() []byte {
	wrapped := func(text string) string { return lipgloss.Wrap(text, 110, "") + "\n" }
	return r.write(markup{same, wrapped, bullet, func(t table) string {
		rows, widths := t.escaped(same), make([]int, len(t.Header))
		for _, row := range rows {
			for k, cell := range row {
				widths[k] = max(widths[k], lipgloss.Width(cell))
			}
		}
		text := display.Printable(t.Title) + "\n"
		for _, row := range rows {
			for k, cell := range row {
				if pad := strings.Repeat(" ", widths[k]-lipgloss.Width(cell)); k < t.Labels {
					row[k] = cell + pad
				} else {
					row[k] = pad + cell
				}
			}
			text += strings.TrimRight(strings.Join(row, "  "), " ") + "\n"
		}
		return text
	}}, r.pageTables())
}

var markdownSigns = regexp.MustCompile("[\\\\`*_\\[\\]<|&$#!]|~~")

// Markdown returns the report without its pictures.
func (r *Report) Markdown() []byte {
	escape := func(text string) string { return markdownSigns.ReplaceAllString(text, `\$0`) }
	return r.write(markup{escape, func(text string) string { return text + "\n" }, bullet, func(t table) string {
		text := "## " + escape(display.Printable(t.Title)) + "\n\n"
		for i, row := range t.escaped(escape) {
			text += "| " + strings.Join(row, " | ") + " |\n"
			if i == 0 {
				text += strings.Repeat("|---", t.Labels) + strings.Repeat("|--:", len(row)-t.Labels) + "|\n"
			}
		}
		return text
	}}, append(r.pageTables(), r.portableSetUp()))
}

// Braces round [ and * keep them from being read as part of the \\ before them.
var latexSigns = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "_", `\_`, "%", `\%`,
	"^", `\textasciicircum{}`,
	"~", `$\sim$`, "<", `$<$`, ">", `$>$`, "|", `$|$`, "µ", `$\mu$`, "[", "{[}", "*", "{*}",
)

// LaTeX returns the tables, which need the package booktabs. All other text is in comments.
func (r *Report) LaTeX() []byte {
	comment := func(text string) string { return "% " + text + "\n" }
	tabulars := func(t table) string { return comment(texText(t.Title)) + t.tabulars() }
	return r.write(markup{texText, comment, comment, tabulars}, r.pageTables())
}

func csvText(name string) string { return record.CSVText(display.Printable(name)) }

// CSV returns all rows with their numbers unrounded, and times in seconds.
func (r *Report) CSV() []byte {
	header := strings.Fields("by group solver puzzles solved refuted timed_out failed wrong " +
		"par2 median p95 mean_cpu speed_up low high best_share")
	extra := r.extraColumns()
	for _, c := range extra {
		header = append(header, c.heading)
	}
	text := record.CSVRow(header)
	for _, row := range r.rows {
		cells := []string{csvText(row.by), csvText(row.name), csvText(row.solver), strconv.Itoa(len(row.puzzles))}
		for _, n := range row.counts[:unconfirmed] {
			cells = append(cells, strconv.Itoa(n))
		}
		numbers := []float64{row.par2, row.median.amount, row.p95.amount, row.cpu, -1, -1, -1, row.share}
		if ratio := row.speedUp; ratio != nil {
			copy(numbers[4:], []float64{ratio.Value, cmp.Or(ratio.Low, -1), ratio.High})
		}
		for _, x := range numbers {
			if x >= 0 && !math.IsInf(x, 0) {
				cells = append(cells, fmt.Sprintf("%.6g", x))
			} else {
				cells = append(cells, "")
			}
		}
		for _, c := range extra {
			cells = append(cells, c.cell(row))
		}
		text = append(text, record.CSVRow(cells)...)
	}
	return text
}
