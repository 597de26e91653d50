package record

import "maps"

// stagesOfRelease11 are the default stages of 1.1.0, by kind of puzzle. Its records say what differed from those.
var stagesOfRelease11 = map[string][]map[string]any{"pips": {
	{"budget": 0.005, "cpsat.cp_model_presolve": false},
	{
		"budget": 0.03, "model": "regional", "cpsat.cp_model_presolve": false, "cpsat.linearization_level": 2,
		"cpsat.add_lp_constraints_lazily": false, "cpsat.cut_level": 0, "cpsat.root_lp_iterations": 100000,
	},
	{"budget": 0.05, "model": "regional", "cpsat.linearization_level": 1},
	{"budget": 0.12, "model": "regional", "cpsat.cp_model_presolve": false},
	{"budget": 0.06, "model": "boolean", "cpsat.cp_model_presolve": false},
	{
		"budget": 0.06, "model": "regional", "cpsat.linearization_level": 2,
		"cpsat.add_lp_constraints_lazily": false, "cpsat.cut_level": 0, "cpsat.root_lp_iterations": 100000,
	},
}}

// asRelease11 returns the changed and the held settings that 1.1.0 would have recorded for a later run.
func (r Run) asRelease11(kind string) (changed, held map[string]any) {
	stages := append([]map[string]any{}, stagesOfRelease11[kind]...)
	changed = maps.Clone(r.Settings)
	delete(changed, "stages")
	if listed := r.Settings["stages"]; listed != nil && JSON(listed) != JSON(stages) {
		return r.Settings, nil
	} else if listed != nil {
		return changed, nil // had a key overruled them, they would be listed without it
	}
	held = map[string]any{}
	for _, stage := range stages {
		for key := range stage {
			if value, named := r.NamedDefaults[key]; named {
				held[key] = value
			}
		}
	}
	return changed, held
}
