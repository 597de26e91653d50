package report

import (
	"fmt"
	"regexp"
	"strings"
)

// Widths are in ems of \footnotesize.
const (
	textWidth  = 38.5 // the least that the class article has, at 10, 11 or 12 pt
	columnGap  = 0.8
	leastLabel = 8.0 // a longer label may have to wrap at this width
	roomyLabel = 11.0
)

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// paperFiles returns each table as LaTeX that fits a page, by the name of its file.
func (r *Report) paperFiles() map[string][]byte {
	files := map[string][]byte{}
	for _, t := range r.tables() {
		t = r.narrow(t, t.main())
		stem := strings.Trim(notInNames.ReplaceAllString(strings.ToLower(t.name), "-"), "-")
		name := stem
		for n := 2; files["table-"+name+".tex"] != nil; n++ {
			name = fmt.Sprint(stem, "-", n)
		}
		files["table-"+name+".tex"] = paperTable(t, name, r.legend(t))
	}
	return files
}

// paperTable writes a table in as many parts as its width needs. They share one number.
func paperTable(t table, name, legend string) []byte {
	title := texWrapping(t.Title)
	continued := `\caption[]{` + title + ` (continued).}\\`
	caption := fmt.Sprintf(`\caption[{%s}]{%s. %s}\label{tab:\pipscpstudy-%s}\\`, title, title, texWrapping(legend), name)
	lines := []string{
		`% Needs \usepackage{array,booktabs,longtable}. Its label is tab:pipscp-` + name + ".",
		`\begingroup`,
		`\providecommand{\pipscpstudy}{pipscp}`,
		`\footnotesize`,
		fmt.Sprintf(`\setlength{\tabcolsep}{%gem}`, columnGap/2),
		`\setlength{\LTleft}{0pt}\setlength{\LTright}{0pt}\setlength{\LTcapwidth}{\linewidth}`,
	}
	for i, part := range t.fitting(textWidth - min(t.width(t.Labels-1), leastLabel)) {
		if i > 0 {
			lines = append(lines, `\addtocounter{table}{-1}`)
			caption = continued
		}
		head := part.texHead()
		lines = append(lines,
			`\begin{longtable}{`+part.texColumns()+`}`,
			caption, head, `\endfirsthead`,
			continued, head, `\endhead`,
			`\bottomrule`, `\endfoot`)
		lines = append(lines, part.texRows()...)
		lines = append(lines, `\end{longtable}`)
	}
	return []byte(strings.Join(append(lines, `\endgroup`, ""), "\n"))
}

// fitting splits the columns of figures among tables, so that in each they take no more than the room.
func (t table) fitting(room float64) (parts []table) {
	var places []int
	for k := t.Labels; k < len(t.Header); k++ {
		need := columnGap + t.width(k)
		if t.with(places).figuresWidth()+need > room && len(places) > 0 {
			cut := len(places)
			if strings.HasSuffix(t.Header[k], "interval") && cut > 1 { // it stays beside its estimate
				cut--
			}
			parts = append(parts, t.with(places[:cut]))
			places = places[cut:]
		}
		places = append(places, k)
	}
	return append(parts, t.with(places))
}

// isRoomy reports whether the table fits in one part, with no cramped labels.
func (t table) isRoomy() bool {
	return min(t.width(t.Labels-1), roomyLabel)+t.figuresWidth() <= textWidth
}

func (t table) figuresWidth() (ems float64) {
	for k := t.Labels; k < len(t.Header); k++ {
		ems += columnGap + t.width(k)
	}
	return ems
}

// width is at least that of a column whose header has a line for each word.
func (t table) width(k int) (widest float64) {
	for _, word := range strings.Fields(t.Header[k]) {
		widest = max(widest, texWidth(word))
	}
	for _, row := range t.Rows {
		widest = max(widest, texWidth(row[k]))
	}
	return widest
}

// texColumns gives the last label what the figures leave, and wraps it if that is too little.
func (t table) texColumns() string {
	figures := t.figuresWidth()
	label := "l"
	if t.width(t.Labels-1)+figures > textWidth {
		label = fmt.Sprintf(`>{\raggedright\arraybackslash\hangindent=1em}p{\dimexpr\linewidth-%.2fem\relax}`, figures)
	}
	return `@{\extracolsep{\fill}}` + label + strings.Repeat("r", len(t.Header)-t.Labels) + "@{}"
}

func (t table) texHead() string {
	cells := []string{texWrapping(t.Header[t.Labels-1])}
	for _, header := range t.Header[t.Labels:] {
		cells = append(cells, texStacked(header))
	}
	return "\\toprule\n" + strings.Join(cells, " & ") + " \\\\\n\\midrule"
}

// texRows gives the name of a group a line of its own, since a column for it would take too much room.
func (t table) texRows() (lines []string) {
	const heading = `\multicolumn{%d}{@{}l@{}}{\rlap{\parbox[t]{\linewidth}{\raggedright\itshape\strut %s\strut}}} \\*`
	group := make([]string, t.Labels-1)
	for i, row := range t.Rows {
		cells := []string{texWrapping(row[t.Labels-1])}
		for _, cell := range row[t.Labels:] {
			cells = append(cells, texText(cell))
		}
		isNew := false
		for k := range group {
			if row[k] != "" {
				group[k], isNew = t.Header[k]+": "+row[k], true
			}
		}
		if isNew {
			if i > 0 {
				lines = append(lines, `\addlinespace`)
			}
			lines = append(lines, fmt.Sprintf(heading, len(cells), texWrapping(strings.Join(group, ", "))))
		}
		lines = append(lines, strings.Join(cells, " & ")+` \\`)
	}
	return lines
}
