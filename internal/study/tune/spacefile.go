package tune

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"pipscp/internal/store/config"
)

// ParseSpace reads and checks a space that is written as in configs/space.yaml. It walks the nodes itself,
// since the decoder's errors speak of Go's types.
func ParseSpace(text []byte) (Space, error) {
	if err := config.CheckYAML(text); err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		return nil, fmt.Errorf("this is not YAML: %w", err)
	}
	if len(document.Content) == 0 {
		return nil, errEmpty
	}
	// The version comes first: a file of a later one may well have keys that are unknown here.
	file, err := fieldsOf(document.Content[0], "space: [{key: model, values: [element, boolean]}]", "version", "space")
	if node, given := file["version"]; given {
		var version int
		if node.Decode(&version) != nil {
			return nil, fmt.Errorf("line %d: the version is not a whole number; write version: 1", node.Line)
		}
		if version > 1 {
			return nil, fmt.Errorf("line %d: its version is %d, so it is for a later pipscp", node.Line, version)
		}
	}
	if err != nil {
		return nil, err
	}
	return spaceOf(file["space"])
}

var errEmpty = errors.New(`the space is empty; list entries with "key" and "values" under "space"`)

const entryExample = "{key: cpsat.symmetry_level, values: [0, 1, 2]}"

func spaceOf(list yaml.Node) (space Space, _ error) {
	if list.Kind == yaml.MappingNode || list.Kind == yaml.ScalarNode && !isNull(&list) {
		return nil, fmt.Errorf(`line %d: "space" is not a list of entries such as %s`, list.Line, entryExample)
	}
	for _, entry := range slices.DeleteFunc(list.Content, isNull) {
		d, err := dimensionOf(entry)
		switch {
		case err != nil:
			return nil, err
		case space.index(d.Key) >= 0:
			return nil, fmt.Errorf("line %d: %s comes twice; remove one", entry.Line, d.Key)
		case d.When != nil && space.index(d.When.Key) < 0:
			return nil, fmt.Errorf("line %d: %s depends on %q, which must stand above it", entry.Line, d.Key, d.When.Key)
		case d.When != nil && space[space.index(d.When.Key)].Range != nil:
			return nil, fmt.Errorf("line %d: %s depends on %s, which has a range; list the values of that instead",
				entry.Line, d.Key, d.When.Key)
		}
		space = append(space, d)
	}
	if len(space) == 0 {
		return nil, errEmpty
	}
	return space, nil
}

func dimensionOf(entry *yaml.Node) (d dimension, err error) {
	fields, err := fieldsOf(entry, entryExample, "key", "values", "when")
	if err != nil {
		return d, err
	}
	if values, key := fields["values"], fields["key"].Value; values.Kind == yaml.MappingNode && key != "" {
		d.Key = config.CompleteKey(key)
		d.Range, err = spanOf(d.Key, &values)
	} else {
		d.Key, d.Values, err = keyAndValues(fields, "values", entry.Line)
	}
	when := fields["when"]
	if err != nil || isNull(&when) {
		return d, err
	}
	fields, err = fieldsOf(&when, "when: {key: redundant, is: [true]}", "key", "is")
	if err != nil {
		return d, err
	}
	d.When = &condition{}
	d.When.Key, d.When.Is, err = keyAndValues(fields, "is", when.Line)
	return d, err
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// fieldsOf returns the values of a section by their keys, even where it refuses a key as unknown.
func fieldsOf(node *yaml.Node, example string, known ...string) (fields map[string]yaml.Node, _ error) {
	if node.Decode(&fields) != nil {
		return nil, fmt.Errorf("line %d: this is not of the form %s", node.Line, example)
	}
	for name, field := range fields {
		if field.Alias != nil {
			fields[name] = *field.Alias
		}
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(known, name) {
			return fields, fmt.Errorf("line %d: %.60q is not one of %s; write it like %s",
				lineOfKey(node, name), name, strings.Join(known, ", "), example)
		}
	}
	return fields, nil
}

func lineOfKey(section *yaml.Node, name string) int {
	for pair := range slices.Chunk(section.Content, 2) {
		if pair[0].Value == name {
			return pair[0].Line
		}
	}
	return section.Line
}

// keyAndValues returns the setting of the field "key", and its values in their standard form.
func keyAndValues(fields map[string]yaml.Node, listName string, line int) (key string, values []any, _ error) {
	key = config.CompleteKey(fields["key"].Value)
	list := fields[listName]
	switch {
	case key == "":
		return "", nil, fmt.Errorf(`line %d: "key" must name one setting, such as cpsat.symmetry_level`, line)
	case list.Kind != yaml.SequenceNode && !isNull(&list):
		return "", nil, fmt.Errorf("line %d: %q of %.100s is not a list; write [0, 1, 2] or, "+
			`for a range under "values", {min: 0, max: 2}`, list.Line, listName, key)
	case len(list.Content) == 0:
		return "", nil, fmt.Errorf("line %d: %.100q has no values; list them under %q", line, key, listName)
	}
	for _, item := range list.Content {
		value, err := valueOf(key, item)
		if err != nil {
			return "", nil, err
		}
		values = append(values, value)
	}
	return key, values, nil
}

func valueOf(key string, item *yaml.Node) (value any, _ error) {
	if item.Decode(&value) != nil {
		return nil, fmt.Errorf("line %d: a value of %.100s cannot be read", item.Line, key)
	}
	checked, err := config.Tunable(key, value)
	if cause := errors.Unwrap(err); cause != nil && item.Kind != yaml.ScalarNode {
		err = fmt.Errorf("a value of %s %w", key, cause) // Go would not print it as it was written
	}
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", item.Line, err)
	}
	return checked, nil
}
