package scan

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine bounds a line, and a JSON value that holds one puzzle.
const MaxLine = 4 << 20

// Decode returns r as UTF-8, if a byte-order mark says that it is UTF-16. Other bytes pass unchanged.
func Decode(r io.Reader) io.Reader {
	if r == nil {
		return noReader{}
	}
	return transform.NewReader(r, encodings.BOMOverride(transform.Nop))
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
	if !utf8.Valid(line) {
		line, _ = charmap.Windows1252.NewDecoder().Bytes(line) // every byte decodes
	}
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

// A noReader stands for a nil one.
type noReader struct{}

func (noReader) Read([]byte) (int, error) { return 0, errors.New("there is nothing to read") }
