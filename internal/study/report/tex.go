package report

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"pipscp/internal/sys/display"
)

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

// texText returns LaTeX that prints the text.
func texText(text string) string { return latexSigns.Replace(settable(text)) }

// texStacked is texText with a line for each word.
func texStacked(text string) string {
	if !strings.Contains(text, " ") {
		return texText(text)
	}
	return `\begin{tabular}[b]{@{}r@{}}` + strings.ReplaceAll(texText(text), " ", `\\`) + `\end{tabular}`
}

// breakAfter is how much TeX should dislike to end a line after a sign.
var breakAfter = map[rune]int{',': 10, ':': 20, '/': 10, '_': 200, '-': 200, '=': 500}

// texWrapping is texText for a name that may be wider than its place. A line may end after a sign
// that parts words, and as a last resort within a long word.
func texWrapping(text string) string {
	const longWord = leastLabel - 1.5 // which leaves room for the indent
	var out strings.Builder
	word, penalty := 0.0, 0
	for _, r := range settable(text) {
		width := texWidth(string(r))
		if penalty == 0 && (word+width > longWord || r == '\\') {
			penalty = 5000
		}
		if r == ' ' {
			word = 0
		} else if penalty > 0 {
			fmt.Fprintf(&out, `\penalty%d{}`, penalty)
			word = 0
		}
		out.WriteString(latexSigns.Replace(string(r)))
		word += width
		penalty = breakAfter[r]
	}
	return out.String()
}

// texWidth is at least the width of the text in Computer Modern, in ems.
func texWidth(text string) (ems float64) {
	for _, r := range settable(text) {
		switch {
		case strings.ContainsRune(".,:;il", r):
			ems += 0.28
		case strings.ContainsRune(" -()fjrst", r):
			ems += 0.4
		case unicode.IsDigit(r) || strings.ContainsRune("acego", r):
			ems += 0.51
		case strings.ContainsRune("mw%<>~", r):
			ems += 0.84
		case r == 'µ':
			ems += 0.62
		case 'a' <= r && r <= 'z':
			ems += 0.57
		case strings.ContainsRune("MWÆŒ", r):
			ems += 1.03
		default:
			ems += 0.8
		}
	}
	return ems
}
