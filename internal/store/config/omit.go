package config

import (
	"fmt"
	"strings"

	"pipscp/puzzle/implied"
	"pipscp/solver"
)

// parseFamilies takes the names of families of implied constraints, as a list or as one line.
func parseFamilies(value any) (any, error) {
	families, err := implied.Parse(strings.Trim(text(value), "[]"))
	if err != nil {
		return nil, fmt.Errorf("has a wrong name: %w", err)
	}
	return families.String(), nil
}

func (s Settings) omitted(kind string) implied.Families {
	families, _ := implied.Parse(get[string](s, kind, "omit")) // it was checked
	return families
}

// familiesInUse returns the families that the engine would have, if none were omitted.
func (s Settings) familiesInUse(kind string) (families implied.Families) {
	if solver.Engine(get[string](s, kind, "engine")) != solver.CPSAT {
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
