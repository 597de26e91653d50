package config

import (
	"fmt"
	"slices"
	"strings"

	"pipscp/puzzle/implied"
	"pipscp/search"
)

// Global reports whether a key is about the installation or the file, and not about solving a puzzle.
func Global(key string) bool { return declared[key].global }

// Removed is why the switch of a technique that is gone is idle, where it once had an effect.
const Removed = "the search no longer has that technique"

// WhyIdle says why a key cannot change how a kind of puzzle is solved, or counted. It is empty if the key can.
func (s Settings) WhyIdle(kind, key string, counting bool) string {
	technique, only := declared[key].technique, declared[key].only
	if strings.HasPrefix(key, "ortools.") {
		key = "model" // both matter just where CP-SAT runs
	}
	switch program := s.Program(); {
	case Global(key):
		return "it has no part in solving"
	case program.Command != nil && !slices.Contains(program.Kinds, kind):
		return program.Name + " does not take " + kind
	case program.Command != nil && IsParameter(key):
		return ""
	case program.Encoding == Strong && key == "omit":
		return s.WhyNoneOmitted(kind, implied.InExports)
	case program.Command != nil:
		return program.Name + " is a program, and " + program.ListParameters()
	case only != "" && only != kind:
		return "it is for " + only + " only"
	case declared[key].removed && s.BearsOn(kind+".search.learning"):
		return Removed
	case !s.BearsOn(kind + "." + key):
		return fmt.Sprintf("the engine is %s, which does not use it", get[string](s, kind, "engine"))
	case key == "omit":
		return s.WhyNoneOmitted(kind, s.familiesInUse(kind))
	case key == "cpsat.repair_hint":
		return "it is always off, since it can make CP-SAT abort"
	case technique == search.Cache && !counting:
		return "it is for counting only"
	}
	return ""
}
