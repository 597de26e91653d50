package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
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
	keySize int // of its whole dotted key
}

// under returns the place of a key's value, or with no key that of a list's item.
func (p place) under(key string) place {
	return place{p.depth + 1 + strings.Count(key, "."), p.keySize + len(key)}
}

// A gauge adds up the values of one document. A walk stops at the first limit that is passed,
// so the limits bound the walk too, even where an alias holds itself.
type gauge struct {
	noAliases        bool
	values, speltOut int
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

// checkLimits is [CheckYAML] for any syntax.
func checkLimits(text []byte, syntax string) error {
	if syntax == "toml" {
		return new(gauge).toml(text)
	}
	// JSON is read as YAML too, in the search for repeated keys, but not all JSON is YAML.
	if err := CheckYAML(text); err != nil || syntax != "json" {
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
	for _, item := range items {
		if err := g.json(item, at.under("")); err != nil {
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
	for parser.NextExpression() {
		node := parser.Expression()
		var err error
		if node.Kind == unstable.KeyValue {
			err = g.tomlNode(node, table)
		} else {
			table = place{}.underKeyOf(node)
			err = g.add(table, 0)
		}
		if err != nil {
			key := node.Key()
			key.Next()
			return fmt.Errorf("line %d: %w", parser.Shape(key.Node().Raw).Start.Line, err)
		}
	}
	return nil
}

func (p place) underKeyOf(node *unstable.Node) place {
	for parts := node.Key(); parts.Next(); {
		p = p.under(string(parts.Node().Data))
	}
	return p
}

func (g *gauge) tomlNode(node *unstable.Node, at place) error {
	if node.Kind == unstable.KeyValue {
		node, at = node.Value(), at.underKeyOf(node)
	}
	if err := g.add(at, len(node.Data)); err != nil {
		return err
	}
	if node.Kind == unstable.Array {
		at = at.under("")
	}
	for children := node.Children(); children.Next(); {
		if err := g.tomlNode(children.Node(), at); err != nil {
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
	node = resolved(node)
	if err := g.add(at, len(node.Value)); err != nil {
		return fmt.Errorf("line %d: %w", node.Line, err)
	}
	if node.Kind == yaml.MappingNode {
		return g.yamlMapping(node, at)
	}
	for _, item := range node.Content {
		if err := g.yamlNode(item, at.under("")); err != nil {
			return err
		}
	}
	return nil
}

// yamlMapping also refuses a repeated key, for which the decoder would make an error of every pair.
func (g *gauge) yamlMapping(node *yaml.Node, at place) error {
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := resolved(pair[0])
		switch {
		case key.Kind != yaml.ScalarNode:
			return fmt.Errorf("line %d: a list or a section stands in the place of a key", pair[0].Line)
		case seen[key.Value]:
			return fmt.Errorf("line %d: %.100s is set twice; remove one", pair[0].Line, key.Value)
		}
		seen[key.Value] = true
		if err := g.yamlNode(pair[1], at.under(key.Value)); err != nil {
			return err
		}
	}
	return nil
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}
