package scan

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// JSON walks through a stream of JSON values without holding more than one puzzle.
type JSON struct {
	in      *bufio.Reader
	decoder *json.Decoder
	depth   int

	// unplaced is what the decoder has read from offset on, and offset lies on line.
	unplaced bytes.Buffer
	offset   int64
	line     int

	rest    []byte // what the decoder has not yet had of a line
	midLine bool   // the line goes on after rest
	between bool   // the decoder is looking for the next top-level value
}

// ErrStop ends a walk without a fault.
var ErrStop = errors.New("stop")

var (
	jsonStart  = regexp.MustCompile(`^(\{\s*("|\}|$)|\[\s*(\{|\]|$))`)
	jsonString = regexp.MustCompile(`"(?:\\.|[^"\\])*"`)
	plainKey   = regexp.MustCompile(`"\s*:`)
)

// LooksLikeJSON reports whether the lines start with a JSON object or a list of them.
func LooksLikeJSON(head []Line) bool {
	head = AfterTitle(head)
	return len(head) > 0 && jsonStart.MatchString(head[0].Text)
}

// WalkJSON calls visit before each top-level value of r, and yields the faults that it returns.
// In JSON Lines a broken line costs only itself; elsewhere broken JSON ends the walk.
func WalkJSON(r io.Reader, visit func(*JSON) error, yield func(Item) bool) {
	var seen bytes.Buffer
	head := AfterTitle(NewLines(io.TeeReader(io.LimitReader(r, 1<<20), &seen)).Take(20))
	r = transform.NewReader(io.MultiReader(&seen, r), jsonCleaner(seen.Bytes()))
	in := bufio.NewReader(r)
	if !isJSONLines(head) {
		(&JSON{in: in, line: 1}).walk(visit, yield)
		return
	}
	lines := NewLines(r)
	for lines.SkipTitle() {
		line, _ := lines.Next()
		in.Reset(bytes.NewReader(lines.scanner.Bytes())) // line.Text has lost the typographic quotes within strings
		if !(&JSON{in: in, line: line.Number}).walk(visit, yield) {
			return
		}
	}
	lines.Finish(yield)
}

// jsonCleaner is [plain] for the JSON that starts with head. Where the keys have plain quotes,
// typographic ones are part of a string, and stay.
func jsonCleaner(head []byte) transform.Transformer {
	keepQuotes := plainKey.Match(head)
	onlyCR := !bytes.Contains(head, []byte("\n"))
	return runes.Map(func(r rune) rune {
		switch cleaned := plain(r); {
		case cleaned == '"' && keepQuotes:
			return r
		case cleaned == '\r' && onlyCR:
			return '\n'
		case cleaned < 0:
			return ' '
		default:
			return cleaned
		}
	})
}

func isJSONLines(head []Line) bool {
	opens := func(l Line) bool { return strings.HasPrefix(l.Text, `{"`) || strings.HasPrefix(l.Text, `{ "`) }
	if len(head) < 2 || !opens(head[0]) || !opens(head[1]) {
		return false
	}
	whole := func(l Line) bool { return json.Valid([]byte(l.Text)) }
	return whole(head[0]) ||
		whole(head[1]) && !strings.HasSuffix(head[0].Text, "[") && !strings.HasSuffix(head[0].Text, ":")
}

// Read gives the decoder at most a line, so that it never reads ahead into the text after a value.
// Between values, a title, a comment or a fence becomes a blank line, and a pasted answer is the end.
func (j *JSON) Read(out []byte) (n int, err error) {
	if j.unplaced.Len() > MaxLine {
		return 0, fmt.Errorf(
			`one value takes more than the limit of %d MB; a longer list of days must be bare or under "puzzles"`, MaxLine>>20)
	}
	if len(j.rest) == 0 {
		j.rest, err = j.in.ReadSlice('\n')
		if len(j.rest) == 0 {
			return 0, err
		}
		if j.between && !j.midLine {
			line := Line{Text: string(bytes.TrimSpace(j.rest))}
			if j.offset > 0 && line.IsOutput() {
				j.in.Reset(strings.NewReader(""))
			}
			if strings.HasPrefix(line.Text, "#") || line.IsFence() || !strings.HasPrefix(line.Text, "{") && line.IsTitle() {
				j.rest = []byte("\n")
			}
		}
		j.midLine = err != nil
	}
	n = copy(out, j.rest)
	j.rest = j.rest[n:]
	j.unplaced.Write(out[:n])
	return n, nil
}

func (j *JSON) walk(visit func(*JSON) error, yield func(Item) bool) bool {
	j.decoder = json.NewDecoder(j)
	var err error
	for j.between = true; err == nil && j.decoder.More(); j.between = true {
		j.between = false
		err = visit(j)
	}
	if err == nil {
		// More also says no at a stray bracket and at a failed read.
		_, err = j.decoder.Token()
		if errors.Is(err, io.EOF) {
			return true
		}
	}
	return !errors.Is(err, ErrStop) && yield(Item{Err: j.place(err)})
}

// place gives an error its line. The decoder is given no line after the one at which it fails.
func (j *JSON) place(err error) error {
	if _, placed := errors.AsType[*Error](err); placed {
		return err
	}
	read := strings.TrimSpace("." + j.unplaced.String())
	last := j.line + strings.Count(read, "\n")
	_, broken := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return Errorf(last, "the JSON ends too early; the file may be cut short")
	case !broken:
		return Errorf(j.Line(), "%v", err)
	case IsGarbled(jsonString.ReplaceAllString(read[strings.LastIndexByte(read, '\n')+1:], "")):
		return Garbled(last)
	}
	return Errorf(last, "this is not valid JSON: %v", err)
}

// Line returns the line that the walk has reached.
func (j *JSON) Line() int {
	passed := j.unplaced.Next(int(j.decoder.InputOffset() - j.offset))
	j.offset += int64(len(passed))
	j.line += bytes.Count(passed, []byte("\n"))
	return j.line
}

// Value reads the next value whole.
func (j *JSON) Value() (Value, error) {
	var raw json.RawMessage
	if err := j.decoder.Decode(&raw); err != nil {
		return Value{}, err
	}
	return Value{raw, j.Line() - bytes.Count(raw, []byte("\n"))}, nil
}

// TooDeep returns the fault of JSON that is nested past [MaxDepth].
func TooDeep(line int) error {
	return Errorf(line, "the JSON is nested deeper than the limit of %d levels", MaxDepth)
}

// Enter walks into the next value: it calls member with each key of an object, or element for
// each element of a list, and these must read the value. It reports whether this was an object.
func (j *JSON) Enter(member func(key string) error, element func() error) (object bool, err error) {
	open, err := j.decoder.Token()
	if err != nil {
		return false, err
	}
	line := j.Line()
	object = open == json.Delim('{')
	if !object && (open != json.Delim('[') || element == nil) {
		return false, Errorf(line, "a JSON object should be here, but there is %.30v", open)
	}
	if j.depth == MaxDepth {
		return false, TooDeep(line)
	}
	j.depth++
	defer func() { j.depth-- }()
	for err == nil && j.decoder.More() {
		if !object {
			err = element()
			continue
		}
		var key json.Token
		key, err = j.decoder.Token()
		if err == nil {
			name, _ := key.(string) // the decoder has checked that
			err = member(name)
		}
	}
	if err == nil {
		_, err = j.decoder.Token()
	}
	return object, err
}
