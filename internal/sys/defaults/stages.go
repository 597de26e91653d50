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

// Overrule returns the entries of the setting "stages" without the keys that the user has named, so
// that those hold in every stage. Stages are there to change the model and to bring in the linear
// relaxation, so none is left if both are named.
func Overrule(entries []any, named func(key string) bool) []any {
	left := []any{}
	if named("model") && named("cpsat.linearization_level") {
		return left
	}
	for _, entry := range entries {
		values := Flatten(entry.(Values))
		maps.DeleteFunc(values, func(key string, _ any) bool { return named(key) })
		left = append(left, values)
	}
	return left
}

// A Stage is one run of CP-SAT.
type Stage struct {
	Model      string
	Parameters *satpb.SatParameters
	Budget     float64 // of deterministic time; 0 for none
}

// Plan returns a stage for each entry on top of the base, or without entries the base alone.
// Neighbours that come to the same are one stage, with their budgets added up.
func Plan(base Values, entries []any) (plan []Stage) {
	var last Values
	for _, entry := range entries {
		values := maps.Clone(base)
		maps.Copy(values, entry.(Values))
		budget, _ := values["budget"].(float64)
		delete(values, "budget")
		if reflect.DeepEqual(values, last) {
			plan[len(plan)-1].Budget += budget
			continue
		}
		last = values
		plan = append(plan, stageOf(values, budget))
	}
	if len(plan) == 0 {
		return []Stage{stageOf(base, 0)}
	}
	return plan
}

func stageOf(values Values, budget float64) Stage {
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
	return Stage{values["model"].(string), params, budget}
}
