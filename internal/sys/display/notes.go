package display

import "fmt"

// Notes are sentences for the user, such as warnings.
type Notes []string

// If adds a sentence if it holds.
func (n *Notes) If(holds bool, format string, args ...any) {
	if holds {
		*n = append(*n, fmt.Sprintf(format, args...))
	}
}
