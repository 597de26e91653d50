package config

import (
	"fmt"
	"strings"

	"pipscp/search"
)

// onlyFor has the kind of puzzle of each technique that is not for all.
var onlyFor = map[search.Technique]string{
	search.Supply: "pips", search.Tiling: "pips", search.Learning: "pips", search.LP: "pips",
	search.Walk: "magnets", search.Flux: "magnets", search.Annealing: "magnets",
}

// Global reports whether a key is about the installation or the file, and not about solving a puzzle.
func Global(key string) bool { return declared[key].global }

// WhyIdle says why a key cannot change how a kind of puzzle is solved, or counted. It is empty if the key can.
func (s Settings) WhyIdle(kind, key string, counting bool) string {
	technique := declared[key].technique
	if strings.HasPrefix(key, "ortools.") {
		key = "model" // both matter just where CP-SAT runs
	}
	switch only := onlyFor[technique]; {
	case Global(key):
		return "it has no part in solving"
	case !s.BearsOn(kind + "." + key):
		return fmt.Sprintf("the engine is %s, which does not use it", get[string](s, kind, "engine"))
	case only != "" && only != kind:
		return "it is for " + only + " only"
	case technique == search.Cache && !counting:
		return "it is for counting only"
	}
	return ""
}
