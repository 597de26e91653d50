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
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
