package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"go.yaml.in/yaml/v3"
)

// Viper and the decoders take quadratic time or worse in the depth of a document and in its
// number of keys, so a document is measured before they see it.
const (
	maxBytes  = 256 << 10
	maxDepth  = 16
	maxValues = 5000
)

var (
	errTooLarge = fmt.Errorf("the text is larger than the limit of %d KB", maxBytes>>10)
	errTooDeep  = fmt.Errorf("keys and lists are nested deeper than the limit of %d levels", maxDepth)
	errTooMany  = fmt.Errorf("there are more values than the limit of %d, counting those that aliases repeat", maxValues)
	errTooLong  = fmt.Errorf("with keys and aliases spelt out, the text passes the limit of %d KB", maxBytes>>10)
	errAlias    = errors.New("a list that is given as text cannot have an alias; write the value out")
)

// A place is where a value stands in a document.
type place struct {
	depth   int
	keySize int    // of its whole dotted key
	path    string // a dot, and then the path of a [fault]
}

// under returns the place of a key's value.
func (p place) under(key string) place {
	path := p.path
	if p.depth <= maxDepth { // or a key of very many parts would be copied for each
		path += "." + strings.ToLower(key)
	}
	return place{p.depth + 1 + strings.Count(key, "."), p.keySize + len(key), path}
}

func (p place) item(i int) place {
	return place{p.depth + 1, p.keySize, p.path + "." + strconv.Itoa(i)}
}

// A gauge adds up the values of one document, and notes their lines. A walk stops at the first limit that
// is passed, so the limits bound the walk too, even where an alias holds itself.
type gauge struct {
	noAliases        bool
	values, speltOut int
	lines            lines
}

func (g *gauge) add(at place, size int) error {
	g.values++
	g.speltOut += at.keySize + size
	switch {
	case at.depth > maxDepth:
		return errTooDeep
	case g.values > maxValues:
		return errTooMany
	case g.speltOut > maxBytes:
		return errTooLong
	}
	return nil
}

// CheckYAML refuses YAML that passes the limits of settings. Faults of syntax are left to its reader.
func CheckYAML(text []byte) error { return new(gauge).yaml(text) }

// check is [CheckYAML] for any syntax.
func (g *gauge) check(text []byte, syntax string) error {
	if syntax == "toml" {
		return g.toml(text)
	}
	// JSON is read as YAML too, in the search for repeated keys, but not all JSON is YAML.
	if err := g.yaml(text); err != nil || syntax != "json" {
		return err
	}
	var document any
	_ = json.Unmarshal(text, &document) // viper reports the fault
	return new(gauge).json(document, place{})
}

func (g *gauge) json(value any, at place) error {
	text, _ := value.(string)
	if err := g.add(at, len(text)); err != nil {
		return err
	}
	items, _ := value.([]any)
	for i, item := range items {
		if err := g.json(item, at.item(i)); err != nil {
			return err
		}
	}
	fields, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if err := g.json(fields[key], at.under(key)); err != nil {
			return err
		}
	}
	return nil
}

// toml uses the bare parser, since the decoder compares each key with all before it.
func (g *gauge) toml(text []byte) error {
	var parser unstable.Parser
	parser.Reset(text)
	var table place
	entries := map[string]int{} // of each list of tables
	line, counted := 1, uint32(0)
	for parser.NextExpression() {
		node := parser.Expression()
		key := node.Key()
		key.Next()
		start := key.Node().Raw.Offset
		line, counted = line+bytes.Count(text[counted:start], []byte("\n")), start
		var err error
		if node.Kind == unstable.KeyValue {
			err = g.tomlNode(node, table, line)
		} else {
			table = g.underKeyOf(node, place{}, line)
			err = g.add(table, 0)
		}
		if node.Kind == unstable.ArrayTable {
			entries[table.path]++
			table.path = table.item(entries[table.path] - 1).path
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
	return nil
}

func (g *gauge) underKeyOf(node *unstable.Node, at place, line int) place {
	for parts := node.Key(); parts.Next(); {
		at = g.lines.note(at.under(string(parts.Node().Data)), line)
	}
	return at
}

func (g *gauge) tomlNode(node *unstable.Node, at place, line int) error {
	if node.Kind == unstable.KeyValue {
		node, at = node.Value(), g.underKeyOf(node, at, line)
	}
	if err := g.add(at, len(node.Data)); err != nil {
		return err
	}
	if node.Kind == unstable.Array {
		at.depth++
	}
	for children := node.Children(); children.Next(); {
		if err := g.tomlNode(children.Node(), at, line); err != nil {
			return err
		}
	}
	return nil
}

func (g *gauge) yaml(text []byte) error {
	if len(text) > maxBytes {
		return errTooLarge
	}
	var document yaml.Node
	_ = yaml.Unmarshal(text, &document) // its reader reports the fault
	if len(document.Content) == 0 {
		return nil
	}
	return g.yamlNode(document.Content[0], place{})
}

func (g *gauge) yamlNode(node *yaml.Node, at place) error {
	if node.Alias != nil && g.noAliases {
		return errAlias
	}
	if node.Alias != nil {
		node, at.path = node.Alias, "*" // a fault within it is placed at the alias
	}
	if err := g.add(at, len(node.Value)); err != nil {
		return fmt.Errorf("line %d: %w", node.Line, err)
	}
	if node.Kind == yaml.MappingNode {
		return g.yamlMapping(node, at)
	}
	for i, item := range node.Content {
		if err := g.yamlNode(item, g.lines.note(at.item(i), item.Line)); err != nil {
			return err
		}
	}
	return nil
}

// yamlMapping also refuses a repeated key, for which the decoder would make an error of every pair.
func (g *gauge) yamlMapping(node *yaml.Node, at place) error {
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := cmp.Or(pair[0].Alias, pair[0])
		switch {
		case key.Kind != yaml.ScalarNode:
			return fmt.Errorf("line %d: a list or a section stands in the place of a key", pair[0].Line)
		case seen[key.Value]:
			return fmt.Errorf("line %d: %.100s is set twice; remove one", pair[0].Line, key.Value)
		}
		seen[key.Value] = true
		if err := g.yamlNode(pair[1], g.lines.note(at.under(key.Value), pair[0].Line)); err != nil {
			return err
		}
	}
	return nil
}
