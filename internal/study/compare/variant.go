package compare

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pipscp/internal/store/config"
	"pipscp/puzzle/format"
)

// Field returns each of the solvers, which are NAME or NAME:KEY=VALUE,KEY=VALUE, at each point of a grid.
// A solver is not varied in what has no bearing on it, and a notice says so.
func Field(
	solvers []string, axes []config.Axis, shared config.Settings,
) (field []Contender, notices []string, _ error) {
	var entrants []entrant
	parameters := config.Values{} // those of all the programs
	for _, spec := range solvers {
		base, own, err := parseSolver(spec, shared)
		if err != nil {
			return nil, nil, err
		}
		if !base.Settings.Program().CountsWork() && shared.LimitsWorkOnly() {
			return nil, nil, fmt.Errorf("--solver %s: a program cannot keep to a work limit; give a --time-limit too", spec)
		}
		entrants = append(entrants, entrant{spec, base, own})
		maps.Copy(parameters, base.Settings.Program().Parameters)
	}
	used := map[string]bool{}
	for _, e := range entrants {
		variants, varied, err := e.variants(axes, parameters)
		if err != nil {
			return nil, nil, err
		}
		for _, c := range variants {
			if slices.Contains(Names(field), c.Name) {
				return nil, nil, fmt.Errorf("--solver %s is given twice", c.Name)
			}
			field = append(field, c)
		}
		for _, axis := range axes {
			if !varied[axis.Key] {
				notices = append(notices, fmt.Sprintf("%s is not varied in %s, which has no bearing on it", e.spec, axis.Key))
			}
		}
		maps.Copy(used, varied)
	}
	for _, axis := range axes {
		if !used[axis.Key] {
			return nil, nil, fmt.Errorf("--vary %s: that has no bearing on any solver here; name another --solver", axis.Key)
		}
	}
	return field, notices, nil
}

// An entrant is one --solver: its text, the solver that it names, and the settings after the colon.
type entrant struct {
	spec string
	base Contender
	own  []config.Setting
}

// variants returns the entrant's distinct variants on a grid, and the keys of the grid that bear on any of them.
// The parameters are those of all the programs, so that an axis can be recognised as another solver's.
func (e entrant) variants(
	axes []config.Axis, parameters config.Values,
) (variants []Contender, varied map[string]bool, _ error) {
	program, varied := e.base.Settings.Program(), map[string]bool{}
	axes = slices.DeleteFunc(slices.Clone(axes), func(axis config.Axis) bool {
		_, key := config.SplitKind(strings.ToLower(axis.Key))
		name := strings.TrimPrefix(key, config.ParametersPrefix)
		isOwn := program.Parameters[name] != nil || program.Command == nil && config.IsSetting(key)
		return parameters[name] != nil && !isOwn
	})
	for _, point := range config.GridPoints(axes) {
		// The point may change the engine, and with it what has a bearing.
		whole, err := e.base.with(slices.Concat(e.own, point), "--vary")
		if err != nil {
			return nil, nil, err
		}
		point = slices.DeleteFunc(point, func(s config.Setting) bool { return !whole.heeds(s.Key) })
		source := "--solver " + e.spec
		for _, s := range point {
			varied[s.Key], source = true, "--solver "+e.spec+" with --vary"
		}
		c, _ := e.base.with(slices.Concat(e.own, point), source) // these settings have just been checked
		if !slices.Contains(Names(variants), c.Name) {
			variants = append(variants, c)
		}
	}
	return variants, varied, nil
}

// parseSolver parts a solver into its base and its own settings, which it checks.
func parseSolver(spec string, shared config.Settings) (base Contender, own []config.Setting, err error) {
	name, list, isVariant := strings.Cut(spec, ":")
	if !isVariant || exists(spec, shared) { // a file or a program may have a colon in its name
		base, err = find(spec, shared)
		return base, nil, err
	}
	base, err = find(name, shared)
	if err != nil {
		return base, nil, err
	}
	source := "--solver " + spec
	own, err = config.ParseSettings(list)
	if err != nil {
		return base, nil, fmt.Errorf("%s: %w", source, err)
	}
	for _, s := range own {
		if p := base.Settings.Program(); p.Command != nil && !base.heeds(s.Key) {
			return base, nil, fmt.Errorf("%s: %s has no bearing on %s; %s", source, s.Key, name, p.ListParameters())
		}
	}
	variant, err := base.with(own, source)
	if err != nil {
		return base, nil, err
	}
	for _, s := range own {
		if !variant.heeds(s.Key) {
			return base, nil, fmt.Errorf("%s: %s has no bearing on %s; leave it out", source, s.Key, name)
		}
	}
	return base, own, nil
}

func (c Contender) heeds(key string) bool {
	only, key := config.SplitKind(c.Settings.CompleteKey(key))
	return slices.ContainsFunc(format.Kinds(), func(kind string) bool {
		return (only == "" || only == kind) && c.Settings.WhyIdle(kind, key, false) == ""
	})
}

// with returns a variant of c. Its name says what differs, and can be given to --solver.
func (c Contender) with(changes []config.Setting, source string) (_ Contender, err error) {
	if len(changes) == 0 {
		return c, nil
	}
	values := config.Values{}
	var words []string
	for _, change := range changes {
		key := c.Settings.CompleteKey(change.Key)
		_, bare := config.SplitKind(key)
		switch {
		case bare == "seed":
			return c, fmt.Errorf("%s: all solvers get the same seeds; use --seed and --repeats", source)
		case slices.Contains(config.OfTheRun, bare):
			return c, fmt.Errorf("%s: all solvers get the same %s; use --%s",
				source, bare, strings.ReplaceAll(bare, "_", "-"))
		case config.Global(key):
			return c, fmt.Errorf("%s: %s has no bearing on %s; leave it out", source, key, c.Name)
		case values[key] != nil:
			return c, fmt.Errorf("%s: %s is set twice for %s; remove one", source, key, c.Name)
		}
		values[key] = change.Value
		words = append(words, config.Setting{Key: c.Settings.ShortKey(key), Value: change.Value}.String())
	}
	c.Name += ":" + strings.Join(words, ",")
	c.Settings, err = c.Settings.With(values, source)
	return c, err
}
