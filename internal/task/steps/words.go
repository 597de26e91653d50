package steps

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// asSentence gives a clause a capital and a full stop.
func asSentence(clause string) string {
	first, size := utf8.DecodeRuneInString(clause)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(clause[size:], ".") + "."
}
