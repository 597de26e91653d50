package config

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Viper and the decoder take quadratic time or worse in the depth of a document and in its number of keys.
const (
	maxBytes  = 256 << 10
	maxDepth  = 16
	valueCost = 50 // the bytes that a value counts for, beside its text and its key
)

var (
	errTooLarge = fmt.Errorf("the text is larger than the limit of %d KB", maxBytes>>10)
	errTooMuch  = fmt.Errorf("with its aliases spelt out, the text has too many values or over %d levels", maxDepth)
)

// A fault is an error on a line.
type fault struct {
	line int
	error
}

func (f fault) Error() string { return fmt.Sprintf("line %d: %v", f.line, f.error) }
func (f fault) Unwrap() error { return f.error }

// A Node is a value in a document.
type Node struct {
	// Value is nil, a string as it was typed, or a list or [Values] that holds such values.
	Value any
	path  string         // in lower case, with the entries of a list numbered, such as .solvers.1.command
	lines map[string]int // by path
}

// ParseYAML returns the top of a document.
func ParseYAML(text []byte) (Node, error) { return parse(text, parseYAML) }

func parse(text []byte, syntax func([]byte) (*yaml.Node, error)) (Node, error) {
	root, err := syntax(text)
	if err != nil || root.IsZero() {
		return Node{}, err
	}
	// The room depends on the size of the text, since one file can hold many lists in quotes, and each of those is parsed
	// as a document of its own.
	top, room := Node{lines: map[string]int{}}, min(2*maxBytes, 2*valueCost*(len(text)+1))
	if err := top.walk(root, root.Line, &room); err != nil {
		return Node{}, err
	}
	if root.Decode(&top.Value) != nil {
		return Node{}, errors.New("a tag or a merge with << cannot be read; write the values out")
	}
	return top, nil
}

// walk notes the lines, refuses a key that comes twice, and makes the decoder take each scalar for text.
// Every step uses up room, so it ends even where an alias holds itself.
func (n Node) walk(node *yaml.Node, line int, room *int) error {
	node = cmp.Or(node.Alias, node)
	*room -= valueCost + len(n.path) + len(node.Value)
	switch _, seen := n.lines[n.path]; {
	case *room < 0 || strings.Count(n.path, ".") > maxDepth:
		return fault{line, errTooMuch}
	case seen:
		return fault{line, fmt.Errorf("%.100s is set twice; remove one", n.path[1:])}
	case strings.ContainsRune(n.path+node.Value, '\uFFFD'):
		return fault{line, errors.New("a byte here is no text; save the file as UTF-8")}
	case node.Kind == yaml.ScalarNode && node.ShortTag() != "!!null":
		node.Tag = "!!str"
	}
	n.lines[n.path] = line
	for i, child := range node.Content {
		key := &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.Itoa(i)}
		switch line = child.Line; {
		case node.Kind == yaml.MappingNode && i%2 == 0:
			continue
		case node.Kind == yaml.MappingNode:
			key, line = cmp.Or(node.Content[i-1].Alias, node.Content[i-1]), node.Content[i-1].Line
		case child.Kind == yaml.ScalarNode && child.Value != "":
			child.Tag = "!!str" // in a list, even "~" is a word
		}
		if key.Kind != yaml.ScalarNode {
			return fault{line, errors.New("a list or a section stands in the place of a key")}
		} else if key.Value != "<<" {
			key.Tag = "!!str"
		}
		if err := n.Field(key.Value).walk(child, line, room); err != nil {
			return err
		}
	}
	return nil
}

// Field returns what a section has under a key. Its value is nil if there is none.
func (n Node) Field(key string) Node {
	fields, _ := n.Value.(Values)
	return Node{fields[key], n.path + "." + strings.ToLower(key), n.lines}
}

// Items returns the entries of a list.
func (n Node) Items() (items []Node) {
	list, _ := n.Value.([]any)
	for i, value := range list {
		items = append(items, Node{value, n.path + "." + strconv.Itoa(i), n.lines})
	}
	return items
}

// Errorf returns an error with the line of n. If n is missing, it takes the line of the nearest section round it.
func (n Node) Errorf(format string, args ...any) error {
	for n.path != "" && n.lines[n.path] == 0 {
		n.path = n.path[:strings.LastIndexByte(n.path, '.')]
	}
	return fault{max(n.lines[n.path], 1), fmt.Errorf(format, args...)}
}
