// Package display turns values into text for people to read.
package display

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Printable escapes the characters that a terminal would obey or hide, so that users' text stays text.
func Printable(s string) string {
	var out strings.Builder
	for _, r := range s {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return out.String()
}

// Seconds writes a time with three digits and its unit.
func Seconds(s float64) string {
	switch {
	case s >= 999.5:
		return time.Duration(s * float64(time.Second)).Round(time.Second).String()
	case s >= 0.9995:
		return fmt.Sprintf("%.3g s", s)
	case s >= 0.0009995:
		return fmt.Sprintf("%.3g ms", s*1e3)
	}
	return fmt.Sprintf("%.3g µs", s*1e6)
}

// Notes are sentences for the user, such as warnings.
type Notes []string

// If adds a sentence if it holds.
func (n *Notes) If(holds bool, format string, args ...any) {
	if holds {
		*n = append(*n, fmt.Sprintf(format, args...))
	}
}
