package config

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"pipscp/model"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// NoExtension is the default of the setting "extension".
const NoExtension = "none"

// The extensions are part of the build, so a worker, which is the same executable, has the same ones.
var extensions map[string]func(*model.Model) error

// SetExtensions gives the setting "extension" its values. Call it before any settings are read.
func SetExtensions(byName map[string]func(*model.Model) error) error {
	word := regexp.MustCompile(`^[a-z][a-z0-9_-]*$`) // so that a name can stand in --solver and --vary
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if !word.MatchString(name) || name == NoExtension {
			return fmt.Errorf("an extension cannot be named %q; use a word like smallest-first, in lower case, but not %q",
				name, NoExtension)
		}
		if byName[name] == nil {
			return fmt.Errorf("the extension %s is nil; give it a function", name)
		}
	}
	extensions = maps.Clone(byName)
	return nil
}

func parseExtension(value any) (any, error) {
	switch name := strings.ToLower(text(value)); {
	case name == NoExtension || extensions[name] != nil:
		return name, nil
	case len(extensions) == 0:
		return nil, errors.New("is not in this build, which has no extensions; use a command that passes it to cli.Main")
	}
	return nil, fmt.Errorf("is not in this build; name one of %s %s",
		strings.Join(slices.Sorted(maps.Keys(extensions)), " "), NoExtension)
}

// RefuseExtension returns an error if an extension is set. The argument names the verb or flag that cannot honour it.
func (s Settings) RefuseExtension(what string) error {
	for _, kind := range format.Kinds() {
		if name, source := s.Get(kind, "extension"); name != NoExtension {
			return fmt.Errorf("%s: %s cannot honour the extension %s; leave that out, or set extension=%s",
				source, what, name, NoExtension)
		}
	}
	return nil
}

// CheckExtension returns an error if an extension is set for an engine that cannot honour it.
func (s Settings) CheckExtension() error {
	for _, kind := range format.Kinds() {
		name, source := s.Get(kind, "extension")
		if engine := s.Engine(kind); name != NoExtension && engine != solver.CPSAT {
			return fmt.Errorf("%s: the engine %s cannot honour the extension %s; use the engine %s",
				source, engine, name, solver.CPSAT)
		}
	}
	return nil
}
