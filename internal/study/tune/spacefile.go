package tune

import (
	"maps"
	"slices"
	"strings"

	"pipscp/internal/store/config"
)

// ParseSpace reads and checks a space that is written as in configs/space.yaml. If the start is a program, a key
// may name one of its parameters.
func ParseSpace(text []byte, start config.Settings) (space Space, _ error) {
	file, err := config.ParseYAML(text)
	if err != nil {
		return nil, err
	}
	// The version comes first: a file of a later one may well have keys that are unknown here.
	if version := file.Field("version"); version.Value != nil {
		if _, err := config.Check("version", version.Value); err != nil {
			return nil, version.Errorf("%w", err)
		}
	}
	if err := checkFields(file, "space: ["+entryExample+"]", "version", "space"); err != nil {
		return nil, err
	}
	for _, entry := range file.Field("space").Items() {
		if entry.Value == nil {
			continue
		}
		d, err := dimensionOf(entry, start)
		switch {
		case err != nil:
			return nil, err
		case space.index(d.Key) >= 0:
			return nil, entry.Errorf("%s comes twice; remove one", d.Key)
		case d.When != nil && space.index(d.When.Key) < 0:
			return nil, entry.Errorf("%s depends on %q, which must stand above it", d.Key, d.When.Key)
		case d.When != nil && space[space.index(d.When.Key)].Range != nil:
			return nil, entry.Errorf("%s depends on %s, which has a range; list the values of that instead", d.Key, d.When.Key)
		}
		space = append(space, d)
	}
	if len(space) == 0 {
		return nil, file.Field("space").Errorf(`"space" is empty, or is not a list of entries such as %s`, entryExample)
	}
	return space, nil
}

const entryExample = "{key: cpsat.symmetry_level, values: [0, 1, 2]}"

func dimensionOf(entry config.Node, start config.Settings) (d dimension, err error) {
	if err := checkFields(entry, entryExample, "key", "values", "when"); err != nil {
		return d, err
	}
	d.Key = keyOf(entry, start)
	if _, isRange := entry.Field("values").Value.(config.Values); isRange && d.Key != "" {
		d.Range, err = spanOf(d.Key, entry.Field("values"), start)
	} else {
		d.Values, err = valuesOf(entry, "values", start)
	}
	when := entry.Field("when")
	if err != nil || when.Value == nil {
		return d, err
	}
	if err := checkFields(when, "when: {key: redundant, is: [true]}", "key", "is"); err != nil {
		return d, err
	}
	d.When = &condition{Key: keyOf(when, start)}
	d.When.Is, err = valuesOf(when, "is", start)
	return d, err
}

// checkFields refuses what is no section, or has a key that is not known.
func checkFields(node config.Node, example string, known ...string) error {
	fields, ok := node.Value.(config.Values)
	if !ok {
		return node.Errorf("this is not of the form %s", example)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(known, name) {
			return node.Field(name).Errorf("%.60q is not one of %s; write it like %s", name, strings.Join(known, ", "), example)
		}
	}
	return nil
}

func keyOf(entry config.Node, start config.Settings) string {
	key, _ := entry.Field("key").Value.(string)
	return start.CompleteKey(key)
}

// valuesOf returns a list of values for the setting that an entry names, in their standard form.
func valuesOf(entry config.Node, listName string, start config.Settings) (values []any, _ error) {
	key, list := keyOf(entry, start), entry.Field(listName)
	switch {
	case key == "":
		return nil, entry.Errorf(`"key" must name one setting, such as cpsat.symmetry_level`)
	case list.Items() == nil:
		return nil, list.Errorf("%.100s has no list of values under %q; write [0, 1, 2] or, "+
			`for a range under "values", {min: 0, max: 2}`, key, listName)
	}
	for _, item := range list.Items() {
		value, err := start.Tunable(key, item.Value)
		if err != nil {
			return nil, item.Errorf("%w", err)
		}
		values = append(values, value)
	}
	return values, nil
}
