// Package config gathers the settings. From the strongest: flags, PIPSCP_* variables,
// a settings file, a profile, the defaults.
package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"pipscp/configs"
	"pipscp/internal/sys/defaults"
	"pipscp/puzzle/format"
)

// Values holds settings by their dotted keys.
type Values = defaults.Values

// A layer is the settings from one source. Layers are merged leaf by leaf, since in viper a
// nested value hides its siblings.
type layer struct {
	source string
	values Values
}

// Settings holds layers of checked values, with the weakest first. It does not change once it is made.
type Settings struct {
	layers    []layer
	overruled []string // the keys, each with its kind, that gave way in [Settings.Impose]
}

// Sources are the places that settings come from, above the defaults.
type Sources struct {
	Usual   Values // a verb's own defaults
	Profile string
	File    string
	Environ []string
	Sets    []string          // KEY=VALUE, from --set
	Flags   map[string]string // the values of the flags that stand for a setting, by key
}

// Default returns the default settings.
var Default = sync.OnceValue(func() Settings {
	settings, err := Settings{}.With(defaults.All(), "default")
	if err != nil {
		panic(err) // the file is embedded, and a test reads it
	}
	return settings
})

// Load reads and checks the settings of all sources.
func Load(sources Sources) (Settings, error) {
	env, err := readEnvironment(sources.Environ)
	if err != nil {
		return Settings{}, err
	}
	s, err := Default().With(sources.Usual, "the verb")
	if name := cmp.Or(sources.Profile, env.profile); err == nil && name != "" {
		s, err = s.WithProfile(name)
	}
	if path := cmp.Or(sources.File, env.file); err == nil && path != "" {
		s, err = s.WithFile(path)
	}
	if err != nil {
		return s, err
	}
	sets := Values{}
	for _, set := range sources.Sets {
		key, value, ok := strings.Cut(set, "=")
		if !ok {
			return s, fmt.Errorf("--set %s: write KEY=VALUE, such as cpsat.num_workers=2", set)
		}
		sets[CompleteKey(key)] = value
	}
	overrides := slices.Concat(env.layers, []layer{{"--set", sets}})
	for key, value := range sources.Flags {
		overrides = append(overrides, layer{"--" + strings.ReplaceAll(key, "_", "-"), Values{key: value}})
	}
	for i := 0; i < len(overrides) && err == nil; i++ {
		s, err = s.With(overrides[i].values, overrides[i].source)
	}
	return s, err
}

// WithProfile returns s with a profile on top.
func (s Settings) WithProfile(name string) (Settings, error) {
	text, ok := configs.Profile(name)
	if !ok {
		return s, fmt.Errorf("no profile %q; the profiles are %s", name, strings.Join(configs.Profiles(), ", "))
	}
	return s.withText(text, parseYAML, "profile "+name)
}

// With returns s with values on top, or an error that starts with their source.
func (s Settings) With(values Values, source string) (Settings, error) {
	checked := make(Values, len(values))
	for _, key := range slices.Sorted(maps.Keys(values)) {
		value, err := Check(key, values[key])
		if err != nil {
			return s, fmt.Errorf("%s: %w", source, err)
		}
		checked[key] = value
	}
	if before, _, _ := s.strongest("", "program"); checked["program"] != nil && checked["program"] != before {
		s = s.withoutParameters()
	}
	s = s.withLayer(layer{source, checked})
	if err := s.checkProgram(checked); err != nil {
		return s, fmt.Errorf("%s: %w", source, err)
	}
	return s, nil
}

func (s Settings) withLayer(l layer) Settings {
	s.layers = append(slices.Clip(s.layers), l)
	return s
}

// WorkerKeys are CP-SAT's two names for its number of workers. CP-SAT wants one of them to be 0.
var WorkerKeys = []string{"cpsat.num_workers", "cpsat.num_search_workers"}

// Get returns the value of a key for one kind of puzzle, or for none, and where it came from.
// Within a source, the section of that kind overrides the general key. A number of workers
// overrides a weaker one under the other name, which becomes 0. A work limit lifts the default time limit.
// An engine from a stronger source takes the place of a program.
func (s Settings) Get(kind, key string) (value any, source string) {
	value, source, strength := s.strongest(kind, key)
	switch {
	case strength == 0 && IsParameter(key):
		return s.Program().Parameters[strings.TrimPrefix(key, ParametersPrefix)], "default"
	case strength == 0:
		return builtIn(key)
	case key == "program" && s.layerOf("", "engine") > s.layerOf("", key):
		return "", "default"
	}
	if key == "time_limit" && source == "default" {
		work, workSource := s.Get(kind, "work_limit")
		if work != 0.0 {
			return "0s", workSource
		}
	}
	if i := slices.Index(WorkerKeys, key); i >= 0 {
		other, otherSource, otherStrength := s.strongest(kind, WorkerKeys[1-i])
		if otherStrength > strength && other != int64(0) {
			return int64(0), otherSource
		}
	}
	return value, source
}

