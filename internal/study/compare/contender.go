package compare

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"pipscp/configs"
	"pipscp/internal/store/config"
	"pipscp/puzzle/format"
)

// A Contender is an engine, a profile, a settings file or a program, or a variant of one.
type Contender struct {
	Name     string
	Settings config.Settings
}

// Names returns the names of the contenders, as their records have them.
func Names(contenders []Contender) []string {
	names := make([]string, len(contenders))
	for i, c := range contenders {
		names[i] = c.Name
	}
	return names
}

// builtIn lists the names that are not those of files.
func builtIn(shared config.Settings) []string {
	names := slices.Concat(config.Engines, configs.Profiles())
	for _, p := range shared.Programs() {
		names = append(names, p.Name)
	}
	return names
}

func exists(name string, shared config.Settings) bool {
	_, err := os.Stat(name)
	return err == nil || slices.Contains(builtIn(shared), name)
}

// find returns the contender of that name. An engine has all the shared settings. A profile or a file means what it
// would mean alone, so it takes only the settings that all solvers must have in common.
func find(name string, shared config.Settings) (c Contender, err error) {
	c.Name = name
	switch {
	case slices.ContainsFunc(shared.Programs(), func(p config.Program) bool { return p.Name == name }):
		c.Settings, err = shared.With(config.Values{"program": name}, "--solver")
	case slices.Contains(config.Engines, name):
		c.Settings, err = shared.With(config.Values{"engine": name}, "--solver")
	case slices.Contains(configs.Profiles(), name):
		c.Settings, err = config.Default().WithProfile(name)
	case exists(name, shared):
		c.Settings, err = config.Default().WithFile(name)
	default:
		err = fmt.Errorf(`no solver %q; name a settings file, a program of the setting "solvers", or one of %s`,
			name, strings.Join(builtIn(shared), " "))
	}
	if err != nil {
		return c, err
	}
	if program := c.Settings.Program().Name; program != "" { // the search needs no OR-Tools
		values := config.Values{"program": program, "engine": "search", "extension": config.NoExtension}
		c.Settings, _ = c.Settings.With(values, "--solver") // they are valid
	}
	c.Settings = withCommon(c.Settings, shared)
	return c, nil
}

// withCommon returns own with the limits, the seed and the OR-Tools of shared. It takes the number of workers too, if
// shared names one. A limit or seed keeps its source, since tune does not write down those that came from a flag.
func withCommon(own, shared config.Settings) config.Settings {
	for _, kind := range format.Kinds() {
		for _, key := range append([]string{"memory_limit"}, config.OfTheRun...) {
			value, source := shared.Get(kind, key)
			own = own.Impose(kind, config.Values{key: value}, source)
		}
		if slices.ContainsFunc(config.WorkerKeys, func(key string) bool { return shared.Named(kind, key) }) {
			values := config.Values{}
			for _, key := range config.WorkerKeys {
				values[key], _ = shared.Get(kind, key)
			}
			own = own.Impose(kind, values, "--solver")
		}
	}
	for _, key := range []string{"ortools.library", "ortools.install"} {
		value, source := shared.Get("", key)
		own, _ = own.With(config.Values{key: value}, source) // it was checked
	}
	return own
}
