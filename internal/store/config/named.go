package config

import "slices"

// NamedDefaults returns the settings that somebody named and that [Settings.Changed] lacks.
// It leaves out those that a comparison names on its own account, none of which a stage can set.
func (s Settings) NamedDefaults(kind string) Values {
	named, changed := Values{}, s.Changed(kind)
	for _, key := range s.setKeys() {
		value, source := s.Get(kind, key)
		_, listed := changed[key]
		common := key == "engine" || key == "memory_limit" || slices.Contains(OfTheRun, key)
		if !listed && !common && !declared[key].global && source != "default" && source != cpsatsOwn {
			named[key] = value
		}
	}
	if named["stages"] != nil {
		named["stages"] = s.stages(kind).Entries()
	}
	return named
}