// strongest returns the value of a key in the strongest layer that has it. The strength is 0 if no layer does.
func (s Settings) strongest(kind, key string) (value any, source string, strength int) {
	for i, l := range slices.Backward(s.layers) {
		if value, ok := l.values[kind+"."+key]; ok {
			return value, l.source, 2*i + 2
		}
		if value, ok := l.values[key]; ok {
			return value, l.source, 2*i + 1
		}
	}
	return nil, "", 0
}

// layerOf returns the number of the strongest layer that sets a key, counting from 1, or 0 if no layer does.
func (s Settings) layerOf(kind, key string) int {
	_, _, strength := s.strongest(kind, key)
	return (strength + 1) / 2
}

// setKeys returns the keys that some source sets, without their kind. A program's parameters are not among them.
func (s Settings) setKeys() []string {
	var keys []string
	for _, l := range s.layers {
		for key := range l.values {
			if _, key = SplitKind(key); !IsParameter(key) {
				keys = append(keys, key)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Changed returns the settings that bear on solving a kind of puzzle and differ from the defaults.
func (s Settings) Changed(kind string) Values {
	return s.selected(kind, func(key string) bool { return !s.isDefault(kind, key) })
}

// NamedDefaults returns the settings that somebody named with their default value, which makes them hold in every
// stage. It leaves out the engine, the limits and the seed, which a comparison always names and no stage can set.
func (s Settings) NamedDefaults(kind string) Values {
	return s.selected(kind, func(key string) bool {
		_, source := s.Get(kind, key)
		common := key == "engine" || key == "memory_limit" || slices.Contains(OfTheRun, key)
		return !common && source != "default" && source != cpsatsOwn && s.isDefault(kind, key)
	})
}

func (s Settings) isDefault(kind, key string) bool {
	value, _ := s.Get(kind, key)
	usual, _ := Default().Get(kind, key)
	return reflect.DeepEqual(value, usual)
}

// selected returns the wanted settings among those that bear on solving a kind of puzzle.
func (s Settings) selected(kind string, wanted func(key string) bool) Values {
	values := Values{}
	for _, key := range s.setKeys() {
		if !Global(key) && wanted(key) {
			values[key], _ = s.Get(kind, key)
		}
	}
	if values["stages"] != nil {
		values["stages"] = s.stages(kind).Entries()
	}
	return values
}

// Flatten returns values that, on top of the defaults, mean the same as s.
func (s Settings) Flatten() Values {
	flat := Values{}
	for _, row := range s.Rows(false) {
		if row.Source != "default" && row.Source != cpsatsOwn {
			flat[row.Key] = row.Value
		}
	}
	// In one source, the stages would win over the keys that now overrule them.
	for _, kind := range format.Kinds() {
		if _, source := s.Get(kind, "stages"); source != "default" {
			delete(flat, "stages")
			flat[kind+".stages"] = s.stages(kind).Entries()
		}
	}
	return flat
}

// A message carries settings to a worker process.
type message struct {
	Values    Values
	Overruled []string
}

// JSON returns s in the form that [FromJSON] reads.
func (s Settings) JSON() []byte {
	text, _ := json.Marshal(message{s.Flatten(), s.overruled}) // checked values always marshal
	return text
}

// FromJSON returns the settings that [Settings.JSON] wrote.
func FromJSON(text []byte) (Settings, error) {
	var m message
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&m); err != nil {
		return Settings{}, err
	}
	s, err := Default().With(m.Values, "the parent process")
	s.overruled = m.Overruled
	return s, err
}

// A Row is one setting, as "pipscp config" shows it.
type Row struct {
	Key    string `json:"key"`
	Value  any    `json:"value"`
	Source string `json:"source"`
}

// Rows lists the settings. A key whose value or source differs between the kinds of puzzle has a row for each kind.
// With all, the list includes the CP-SAT parameters that nothing sets.
func (s Settings) Rows(all bool) []Row {
	keys := s.setKeys()
	for key, d := range declared {
		if !d.removed {
			keys = append(keys, key)
		}
	}
	for name := range s.Program().Parameters {
		keys = append(keys, ParametersPrefix+name)
	}
	if all {
		keys = append(keys, parameterKeys()...)
	}
	slices.Sort(keys)
	var rows []Row
	for _, key := range slices.Compact(keys) {
		var byKind []Row
		same := true
		for _, kind := range format.Kinds() {
			value, source := s.Get(kind, key)
			byKind = append(byKind, Row{kind + "." + key, value, source})
			same = same && source == byKind[0].Source && reflect.DeepEqual(value, byKind[0].Value)
		}
		if same {
			byKind = []Row{{key, byKind[0].Value, byKind[0].Source}}
		}
		rows = append(rows, byKind...)
	}
	return rows
}
