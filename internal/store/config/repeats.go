package config

import (
	"bytes"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// checkNothingLost finds what viper would drop without a word: a second YAML document, and
// a key that comes twice in JSON, in another letter case, or both dotted and nested.
func checkNothingLost(text []byte, syntax string) error {
	if syntax == "toml" {
		return nil
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	var first, second yaml.Node
	if decoder.Decode(&first) != nil || len(first.Content) == 0 {
		return nil //nolint:nilerr // the text is empty, or JSON that is no YAML; viper has read it
	}
	if decoder.Decode(&second) == nil && len(second.Content) > 0 && len(second.Content[0].Content) > 0 {
		return fmt.Errorf("%d: a second YAML document starts here; join the two", second.Line)
	}
	return findRepeat(first.Content[0], "", map[string]bool{})
}

func findRepeat(node *yaml.Node, prefix string, seen map[string]bool) error {
	for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		key := prefix + strings.ToLower(node.Content[i].Value)
		if seen[key] {
			return fmt.Errorf("%d: %s is set twice; remove one", node.Content[i].Line, key)
		}
		seen[key] = true
		if err := findRepeat(node.Content[i+1], key+".", seen); err != nil {
			return err
		}
	}
	return nil
}
