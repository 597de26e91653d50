package scan

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxDepth bounds the nesting of lists and objects. A list of days under "puzzles" needs 8.
const MaxDepth = 100

var (
	errValueTooLarge = fmt.Errorf(
		`one value takes more than the limit of %d MB; a longer list of days must be bare or under "puzzles"`, MaxLine>>20)
	errTooDeep = fmt.Errorf("the JSON is nested deeper than the limit of %d levels", MaxDepth)
)

// jsonText cleans JSON as it streams by. Outside strings it undoes typographic characters;
// between values it drops titles, comments and fences. It also remembers where lines start.
type jsonText struct {
	in *bufio.Reader

	offset    int64   // bytes passed on
	allowance int64   // the offset that must not be passed
	line      int     // the line before the first of breaks
	breaks    []int64 // the offsets of line ends that are not yet forgotten

	depth             int
	closer            rune // the quote that ends the current string; 0 outside strings
	escaped, afterCR  bool
	dropping, midLine bool
	inOutput, started bool
}

func newJSONText(r io.Reader, line int) *jsonText {
	return &jsonText{in: bufio.NewReader(r), line: line, allowance: MaxLine}
}

func (t *jsonText) Read(out []byte) (n int, err error) {
	if t.offset > t.allowance {
		return 0, errValueTooLarge
	}
	for n+utf8.UTFMax <= len(out) && err == nil {
		if t.depth > MaxDepth {
			err = errTooDeep
			break
		}
		var r rune
		var size int
		r, size, err = t.in.ReadRune()
		if err != nil {
			break
		}
		if r == utf8.RuneError && size == 1 && t.closer == 0 {
			r = ' ' // the no-break space of Windows-1252
		}
		r = t.pass(r)
		if r == '\n' {
			t.breaks = append(t.breaks, t.offset+int64(n))
		}
		if r >= 0 {
			n += utf8.EncodeRune(out[n:], r)
		}
	}
	t.offset += int64(n)
	if n > 0 {
		return n, nil
	}
	return 0, err
}

// pass returns what stands for r in clean JSON, or -1 for nothing.
func (t *jsonText) pass(r rune) rune {
	wasCR := t.afterCR
	t.afterCR = r == '\r'
	switch {
	case r == '\n' && wasCR:
		return -1
	case r == '\n' || r == '\r':
		t.dropping = false
		t.midLine = false
		t.closer = 0
		return '\n'
	case t.dropping || t.inOutput:
		return -1
	case t.closer != 0:
		return t.passInString(r)
	}
	cleaned := plain(r)
	if cleaned <= ' ' {
		return cleaned
	}
	if !t.midLine && t.depth == 0 && t.opensAside(cleaned) {
		return -1
	}
	t.midLine = true
	t.started = true
	switch cleaned {
	case '"':
		t.closer = r
	case '{', '[':
		t.depth++
	case '}', ']':
		t.depth--
	}
	return cleaned
}

func (t *jsonText) passInString(r rune) rune {
	switch {
	case t.escaped:
		t.escaped = false
	case r == '\\':
		t.escaped = true
	case r == '"' || t.closer != '"' && plain(r) == '"':
		t.closer = 0
		return '"'
	}
	return r
}

// opensAside reports whether the line that starts with first is no JSON, and starts to drop it.
func (t *jsonText) opensAside(first rune) bool {
	if first == '{' {
		return false
	}
	rest, _ := t.in.Peek(200) // less at the end of the file
	text, _, _ := strings.Cut(strings.ReplaceAll(string(rest), "\r", "\n"), "\n")
	line := Line{Text: string(first) + clean([]byte(text))}
	t.inOutput = t.started && line.IsOutput()
	t.dropping = first == '#' || line.IsFence() || line.IsTitle()
	return t.dropping
}

// lineAt returns the line of the byte at offset, and forgets all before it.
func (t *jsonText) lineAt(offset int64) int {
	n, _ := slices.BinarySearch(t.breaks, offset)
	t.line += n
	t.breaks = t.breaks[n:]
	return t.line
}
