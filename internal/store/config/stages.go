package config

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"pipscp/internal/sys/defaults"
	"pipscp/solver"
)

// parseStage takes an entry of the setting "stages": a budget, and perhaps a model and parameters.
func parseStage(value any) (any, error) {
	fields, ok := value.(Values)
	if !ok {
		return nil, errors.New("is not a list of entries such as {budget: 0.1, cpsat: {linearization_level: 2}}")
	}
	stage := Values{}
	for key, field := range defaults.Flatten(fields) {
		var err error
		key = strings.ToLower(key)
		switch {
		case key == "budget":
			stage[key], _ = parseFloat(field) // it is checked below
		case key == "model" || strings.HasPrefix(key, parameterPrefix):
			stage[key], err = Check(key, field)
		default:
			err = under(key, fmt.Errorf("%.40q is not budget, model or a key under cpsat", key))
		}
		if err != nil {
			return nil, fmt.Errorf("has a wrong entry: %w", err)
		}
	}
	if budget, _ := stage["budget"].(float64); budget <= 0 {
		return nil, errors.New("has an entry without a budget above 0, in seconds of deterministic time")
	}
	return stage, nil
}

// stages returns what decides the runs of CP-SAT on one kind of puzzle.
func (s Settings) stages(kind string) defaults.Stages {
	settings := Values{"stages": get[[]any](s, kind, "stages")}
	for _, key := range s.setKeys() {
		if value, source := s.Get(kind, key); source != cpsatsOwn {
			settings[key] = value
		}
	}
	named := func(key string) bool { return s.layerOf(kind, key) > s.layerOf(kind, "stages") }
	return defaults.Stages{Settings: settings, Named: named}
}

// plan returns the runs of CP-SAT for one kind of puzzle. There is always at least one.
func (s Settings) plan(kind string) []solver.Stage {
	return defaults.Plan[solver.Stage](s.stages(kind))
}

// InFirstStage is [Settings.Get] for the first run of CP-SAT.
func (s Settings) InFirstStage(kind, key string) (value any, source string) {
	entries := s.stages(kind).Entries()
	if len(entries) == 0 || entries[0].(Values)[key] == nil {
		return s.Get(kind, key)
	}
	_, source = s.Get(kind, "stages")
	return entries[0].(Values)[key], source
}

// ForFirstStage returns the values with the key "stages" added. When they are put on top of s as one source, they
// change the first stage and leave the later stages as they are.
func (s Settings) ForFirstStage(kind string, values Values) Values {
	values = maps.Clone(values)
	entries := s.stages(kind).ForFirst(values, func(key string) any { return get[any](s, kind, key) })
	if len(entries) > 0 && (values["engine"] != nil || s.BearsOn(kind, "stages")) {
		values["stages"] = entries
	}
	return values
}
