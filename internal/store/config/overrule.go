package config

import (
	"reflect"
	"slices"
)

// Impose returns s with checked values on top, for one kind of puzzle. If one of them replaces a different value that
// somebody named, its key is noted as overruled.
func (s Settings) Impose(kind string, values Values, source string) Settings {
	imposed := layer{source, Values{}}
	for key, value := range values {
		own, _ := s.Get(kind, key)
		if s.Named(kind, key) && !reflect.DeepEqual(own, value) {
			s.overruled = append(slices.Clip(s.overruled), kind+"."+key)
		}
		imposed.values[kind+"."+key] = value
	}
	return s.withLayer(imposed)
}

// Named reports whether a source other than the defaults sets a key.
func (s Settings) Named(kind, key string) bool {
	_, source, strength := s.strongest(kind, key)
	return strength > 0 && source != "default"
}

// Overruled returns the keys that had to give way for any of these kinds of puzzle.
func (s Settings) Overruled(kinds ...string) []string {
	var keys []string
	for _, full := range s.overruled {
		kind, key := SplitKind(full)
		if slices.Contains(kinds, kind) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
