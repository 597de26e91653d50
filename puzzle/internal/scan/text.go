package scan

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxLine bounds a line, and a JSON value that holds one puzzle.
const MaxLine = 4 << 20

// MaxDepth bounds the nesting of lists and objects. A list of days under "puzzles" needs 8.
const MaxDepth = 100

// IsGarbled reports whether text has the character that stands for a byte that is no text.
func IsGarbled(text string) bool { return strings.ContainsRune(text, utf8.RuneError) }

// Garbled returns the fault of a line of a puzzle that holds a byte that is no text.
func Garbled(line int) error {
	return &Error{line, "the line holds a byte that is no text; save the file as UTF-8"}
}

// Blame returns the fault of the first garbled line that is no title or comment, or else err.
func Blame(lines []Line, err error) error {
	for _, line := range lines {
		if IsGarbled(line.Text) && !line.IsTitle() && !strings.HasPrefix(strings.TrimSpace(line.Text), "#") {
			return Garbled(line.Number)
		}
	}
	return err
}

// plain undoes what word processors and web pages do to a character. It returns -1 for
// the invisible ones.
func plain(r rune) rune {
	switch r {
	case '\uFEFF', '\u200B', '\u200E', '\u200F', '\u2060', '\x1A':
		return -1
	case '−', '–', '—', '‐', '‑', '‒':
		return '-'
	case '“', '”', '„':
		return '"'
	case '‘', '’':
		return '\''
	}
	if r >= utf8.RuneSelf && unicode.IsSpace(r) {
		return ' '
	}
	return r
}

func clean(line []byte) string {
	return strings.TrimRightFunc(strings.Map(plain, string(line)), unicode.IsSpace)
}

// newLineScanner splits at LF, CRLF and CR. It never waits to see whether LF follows CR.
func newLineScanner(r io.Reader) *bufio.Scanner {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, MaxLine)
	afterCR := false
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		if n := bytes.IndexAny(data[start:], "\r\n"); n >= 0 {
			afterCR = data[start+n] == '\r'
			return start + n + 1, data[start : start+n], nil
		}
		if atEOF && len(data) > start {
			return len(data), data[start:], nil
		}
		return 0, nil, nil
	})
	return scanner
}
