package config

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strings"

	"pipscp/internal/sys/defaults"
	"pipscp/model"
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
			stage[key], err = checkValue(key, field)
		default:
			err = fault{key, fmt.Errorf("%.40q is not budget, model or a key under cpsat", key)}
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

// overrules reports whether a key comes from a stronger source than the stages, and so holds in all of them.
func (s Settings) overrules(kind, key string) bool {
	layerOf := func(key string) int {
		_, _, strength := s.strongest(kind, key)
		return (strength + 1) / 2
	}
	return layerOf(key) > layerOf("stages")
}

// stageEntries returns the setting "stages" without what is overruled.
func (s Settings) stageEntries(kind string) []any {
	return defaults.Overrule(get[[]any](s, kind, "stages"), func(key string) bool { return s.overrules(kind, key) })
}

// plan returns the runs of CP-SAT for one kind of puzzle: one at least.
func (s Settings) plan(kind string) (plan []solver.Stage) {
	base := Values{}
	for _, key := range s.setKeys() {
		if value, source := s.Get(kind, key); source != cpsatsOwn {
			base[key] = value
		}
	}
	for _, stage := range defaults.Plan(base, s.stageEntries(kind)) {
		plan = append(plan, solver.Stage{
			Encoding: model.Encoding(stage.Model), Parameters: stage.Parameters, Budget: stage.Budget,
		})
	}
	return plan
}

// Held returns the settings that have their default value, and yet change the run by overruling a stage.
func (s Settings) Held(kind string) Values {
	held, changed := Values{}, s.Changed(kind)
	if changed["stages"] != nil {
		return held // those are the stages as they were run
	}
	for _, entry := range get[[]any](s, kind, "stages") {
		for key := range entry.(Values) {
			if _, listed := changed[key]; !listed && s.overrules(kind, key) {
				held[key], _ = s.Get(kind, key)
			}
		}
	}
	return held
}

// InFirstStage is [Settings.Get] for the first run of CP-SAT.
func (s Settings) InFirstStage(kind, key string) (value any, source string) {
	entries := s.stageEntries(kind)
	if len(entries) == 0 || entries[0].(Values)[key] == nil {
		return s.Get(kind, key)
	}
	_, source = s.Get(kind, "stages")
	return entries[0].(Values)[key], source
}

// ForFirstStage returns the values with the key "stages" added. As one source on top of s, they
// change the first stage, and leave the later ones as they are.
func (s Settings) ForFirstStage(kind string, values Values) Values {
	values, entries := maps.Clone(values), s.stageEntries(kind)
	if len(entries) == 0 || values["engine"] == nil && !s.BearsOn(kind+".stages") {
		return values
	}
	for key, value := range values {
		old, _ := s.Get(kind, key)
		if key != "model" && !strings.HasPrefix(key, parameterPrefix) || key == "cpsat.num_workers" {
			continue // it is the same for all stages
		}
		delete(entries[0].(Values), key)
		for _, entry := range entries[1:] {
			if later := entry.(Values); later[key] == nil && !reflect.DeepEqual(value, old) {
				later[key] = old
			}
		}
	}
	values["stages"] = entries
	return values
}
