package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An Axis is a key with the values that it is to take.
type Axis struct {
	Key    string
	Values []string
}

// A Setting is a key with one value.
type Setting struct{ Key, Value string }

// String returns s as [ParseSettings] reads it.
func (s Setting) String() string {
	items, _ := split(s.Value)
	if len(items) != 1 {
		return s.Key + `="` + s.Value + `"`
	}
	return s.Key + "=" + s.Value
}

// maxPoints keeps a slip of the hand from filling the memory.
const maxPoints = 10_000

// ParseAxes reads axes of the form KEY=V1,V2. A comma within brackets, braces or double quotes does not end a value,
// and quotes round a whole value are dropped. An error starts with the text at fault.
func ParseAxes(specs []string) ([]Axis, error) {
	var axes []Axis
	points := 1
	for _, spec := range specs {
		axis, err := parseAxis(spec)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", spec, err)
		}
		if slices.ContainsFunc(axes, func(a Axis) bool { return a.Key == axis.Key }) {
			return nil, fmt.Errorf("%s: %s is varied twice; put all its values in one list", spec, axis.Key)
		}
		points *= len(axis.Values)
		if points > maxPoints {
			return nil, fmt.Errorf("%s: the grid has more than %d points; give fewer values", spec, maxPoints)
		}
		axes = append(axes, axis)
	}
	return axes, nil
}

func parseAxis(spec string) (Axis, error) {
	key, list, found := strings.Cut(spec, "=")
	axis := Axis{Key: strings.TrimSpace(key)}
	if !found || axis.Key == "" {
		return axis, errors.New("write KEY=V1,V2")
	}
	items, err := split(list)
	if err != nil {
		return axis, err
	}
	for _, item := range items {
		value := unquote(item)
		switch {
		case item == "":
			return axis, errors.New("a value is missing; write KEY=V1,V2")
		case slices.Contains(axis.Values, value):
			return axis, fmt.Errorf("the value %s comes twice; remove one", item)
		}
		axis.Values = append(axis.Values, value)
	}
	return axis, nil
}

// ParseSettings reads KEY=VALUE,KEY=VALUE, with values as in [ParseAxes].
func ParseSettings(list string) ([]Setting, error) {
	items, err := split(list)
	if err != nil {
		return nil, err
	}
	var settings []Setting
	for _, item := range items {
		key, value, _ := strings.Cut(item, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		if key == "" || value == "" {
			return nil, fmt.Errorf("%q is not KEY=VALUE; a list goes in brackets, as in KEY=[a,b]", item)
		}
		settings = append(settings, Setting{key, unquote(value)})
	}
	return settings, nil
}

// split cuts a list at the commas that stand outside all brackets, braces and quotes.
func split(list string) ([]string, error) {
	var items []string
	start, depth, quoted := 0, 0, false
	for i, c := range list {
		switch {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case c == ',' && depth == 0:
			items = append(items, strings.TrimSpace(list[start:i]))
			start = i + 1
		}
	}
	if quoted || depth != 0 {
		return nil, errors.New("a bracket, brace or quote lacks its partner")
	}
	return append(items, strings.TrimSpace(list[start:])), nil
}

func unquote(value string) string {
	if len(value) >= 2 && value[0] == '"' && value[len(value)-1] == '"' {
		return value[1 : len(value)-1]
	}
	return value
}

// GridPoints returns every combination of values, with the last axis changing fastest.
// No axes give one point, which has no settings.
func GridPoints(axes []Axis) [][]Setting {
	points := [][]Setting{nil}
	for _, axis := range axes {
		var longer [][]Setting
		for _, point := range points {
			for _, value := range axis.Values {
				longer = append(longer, append(slices.Clip(point), Setting{axis.Key, value}))
			}
		}
		points = longer
	}
	return points
}
