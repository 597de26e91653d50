package search

import "testing"

// Impatient has the search turn to its core at every chance, until the test ends. Small puzzles would
// otherwise never reach it. The test must not be parallel.
func Impatient(t *testing.T) {
	usual := patience
	patience = 0
	t.Cleanup(func() { patience = usual })
}
