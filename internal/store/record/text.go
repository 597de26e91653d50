package record

import (
	"fmt"
	"strings"
	"unicode"
)

// escapeControls spells out control characters as JSON does, so text that is JSON keeps its meaning.
func escapeControls(text string) string {
	if !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r < ' ':
			out.WriteString(strings.Trim(JSON(string(r)), `"`))
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
