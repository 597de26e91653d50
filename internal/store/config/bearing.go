package config

import (
	"fmt"
	"slices"
	"strings"

	"pipscp/puzzle/implied"
	"pipscp/search"
	"pipscp/solver"
)

// Global reports whether a key is about the installation or the file, and not about solving a puzzle.
func Global(key string) bool { return declared[key].global }

// BearsOn reports whether the engine for a kind of puzzle uses a key.
func (s Settings) BearsOn(kind, key string) bool {
	switch d := declared[key]; {
	case d.global, d.removed:
		return false
	case d.technique != 0:
		return s.Engine(kind) != solver.CPSAT
	case key == "extension", key == "redundant", isStaged(key):
		return s.Engine(kind).UsesCPSAT()
	}
	return true
}

// isStaged reports whether a key is "stages", or one that a stage can set.
func isStaged(key string) bool {
	return key == "stages" || key == "model" || strings.HasPrefix(key, parameterPrefix)
}

// Removed is the reason that [Settings.WhyIdle] gives for the switch of a technique that is gone.
const Removed = "the search no longer has that technique"

// WhyIdle says why a key cannot change how a kind of puzzle is solved, or counted. It is empty if the key can.
func (s Settings) WhyIdle(kind, key string, counting bool) string {
	technique, only := declared[key].technique, declared[key].only
	if strings.HasPrefix(key, "ortools.") {
		key = "model" // these keys matter wherever the model does, since both need CP-SAT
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
	case declared[key].removed && s.BearsOn(kind, "search.learning"):
		return Removed
	case !s.BearsOn(kind, key):
		return fmt.Sprintf("the engine is %s, which does not use it", s.Engine(kind))
	case key == "omit":
		return s.WhyNoneOmitted(kind, s.familiesInUse(kind))
	case key == "cpsat.repair_hint":
		return "it is always off, since it can make CP-SAT abort"
	case technique == search.Cache && !counting:
		return "it is for counting only"
	}
	return ""
}

func (s Settings) omitted(kind string) implied.Families {
	families, _ := implied.Parse(get[string](s, kind, "omit")) // it was checked
	return families
}

// familiesInUse returns the families that the engine would have, if none were omitted.
func (s Settings) familiesInUse(kind string) (families implied.Families) {
	if s.Engine(kind) != solver.CPSAT {
		return implied.All
	}
	if !get[bool](s, kind, "redundant") {
		return 0
	}
	for _, stage := range s.plan(kind) {
		families |= stage.Encoding.Families()
	}
	return families
}

// WhyNoneOmitted gives a reason if the setting "omit" names only families that a model lacks anyway.
func (s Settings) WhyNoneOmitted(kind string, inModel implied.Families) string {
	if omit := s.omitted(kind); omit != 0 && !omit.Has(inModel&implied.Of(kind)) {
		return "the model has none of those families"
	}
	return ""
}
