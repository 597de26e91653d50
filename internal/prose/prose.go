// Package prose helps messages read as English.
package prose

import (
	"fmt"
	"strings"
)

// Count returns "1 cell" or "3 cells".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "domino"):
		return fmt.Sprintf("%d %ses", n, noun)
	case noun == "half":
		return fmt.Sprintf("%d halves", n)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Agree returns the words that go with a number, such as "is" or "are".
func Agree(n int, one, several string) string {
	if n == 1 {
		return one
	}
	return several
}

// List joins items as in "a, b and c".
func List[T any](items []T, conjunction string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
