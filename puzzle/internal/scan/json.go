package scan

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A Value is a piece of JSON and the line on which it starts.
type Value struct {
	Raw  json.RawMessage
	Line int
}

// Part returns the value part, which was cut out of v.
func (v Value) Part(part json.RawMessage) Value { return v.Parts([]json.RawMessage{part})[0] }

// Parts returns the values that were cut out of v, in that order.
func (v Value) Parts(parts []json.RawMessage) []Value {
	values := make([]Value, len(parts))
	rest := v.Raw
	line := v.Line
	for i, part := range parts {
		before, after, _ := bytes.Cut(rest, part)
		line += bytes.Count(before, []byte("\n"))
		values[i] = Value{part, line}
		line += bytes.Count(part, []byte("\n"))
		rest = after
	}
	return values
}

// A Member is a value within an object, or within a list, where it has no key.
type Member struct {
	Key string
	Value
}

// Members returns what v holds, in order and with any repeated keys. It is empty unless v is an object or a list.
func (v Value) Members() []Member {
	decoder := json.NewDecoder(bytes.NewReader(v.Raw))
	open, _ := decoder.Token() // a Value is valid JSON, so nothing here fails
	var members []Member
	line, counted := v.Line, 0
	for decoder.More() {
		var m Member
		if open == json.Delim('{') {
			key, _ := decoder.Token()
			m.Key, _ = key.(string)
		}
		if decoder.Decode(&m.Raw) != nil {
			break
		}
		start := int(decoder.InputOffset()) - len(m.Raw)
		line += bytes.Count(v.Raw[counted:start], []byte("\n"))
		m.Line, counted = line, start
		members = append(members, m)
	}
	return members
}

// A string is matched too, so that its text is left alone.
var floatOrString = regexp.MustCompile(`\d+[.eE][\d.eE+-]+|"(?:\\.|[^"\\])*"`)

// WithWholeNumbers turns 6.0 and 6E+00, as pandas and spreadsheets write them, into 6.
func WithWholeNumbers(raw []byte) []byte {
	return floatOrString.ReplaceAllFunc(raw, func(match []byte) []byte {
		number, err := strconv.ParseFloat(string(match), 64)
		if err != nil || number != math.Trunc(number) || number >= 1<<53 {
			return match
		}
		return strconv.AppendInt(nil, int64(number), 10)
	})
}

// Decode unmarshals v, which stands for what, and words a value of the wrong type.
func (v Value) Decode(into any, what string) error {
	raw := v.Raw
	err := json.Unmarshal(raw, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.HasPrefix(wrong.Value, "number ") {
		raw = WithWholeNumbers(raw)
		err = json.Unmarshal(raw, into)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line := v.Line + bytes.Count(raw[:min(int(wrong.Offset), len(raw))], []byte("\n"))
		if wrong.Field != "" {
			what += `, "` + wrong.Field + `",`
		}
		if number, ok := strings.CutPrefix(wrong.Value, "number "); ok {
			return Errorf(line, "%s holds %.30s, which is too large or not a whole number", what, number)
		}
		return Errorf(line, "%s holds a JSON %s where none belongs", what, wrong.Value)
	}
	return err
}

// JSON walks through a stream of JSON values without holding more than one puzzle.
type JSON struct {
	text    *jsonText
	decoder *json.Decoder
}

// ErrStop ends a walk without a fault.
var ErrStop = errors.New("stop")

var jsonStart = regexp.MustCompile(`^(\{\s*("|\}|$)|\[\s*(\{|\]|$))`)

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
	r = io.MultiReader(&seen, r)
	if !isJSONLines(head) {
		walkValues(newJSONText(r, 1), visit, yield)
		return
	}
	lines := NewLines(r)
	text := newJSONText(nil, 0)
	for lines.SkipTitle() {
		line, _ := lines.Next()
		// Cleaning has made typographic quotes plain, within strings too, so start from the file's bytes.
		source := bytes.TrimSpace(lines.scanner.Bytes())
		text.in.Reset(bytes.NewReader(source))
		*text = jsonText{in: text.in, line: line.Number, allowance: MaxLine}
		if !walkValues(text, visit, yield) {
			return
		}
	}
	lines.Finish(yield)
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

func walkValues(text *jsonText, visit func(*JSON) error, yield func(Item) bool) bool {
	j := &JSON{text, json.NewDecoder(text)}
	var err error
	for err == nil && j.decoder.More() {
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

func (j *JSON) place(err error) error {
	if _, placed := errors.AsType[*Error](err); placed {
		return err
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return Errorf(j.text.lineAt(j.text.offset-1), "the JSON ends too early; the file may be cut short")
	}
	offset := j.decoder.InputOffset()
	if _, ok := errors.AsType[*json.SyntaxError](err); !ok {
		return Errorf(j.text.lineAt(offset), "%v", err)
	}
	// A stream's error does not say where in the failed value it lies, but a second look does.
	rest, _ := io.ReadAll(j.decoder.Buffered())
	var value json.RawMessage
	if again, ok := errors.AsType[*json.SyntaxError](json.NewDecoder(bytes.NewReader(rest)).Decode(&value)); ok {
		offset += again.Offset - 1
	}
	return Errorf(j.text.lineAt(offset), "this is not valid JSON: %v", err)
}

// Line returns the line that the walk has reached.
func (j *JSON) Line() int { return j.text.lineAt(j.decoder.InputOffset()) }

// Value reads the next value whole.
func (j *JSON) Value() (Value, error) {
	j.text.allowance = j.decoder.InputOffset() + MaxLine
	var raw json.RawMessage
	if err := j.decoder.Decode(&raw); err != nil {
		return Value{}, err
	}
	return Value{raw, j.text.lineAt(j.decoder.InputOffset() - int64(len(raw)))}, nil
}

// Enter walks into the next value: it calls member with each key of an object, or element for
// each element of a list, and these must read the value. It reports whether this was an object.
func (j *JSON) Enter(member func(key string) error, element func() error) (object bool, err error) {
	j.text.allowance = j.decoder.InputOffset() + MaxLine
	open, err := j.decoder.Token()
	if err != nil {
		return false, err
	}
	object = open == json.Delim('{')
	if !object && (open != json.Delim('[') || element == nil) {
		return false, Errorf(j.Line(), "a JSON object should be here, but there is %.30v", open)
	}
	for j.decoder.More() && err == nil {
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
