package scan

import (
	"bytes"
	"encoding/json"
	"errors"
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

// Decode unmarshals v. If a value has the wrong type, the error calls v by the name in what, and gives the line.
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
