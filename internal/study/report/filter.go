package report

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pipscp/internal/store/record"
)

// A filter is what --where asks for. It keeps a record that has one of the wanted values of each parameter.
type filter struct {
	wanted     map[string][]string        // by parameter
	met        map[string]map[string]bool // the values that the records have, by parameter
	read, kept int
	lacking    int // records that do not have one of the parameters at all
}

func newFilter(conditions []string) (*filter, error) {
	f := &filter{wanted: map[string][]string{}, met: map[string]map[string]bool{}}
	for _, condition := range conditions {
		name, value, _ := strings.Cut(condition, "=")
		if name == "" || value == "" {
			return nil, fmt.Errorf("--where %s: write PARAMETER=VALUE, such as dominoes=20", condition)
		}
		if value = valueText(json.Number(value)); !slices.Contains(f.wanted[name], value) {
			f.wanted[name] = append(f.wanted[name], value)
		}
	}
	return f, nil
}

func (f *filter) isOn() bool { return len(f.wanted) > 0 }

func (f *filter) keeps(rec *record.Record) bool {
	if !f.isOn() {
		return true
	}
	for name, value := range rec.Parameters {
		if f.met[name] == nil {
			f.met[name] = map[string]bool{}
		}
		f.met[name][valueText(value)] = true
	}
	holds, lacks := true, false
	for name, values := range f.wanted {
		holds = holds && slices.Contains(values, valueText(rec.Parameters[name]))
		lacks = lacks || rec.Parameters[name] == nil
	}
	f.read++
	if holds {
		f.kept++
	} else if lacks {
		f.lacking++
	}
	return holds
}

// check finds, once all records are read, a condition that none of them meets.
func (f *filter) check() error {
	if f.read == 0 {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(f.wanted)) {
		for _, value := range f.wanted[name] {
			switch {
			case f.met[name] == nil:
				return fmt.Errorf("--where %s=%s: %s", name, value, noParameter(name, f.met))
			case !f.met[name][value]:
				values := slices.SortedFunc(maps.Keys(f.met[name]), compareNames)
				return fmt.Errorf("--where %s=%s: no record has that value; use one of %.500s, and repeat --where for several",
					name, value, strings.Join(values, ", "))
			}
		}
	}
	if f.kept == 0 {
		return fmt.Errorf("--where: no record has %s at once; leave a condition out", f)
	}
	return nil
}

func (f *filter) String() string {
	var conditions []string
	for _, name := range slices.Sorted(maps.Keys(f.wanted)) {
		conditions = append(conditions, name+"="+strings.Join(f.wanted[name], " or "))
	}
	return strings.Join(conditions, " and ")
}
