package report

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
)

// A contender is one solver's name with one method, and has one row in each table.
type contender struct {
	name, base string                      // in the report, and in the records
	unlabelled string                      // its name without the user's label, if it has one
	file       string                      // where it first appears
	made       record.Run                  // its first run
	methods    map[string]string           // by kind
	settings   map[string]map[string]any   // by kind
	limits     map[string]map[amounts]bool // all that its records have, by kind
	engines    map[string]bool             // what counts its work
	overruled  map[string]bool             // keys of settings
	encoding   string                      // of the model that a general solver was given
	startUp    float64
	noise      float64 // above 0 if its records include its start-up
}

func buildOf(run record.Run) string { return cmp.Or(run.Fingerprint, run.Pipscp) }

// contenderOf returns the solver of a record, and notes what that says of it. The methods of older records differ by
// kind of puzzle, so within one build the nth on one kind is taken to be the nth on the others.
func (l *loader) contenderOf(rec *record.Record) *contender {
	method := rec.Method()
	i := slices.IndexFunc(l.solvers, func(c *contender) bool {
		return c.base == rec.Solver && buildOf(c.made) == buildOf(rec.Run) && cmp.Or(c.methods[rec.Kind], method) == method
	})
	if i < 0 {
		i = len(l.solvers)
		l.solvers = append(l.solvers, &contender{
			name: rec.Solver, base: rec.Solver, file: l.path, made: rec.Run, methods: map[string]string{},
			settings: map[string]map[string]any{}, limits: map[string]map[amounts]bool{},
			engines: map[string]bool{}, overruled: map[string]bool{},
		})
	}
	c := l.solvers[i]
	if c.methods[rec.Kind] == "" {
		c.methods[rec.Kind], c.settings[rec.Kind], c.limits[rec.Kind] = method, rec.Run.Named(), map[amounts]bool{}
	}
	c.limits[rec.Kind][allowedBy(rec.Run.Limits())] = true
	c.startUp, c.noise = cmp.Or(rec.Run.StartUp, c.startUp), max(c.noise, rec.Noise())
	if encoding, _ := rec.Run.Settings["encoding"].(string); config.HasEncodings(rec.Run.Settings["protocol"]) {
		c.encoding = cmp.Or(encoding, config.Plain) // older records name none if it was plain
	}
	c.engines[engineOf(rec)] = true
	for _, key := range rec.Run.Overruled {
		c.overruled[key] = true
	}
	return c
}

// relabel gives the first solvers the user's names for them.
func (r *Report) relabel(labels []string) error {
	if len(labels) > len(r.solvers) {
		return fmt.Errorf("--label is given %d times, but the solvers are only %.300s", len(labels), namesOf(r.solvers))
	}
	taken := map[string]bool{virtualBest: true}
	for i, c := range r.solvers {
		if i < len(labels) && labels[i] != "" && labels[i] != c.name {
			c.name, c.unlabelled = labels[i], c.name
		}
		if taken[c.name] && labels != nil {
			return fmt.Errorf("--label %s: two rows would have that name; give each its own", c.name)
		}
		taken[c.name] = true
	}
	return nil
}

// tellApart adds to a name that several solvers share the first things in which they differ.
func (r *Report) tellApart() {
	for _, describe := range []func(*contender) string{
		r.ownSettings,
		func(c *contender) string {
			return " (" + cmp.Or(fmt.Sprintf("%.8s", c.made.Fingerprint), c.made.Pipscp) + ")"
		},
		func(c *contender) string { return fmt.Sprintf(" (%d)", slices.Index(r.solvers, c)+1) },
	} {
		words := map[string]map[string]bool{}
		for _, c := range r.solvers {
			if words[c.name] == nil {
				words[c.name] = map[string]bool{}
			}
			words[c.name][describe(c)] = true
		}
		for _, c := range r.solvers {
			if len(words[c.name]) > 1 {
				c.name += describe(c)
			}
		}
	}
	for _, c := range r.solvers {
		for _, key := range slices.Sorted(maps.Keys(c.overruled)) {
			if key = strings.TrimPrefix(key, "cpsat."); strings.Contains(c.base, key+"=") {
				c.name += " (" + key + " overruled)"
			}
		}
	}
}

// ownSettings lists those in which a solver differs from others of its name, or names its file if they are many.
func (r *Report) ownSettings(c *contender) string {
	var words []string
	for _, other := range r.solvers {
		for kind, settings := range c.settings {
			for key, value := range settings {
				if other.base == c.base && record.JSON(value) != record.JSON(other.settings[kind][key]) {
					short := strings.TrimPrefix(strings.TrimPrefix(key, "cpsat."), config.ParametersPrefix)
					words = append(words, fmt.Sprint(" ", short, "=", value))
				}
			}
		}
	}
	slices.Sort(words)
	if text := strings.Join(slices.Compact(words), ""); len(text) <= 40 {
		return text
	}
	return " (" + filepath.Base(c.file) + ")"
}
