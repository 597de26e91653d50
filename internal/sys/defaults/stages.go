package defaults

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"

	"pipscp/cpsat/satpb"
)

// Stages is all that decides how CP-SAT runs on one kind of puzzle.
type Stages struct {
	// Settings has the key "stages", and the values that a stage takes unless it sets its own.
	Settings Values
	// Named reports whether a key comes from a stronger source than the stages, and so holds in all of them.
	Named func(key string) bool
}

// StagesFor returns the default stages for a kind of puzzle. A model that is named holds in all of them.
func StagesFor(kind, model string) Stages {
	values := maps.Clone(All())
	for key, value := range All() {
		if bare, ok := strings.CutPrefix(key, kind+"."); ok {
			values[bare] = value
		}
	}
	if model != "" {
		values["model"] = model
	}
	return Stages{values, func(key string) bool { return key == "model" && model != "" }}
}

// Entries returns a copy of the setting "stages" without the named keys. Stages are there to change the model
// and to bring in the linear relaxation, so none is left if both are named.
func (s Stages) Entries() []any {
	left := []any{}
	if s.Named("model") && s.Named("cpsat.linearization_level") {
		return left
	}
	for _, entry := range s.Settings["stages"].([]any) {
		values := Flatten(entry.(Values))
		maps.DeleteFunc(values, func(key string, _ any) bool { return s.Named(key) })
		left = append(left, values)
	}
	return left
}

// A stage has the fields of solver.Stage, which lies on a higher floor.
type stage[Encoding ~string] interface {
	~struct {
		Encoding   Encoding
		Parameters *satpb.SatParameters
		Budget     float64
	}
}

// Plan returns a stage for each entry, with the entry's values on top of the settings. Without entries, it returns one
// stage of the settings alone. Neighbours with the same values become one stage, with their budgets added up.
func Plan[S stage[E], E ~string](s Stages) (plan []S) {
	entries := s.Entries()
	if len(entries) == 0 {
		entries = []any{Values{}}
	}
	var last Values
	var budget float64
	for _, entry := range entries {
		values := maps.Clone(s.Settings)
		maps.Copy(values, entry.(Values))
		own, _ := values["budget"].(float64)
		delete(values, "budget")
		if reflect.DeepEqual(values, last) {
			plan, own = plan[:len(plan)-1], budget+own
		}
		last, budget = values, own
		plan = append(plan, S{E(values["model"].(string)), parametersIn(values), budget})
	}
	return plan
}

func parametersIn(values Values) *satpb.SatParameters {
	fields := Values{}
	for key, value := range values {
		if name, ok := strings.CutPrefix(key, "cpsat."); ok {
			fields[name] = value
		}
	}
	params := &satpb.SatParameters{}
	text, err := json.Marshal(fields)
	err = errors.Join(err, protojson.Unmarshal(text, params))
	if err != nil {
		panic(err) // every value was checked against its field
	}
	return params
}

// ForFirst returns entries under which new values of the settings change only the first stage. A later stage that took
// such a key from the settings is given the old value as its own.
func (s Stages) ForFirst(values Values, old func(key string) any) []any {
	entries := s.Entries()
	for key, value := range values {
		if key != "model" && !strings.HasPrefix(key, "cpsat.") || key == "cpsat.num_workers" {
			continue // it is the same for all stages
		}
		for i, entry := range entries {
			if stage := entry.(Values); i == 0 {
				delete(stage, key)
			} else if stage[key] == nil && !reflect.DeepEqual(value, old(key)) {
				stage[key] = old(key)
			}
		}
	}
	return entries
}
