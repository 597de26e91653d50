package search

import "testing"

// WithPatience has the search turn to its core after so much work for each variable, until the test ends.
// Small puzzles would otherwise never reach it. The test must not be parallel.
func WithPatience(t *testing.T, work int64) {
	usual := patience
	patience = work
	t.Cleanup(func() { patience = usual })
}
