package config

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"go.yaml.in/yaml/v3"
)

// A fault is an error that knows where it is. Its path is a dotted key in which the entries of a list
// are numbered from 0, such as solvers.1.command.
type fault struct {
	path string
	error
}

func (f fault) Unwrap() error { return f.error }

// checkValue is [check] with a [fault] for an error. It does not quote a list or a section, for Go would
// not print that as it was written.
func checkValue(key string, value any) (any, error) {
	checked, err := check(key, value)
	if err == nil {
		return checked, nil
	}
	path := key
	items, isList := value.([]any)
	if _, isSection := value.(Values); (isList || isSection) && errors.Unwrap(err) != nil {
		err = fmt.Errorf("%s %w", key, errors.Unwrap(err))
		if i := slices.IndexFunc(items, func(item any) bool { return !passes(key, []any{item}) }); i >= 0 {
			path += "." + strconv.Itoa(i)
		}
	}
	if within, ok := errors.AsType[fault](err); ok {
		path += "." + within.path
	}
	return nil, fault{path, err}
}

func passes(key string, value any) bool {
	_, err := check(key, value)
	return err == nil
}

// lines has the line on which each path of a document first stands.
type lines map[string]int

// placeOf returns the source with the line of a path or, failing that, of the nearest section round it.
func placeOf(path string, text []byte, syntax, source string) string {
	found := lines{}
	var document yaml.Node
	if syntax == "toml" {
		found.addTOML(text)
	} else if yaml.Unmarshal(text, &document) == nil && len(document.Content) > 0 {
		found.addYAML("", document.Content[0])
	}
	for path = "." + path; path != ""; path = path[:strings.LastIndexByte(path, '.')] {
		if line := found[path]; line > 0 {
			return fmt.Sprintf("%s:%d", source, line)
		}
	}
	return source
}

// add notes the line of a key under a path, and returns the key's path.
func (l lines) add(path, key string, line int) string {
	path += "." + strings.ToLower(key)
	if l[path] == 0 {
		l[path] = line
	}
	return path
}

func (l lines) addYAML(path string, node *yaml.Node) {
	if node.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(node.Content, 2) {
			l.addYAML(l.add(path, pair[0].Value, pair[0].Line), pair[1])
		}
		return
	}
	for i, item := range node.Content {
		l.addYAML(l.add(path, strconv.Itoa(i), item.Line), item)
	}
}

func (l lines) addTOML(text []byte) {
	var parser unstable.Parser
	parser.Reset(text)
	addKey := func(path string, node *unstable.Node) string {
		for parts := node.Key(); parts.Next(); {
			path = l.add(path, string(parts.Node().Data), parser.Shape(parts.Node().Raw).Start.Line)
		}
		return path
	}
	table := ""
	entries := map[string]int{}
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			addKey(table, node)
			continue
		}
		table = addKey("", node)
		if node.Kind == unstable.ArrayTable {
			entries[table]++
			table += "." + strconv.Itoa(entries[table]-1)
		}
	}
}
