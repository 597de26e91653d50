// Package valid guards the exported functions that take a puzzle.
package valid

import (
	"errors"
	"fmt"

	"pipscp/puzzle"
)

// Puzzle returns an error for nil, and for a puzzle that is malformed or past the limits.
func Puzzle(p puzzle.Puzzle) error {
	if p == nil {
		return errors.New("there is no puzzle")
	}
	if err := p.Validate(); err != nil {
		return fmt.Errorf("invalid puzzle: %w", err)
	}
	return nil
}
