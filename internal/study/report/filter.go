package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"pipscp/internal/store/record"
)

// A filter is what --where asks for. It keeps a record that has one of the wanted values of each trait.
// The traits of a record are its kind of puzzle, its set, its solver and the parameters that made its puzzle.
type filter struct {
	wanted     map[string][]string        // by trait
	met        map[string]map[string]bool // the values that the records have, by trait
	read, kept int
	lacking    int // records that do not have one of the parameters at all
}

func isParameter(trait string) bool { return trait != "kind" && trait != "set" && trait != "solver" }

func newFilter(conditions []string) (*filter, error) {
	f := &filter{wanted: map[string][]string{}, met: map[string]map[string]bool{}}
	for _, condition := range conditions {
		trait, value, _ := strings.Cut(condition, "=")
		if trait == "" || value == "" {
			return nil, fmt.Errorf("--where %s: write KEY=VALUE, such as kind=pips or dominoes=20", condition)
		}
		if isParameter(trait) {
			value = valueText(json.Number(value))
		}
		if !slices.Contains(f.wanted[trait], value) {
			f.wanted[trait] = append(f.wanted[trait], value)
		}
	}
	return f, nil
}

func (f *filter) isOn() bool { return len(f.wanted) > 0 }

func traitsOf(rec *record.Record) map[string]string {
	traits := map[string]string{}
	for name, value := range rec.Parameters {
		traits[name] = valueText(value)
	}
	traits["kind"], traits["set"], traits["solver"] = rec.Kind, setOf(rec.Name), rec.Solver
	if !filepath.IsAbs(traits["set"]) {
		traits["set"] = "./" + traits["set"] // so that the whole name is the end of no other
	}
	return traits
}

// matches is equality, but a set may be named as the tables name it, by the end of its path, and without a level.
func matches(trait, wanted, value string) bool {
	if trait != "set" {
		return wanted == value
	}
	end := "/" + strings.TrimSuffix(wanted, "/")
	return strings.HasSuffix("/"+value, end) || strings.HasSuffix("/"+withoutLevel(value), end)
}

func withoutLevel(set string) string {
	for _, level := range levels {
		set = strings.TrimSuffix(set, "#"+level)
	}
	return set
}

// allows reports whether the filter lets a value of a trait through.
func (f *filter) allows(trait, value string) bool {
	return f.wanted[trait] == nil ||
		slices.ContainsFunc(f.wanted[trait], func(wanted string) bool { return matches(trait, wanted, value) })
}

func (f *filter) meet(trait, value string) {
	if f.met[trait] == nil {
		f.met[trait] = map[string]bool{}
	}
	f.met[trait][value] = true
}

func (f *filter) keeps(rec *record.Record) bool {
	if !f.isOn() {
		return true
	}
	traits := traitsOf(rec)
	for trait, value := range traits {
		f.meet(trait, value)
	}
	refused, lacks := false, false
	for trait := range f.wanted {
		value, has := traits[trait]
		refused = refused || has && !f.allows(trait, value)
		lacks = lacks || !has
	}
	f.read++
	if !refused && lacks {
		f.lacking++
	} else if !refused {
		f.kept++
	}
	return !refused && !lacks
}

// check finds, once all records are read, a condition that none of them meets.
func (f *filter) check() error {
	if f.read == 0 {
		return nil
	}
	if err := f.checkTraits(); err != nil || f.kept > 0 {
		return err
	}
	return fmt.Errorf("--where: %w has %s at once; leave a condition out", ErrNoRecord, f)
}

func (f *filter) checkTraits() (err error) {
	for _, trait := range slices.Sorted(maps.Keys(f.wanted)) {
		err = cmp.Or(err, f.checkTrait(trait))
	}
	return err
}

// checkTrait sees that each wanted value of a trait stands for one that was met.
func (f *filter) checkTrait(trait string) error {
	values := slices.SortedFunc(maps.Keys(f.met[trait]), compareNames)
	for _, wanted := range f.wanted[trait] {
		found := map[string]bool{}
		for _, value := range values {
			if matches(trait, wanted, value) {
				found[withoutLevel(value)] = true
			}
		}
		switch {
		case values == nil:
			return fmt.Errorf("--where %s=%s: %w has that key; %s", trait, wanted, ErrNoRecord, Advice(trait, f.met))
		case len(found) == 0:
			return fmt.Errorf("--where %s=%s: %w has that value; use one of %.500s, and repeat --where for several",
				trait, wanted, ErrNoRecord, strings.Join(values, ", "))
		case len(found) > 1:
			return fmt.Errorf("--where %s=%s: several sets end so; use one of %s", trait, wanted, listed(found))
		}
	}
	return nil
}

func (f *filter) String() string { return f.text(slices.Sorted(maps.Keys(f.wanted))) }

// ofPuzzles gives the conditions without that on the solver.
func (f *filter) ofPuzzles() string {
	traits := slices.Sorted(maps.Keys(f.wanted))
	return f.text(slices.DeleteFunc(traits, func(trait string) bool { return trait == "solver" }))
}

func (f *filter) text(traits []string) string {
	var conditions []string
	for _, trait := range traits {
		conditions = append(conditions, trait+"="+strings.Join(f.wanted[trait], " or "))
	}
	return strings.Join(conditions, " and ")
}
