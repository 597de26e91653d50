package config

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// ParametersPrefix begins the key of each parameter of the program that the setting "program" names. The value of a
// parameter is text, as it was typed.
const ParametersPrefix = "parameters."

// IsParameter reports whether a key without a kind is that of a program's parameter.
func IsParameter(key string) bool { return strings.HasPrefix(key, ParametersPrefix) }

// parameterName matches names that a shell can expand. They are in lower case, so that they cannot replace variables
// such as PATH.
var parameterName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// parseParameters checks the parameters that an entry of "solvers" declares, with their default values.
func parseParameters(value any) (any, error) {
	parameters, ok := value.(Values)
	if !ok {
		return nil, errors.New("is not a section such as {decay: 95}")
	}
	for _, name := range slices.Sorted(maps.Keys(parameters)) {
		if !parameterName.MatchString(name) {
			return nil, fmt.Errorf("has the name %.60q; use lower-case letters, digits and _, with a letter first", name)
		}
		if _, isText := parameters[name].(string); !isText {
			return nil, fmt.Errorf(`has no single value for %s; put its default in quotes, or write ""`, name)
		}
	}
	return parameters, nil
}

// Program returns the program that solves in the place of an engine. If there is none, the result has no command.
func (s Settings) Program() Program {
	name := get[string](s, "", "program")
	for _, p := range s.Programs() {
		if p.Name == name {
			return p
		}
	}
	return Program{}
}

// Parameters returns the value of each parameter of the program, by its name, for a kind of puzzle.
func (s Settings) Parameters(kind string) map[string]string {
	values := map[string]string{}
	for name := range s.Program().Parameters {
		values[name] = get[string](s, kind, ParametersPrefix+name)
	}
	return values
}

// CompleteKey returns the full form of a typed key, as the function [CompleteKey] does, but knows the program's
// parameters too. A parameter comes before a setting of the same name. A name that is neither is taken for a parameter,
// so that the error lists the parameters.
func (s Settings) CompleteKey(typed string) string {
	key, program := CompleteKey(typed), s.Program()
	kind, name := SplitKind(strings.ToLower(strings.TrimSpace(typed)))
	isOwn := program.Parameters[name] != nil || !IsSetting(key)
	if program.Command == nil || strings.Contains(name, ".") || name == "" || !isOwn {
		return key
	}
	return strings.TrimPrefix(kind+"."+ParametersPrefix+name, ".")
}

// IsSetting reports whether a key that was typed is one of pipscp's own.
func IsSetting(typed string) bool { return slices.Contains(Keys(), CompleteKey(typed)) }

// ListParameters says which parameters the program has.
func (p Program) ListParameters() string {
	if len(p.Parameters) == 0 {
		return `its entry has no "parameters"`
	}
	return "its parameters are " + strings.Join(slices.Sorted(maps.Keys(p.Parameters)), ", ")
}

// withoutParameters drops the values of all parameters, which belong to the old program when another is chosen.
func (s Settings) withoutParameters() Settings {
	s.layers = slices.Clone(s.layers)
	for i, l := range s.layers {
		s.layers[i].values = maps.Clone(l.values)
		maps.DeleteFunc(s.layers[i].values, func(key string, _ any) bool {
			_, key = SplitKind(key)
			return IsParameter(key)
		})
	}
	return s
}

// checkProgram refuses new values that name a program without an entry, or a parameter that the program lacks.
func (s Settings) checkProgram(values Values) error {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		_, bare := SplitKind(key)
		name, isParameter := strings.CutPrefix(bare, ParametersPrefix)
		if !isParameter && key != "program" && key != "solvers" {
			continue
		}
		switch wanted, p := get[string](s, "", "program"), s.Program(); {
		case p.Name != wanted:
			return under(key, fmt.Errorf(`program is %.60q, which has no entry under "solvers"; add one`, wanted))
		case isParameter && wanted == "":
			return under(key, fmt.Errorf(`%.100s is of no program; set "program" too, or use --solver NAME:KEY=VALUE`, key))
		case isParameter && p.Parameters[name] == nil:
			return under(key, fmt.Errorf("%s has no parameter %.60q; %s", p.Name, name, p.ListParameters()))
		}
	}
	return nil
}
