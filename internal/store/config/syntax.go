package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"go.yaml.in/yaml/v3"
)

// Each syntax is parsed into YAML's nodes, which know their lines and keep a number as it was typed.
// Decoders do neither.

func parseYAML(text []byte) (*yaml.Node, error) {
	var first, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for _, document := range []*yaml.Node{&first, &second} {
		if err := decoder.Decode(document); err != nil && !errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("this is not YAML: %s", strings.TrimPrefix(err.Error(), "yaml: "))
		}
	}
	switch {
	case first.IsZero():
		return &first, nil
	case !second.IsZero() && second.Content[0].ShortTag() != "!!null":
		return nil, fault{second.Line, errors.New("a second YAML document starts here; join the two")}
	}
	return first.Content[0], nil
}

func parseJSON(text []byte) (*yaml.Node, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	top := &yaml.Node{}
	for open := []*yaml.Node{top}; ; {
		token, err := decoder.Token()
		ended := len(top.Content) > 0 && len(open) == 1
		if ended && errors.Is(err, io.EOF) {
			return top.Content[0], nil
		}
		node := &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(token), Line: lineAt(text, decoder.InputOffset())}
		if err != nil || ended {
			return nil, fault{node.Line, fmt.Errorf("this is not JSON: %w", cmp.Or(err, errors.New("text follows its end")))}
		}
		parent := open[len(open)-1]
		switch token {
		case json.Delim('}'), json.Delim(']'):
			open = open[:len(open)-1]
			continue
		case json.Delim('{'):
			node.Kind, open = yaml.MappingNode, append(open, node)
		case json.Delim('['):
			node.Kind, open = yaml.SequenceNode, append(open, node)
		case nil:
			node.Value, node.Tag = "null", "!!null"
		default:
			node.Tag = "!!str"
		}
		parent.Content = append(parent.Content, node)
	}
}

func lineAt(text []byte, offset int64) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

// A tomlTree puts the expressions of TOML together, in which a table may be added to from several places.
type tomlTree struct {
	text   []byte
	tables map[tomlKey]*yaml.Node
}

type tomlKey struct {
	table *yaml.Node
	name  string
}

func parseTOML(text []byte) (*yaml.Node, error) {
	var parser unstable.Parser
	parser.Reset(text)
	tree, root := tomlTree{text, map[tomlKey]*yaml.Node{}}, &yaml.Node{Kind: yaml.MappingNode}
	for table := root; parser.NextExpression(); {
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			tree.add(table, expression)
		} else {
			table = tree.add(root, expression)
		}
	}
	if err, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		line := lineAt(text, int64(parser.Range(err.Highlight).Offset))
		return nil, fault{line, fmt.Errorf("this is not TOML: %w", err)}
	}
	return root, parser.Error()
}

// add follows the key of a header or a pair from a table, makes what is missing, and returns where it ends.
func (t tomlTree) add(table *yaml.Node, expression *unstable.Node) *yaml.Node {
	for parts := expression.Key(); parts.Next(); {
		key, line := tomlKey{table, string(parts.Node().Data)}, lineAt(t.text, int64(parts.Node().Raw.Offset))
		name, fresh := &yaml.Node{Kind: yaml.ScalarNode, Value: key.name, Line: line}, &yaml.Node{Kind: yaml.MappingNode}
		isEntry := parts.IsLast() && expression.Kind == unstable.ArrayTable
		if parts.IsLast() && expression.Kind == unstable.KeyValue {
			table.Content = append(table.Content, name, t.value(expression.Value(), line))
			break
		}
		if t.tables[key] == nil || isEntry && t.tables[key].Kind != yaml.SequenceNode {
			t.tables[key], table.Content = fresh, append(table.Content, name, fresh)
		}
		table = t.tables[key]
		if isEntry {
			table.Kind, table.Content = yaml.SequenceNode, append(table.Content, &yaml.Node{Kind: yaml.MappingNode, Line: line})
		}
		if table.Kind == yaml.SequenceNode {
			table = table.Content[len(table.Content)-1]
		}
	}
	return table
}

func (t tomlTree) value(value *unstable.Node, line int) *yaml.Node {
	node := &yaml.Node{Line: line}
	switch children := value.Children(); value.Kind {
	case unstable.Array:
		for node.Kind = yaml.SequenceNode; children.Next(); {
			node.Content = append(node.Content, t.value(children.Node(), line))
		}
	case unstable.InlineTable:
		for node.Kind = yaml.MappingNode; children.Next(); {
			t.add(node, children.Node())
		}
	default:
		node.Kind, node.Tag, node.Value = yaml.ScalarNode, "!!str", string(value.Data)
	}
	return node
}
