package config

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"google.golang.org/protobuf/reflect/protoreflect"

	"pipscp/cpsat/satpb"
)

// CP-SAT's parameters are not declared here: protobuf reflection knows them all.
const (
	parameterPrefix = "cpsat."
	cpsatsOwn       = "CP-SAT's own"
)

func parameterFields() protoreflect.FieldDescriptors {
	return (*satpb.SatParameters)(nil).ProtoReflect().Descriptor().Fields()
}

func parameter(name string) protoreflect.FieldDescriptor {
	return parameterFields().ByName(protoreflect.Name(name))
}

var parameterKeys = sync.OnceValue(func() []string {
	keys := make([]string, parameterFields().Len())
	for i := range keys {
		keys[i] = parameterPrefix + string(parameterFields().Get(i).Name())
	}
	return keys
})

// builtIn returns the value that a key has when no source sets it.
func builtIn(key string) (value any, source string) {
	field := parameter(strings.TrimPrefix(key, parameterPrefix))
	switch {
	case declared[key].removed:
		return true, "default"
	case field == nil:
		return []any{}, "default"
	case field.IsList():
		value = []any{}
	case field.Enum() != nil:
		value = string(field.Enum().Values().ByNumber(field.Default().Enum()).Name())
	default:
		value, _ = parameterParser(field)(field.Default().Interface()) // a default is valid
	}
	return value, cpsatsOwn
}

// parameterParser returns a parser for a field of SatParameters. Its values fit the JSON form of that message.
func parameterParser(field protoreflect.FieldDescriptor) func(any) (any, error) {
	var parse func(any) (any, error)
	switch field.Kind() {
	case protoreflect.BoolKind:
		parse = ParseBool
	case protoreflect.Int32Kind:
		parse = integer(math.MinInt32, math.MaxInt32)
	case protoreflect.Int64Kind:
		parse = integer(math.MinInt64, math.MaxInt64)
	case protoreflect.DoubleKind, protoreflect.FloatKind:
		parse = parseFloat
	case protoreflect.EnumKind:
		parse = enumParser(field.Enum().Values())
	case protoreflect.MessageKind:
		parse = parseNestedParameters
	default:
		parse = parseString
	}
	if field.IsList() {
		return listOf(parse)
	}
	return parse
}

func parseFloat(value any) (any, error) {
	switch f, err := strconv.ParseFloat(strings.Replace(strings.ToLower(text(value)), ".inf", "inf", 1), 64); {
	case err != nil || math.IsNaN(f):
		return nil, errors.New("is not a number")
	case math.IsInf(f, 1):
		return "Infinity", nil
	case math.IsInf(f, -1):
		return "-Infinity", nil
	default:
		return f, nil
	}
}

func enumParser(values protoreflect.EnumValueDescriptors) func(any) (any, error) {
	names := make([]string, values.Len())
	for i := range names {
		names[i] = string(values.Get(i).Name())
	}
	return func(value any) (any, error) {
		if n, err := strconv.ParseInt(text(value), 10, 32); err == nil && values.ByNumber(protoreflect.EnumNumber(n)) != nil {
			value = values.ByNumber(protoreflect.EnumNumber(n)).Name()
		}
		return oneOf(names)(value)
	}
}

func parseNestedParameters(value any) (any, error) {
	fields, ok := value.(map[string]any)
	if !ok {
		return nil, errors.New("is not a list of parameter sets, such as [{name: mine, symmetry_level: 0}]")
	}
	checked := Values{}
	for name, field := range fields {
		// Quoted text is parsed as a new document, so nesting it would get round the limit on depth.
		if _, isText := field.(string); isText && name == "subsolver_params" {
			return nil, errors.New("has subsolver_params in quotes within a set; write them as a list")
		}
		var err error
		checked[name], err = Check(parameterPrefix+name, field)
		if err != nil {
			return nil, fmt.Errorf("is wrong: %w", err)
		}
	}
	return checked, nil
}

// listOf takes a list from a file, or "a,b" or "[a, b]" from the command line.
func listOf(parse func(any) (any, error)) func(any) (any, error) {
	return func(value any) (any, error) {
		if s, ok := value.(string); ok {
			s = strings.TrimSpace(s)
			if !strings.HasPrefix(s, "[") {
				s = "[" + s + "]"
			}
			list, err := ParseYAML([]byte(s))
			if f, ok := errors.AsType[fault](err); ok {
				return nil, fmt.Errorf("cannot be read: %w", f.error)
			} else if err != nil {
				return nil, errors.New("is not a list such as [a, b]")
			}
			value = list.Value
		}
		items, ok := value.([]any)
		if !ok {
			items = []any{value}
		}
		list := make([]any, len(items))
		for i, item := range items {
			var err error
			list[i], err = parse(item)
			if err != nil {
				return nil, under(strconv.Itoa(i), err)
			}
		}
		return list, nil
	}
}
