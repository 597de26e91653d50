package table

import (
	"fmt"
	"regexp"
	"strings"

	"charm.land/lipgloss/v2"
	"golang.org/x/text/unicode/norm"

	"pipscp/internal/sys/display"
)

const (
	linesPerPart = 30 // so many fit on a page, with a caption and a note
	labelWidth   = 28 // in characters; a longer label goes on in the next line
	headingWidth = 70
)

// LaTeX has each table as a tabular, for the user to place. All other text is in comments.
var LaTeX = Form{
	Paragraph: comment,
	Item:      comment,
	Table:     func(t Table) string { return comment(t.Title) + strings.Join(t.tabulars(), "\n") },
}

func comment(text string) string { return "% " + texText(text) + "\n" }

// Float returns the table as a float, with a caption, the label tab:pipscp-NAME and a note below.
// It suits a page of one column or two. A long table takes several floats, which share one number.
func (t Table) Float(name, note string) []byte {
	text := `% Needs \usepackage{booktabs,graphicx}. Its label is tab:pipscp-` + name + ".\n"
	parts := t.tabulars()
	if len(parts) > 1 {
		text += fmt.Sprintf("\\extrafloats{%d}\n", len(parts)) // LaTeX holds only so many that wait for a page
	}
	for i, part := range parts {
		caption := fmt.Sprintf(`\caption{%s}\label{tab:\pipscpstudy-%s}`, texProse(t.Title), name)
		if i > 0 {
			caption = fmt.Sprintf(`\addtocounter{table}{-1}\caption[]{%s (continued)}`, texProse(t.Title))
		}
		if i == len(parts)-1 {
			part += "\\par\\medskip\\parbox{\\linewidth}{" + texProse(note) + "}\n"
		}
		text += "\\begin{table*}[tp]\n\\providecommand{\\pipscpstudy}{pipscp}\n" + caption + "\n" +
			"\\smallskip\\centering\\footnotesize\n" + part + "\\end{table*}\n"
	}
	return []byte(text)
}

// tabulars returns the table in parts of at most a page. The last label has a column. The others head their rows in
// a line of their own, which saves width.
func (t Table) tabulars() (parts []string) {
	var lines []string
	heading := ""
	for _, row := range t.Rows {
		if len(lines) >= linesPerPart {
			parts = append(parts, t.tabular(lines))
			lines, heading = nil, ""
		}
		if t.headingOf(row) != heading {
			heading = t.headingOf(row)
			for _, piece := range texLines(heading, headingWidth) {
				lines = append(lines, fmt.Sprintf(`\multicolumn{%d}{@{}l}{\itshape %s}`, len(row)-t.Labels+1, piece))
			}
		}
		label := texLines(row[t.Labels-1], labelWidth)
		figures := each(row[t.Labels:], texText)
		indent := ""
		if heading != "" {
			indent = `\enspace `
		}
		lines = append(lines, indent+strings.Join(append([]string{label[0]}, figures...), " & "))
		for _, piece := range label[1:] {
			lines = append(lines, indent+`\quad `+piece)
		}
	}
	return append(parts, t.tabular(lines))
}

func (t Table) headingOf(row []string) string {
	var words []string
	for k := range t.Labels - 1 {
		words = append(words, t.Header[k]+": "+row[k])
	}
	return strings.Join(words, ", ")
}

// tabular lets LaTeX measure the lines, and shrink them if they are wider than the page.
func (t Table) tabular(lines []string) string {
	return strings.Join([]string{
		`\sbox0{\setlength{\tabcolsep}{0.5em}%`,
		`\begin{tabular}{@{}l` + strings.Repeat("r", len(t.Header)-t.Labels) + `@{}}`,
		`\toprule`,
		strings.Join(each(t.Header[t.Labels-1:], texStacked), " & ") + ` \\`,
		`\midrule`,
		strings.Join(lines, " \\\\\n") + ` \\`,
		`\bottomrule`,
		`\end{tabular}%`,
		`}\noindent\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi`,
		``,
	}, "\n")
}

// typeset matches a decomposed character that pdflatex can set with no package.
var typeset = regexp.MustCompile(
	`^([ -~µßæÆœŒøØłŁ]|[A-Za-z][\x{300}-\x{304}\x{306}-\x{308}\x{30a}-\x{30c}\x{327}])$`)

// settable names by its code each character on which pdflatex would stop.
func settable(text string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(display.Printable(text)) {
		if r < 0x180 && typeset.MatchString(norm.NFD.String(string(r))) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "<U+%04X>", r)
		}
	}
	return out.String()
}

// Braces round [ and * keep them from being read as part of the \\ before them.
var texSigns = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "_", `\_`, "%", `\%`,
	"^", `\textasciicircum{}`, "--", "-{}-",
	"~", `$\sim$`, "<", `$<$`, ">", `$>$`, "|", `$|$`, "µ", `$\mu$`, "[", "{[}", "*", "{*}",
)

// texText returns LaTeX that prints the text.
func texText(text string) string { return texSigns.Replace(settable(text)) }

// texLines is texText in lines of at most a width, which end after a sign that parts words where they can.
func texLines(text string, width int) []string {
	return each(strings.Split(lipgloss.Wrap(settable(text), width, ",:/"), "\n"), texText)
}

// texProse is texText for a paragraph, in which LaTeX may break a long name.
func texProse(text string) string {
	word := func(word string) string { return strings.Join(texLines(word, labelWidth), `\allowbreak{}`) }
	return strings.Join(each(strings.Fields(settable(text)), word), " ")
}

// texStacked is texText with a line for each word.
func texStacked(text string) string {
	if !strings.Contains(text, " ") {
		return texText(text)
	}
	return `\begin{tabular}[b]{@{}r@{}}` + strings.ReplaceAll(texText(text), " ", `\\`) + `\end{tabular}`
}
