package worker

import (
	"testing"

	"pipscp/puzzle/format"
)

func TestEachKindHasATrivialPuzzle(t *testing.T) {
	for _, kind := range format.Kinds() {
		if p := Trivial(kind); p == nil || p.Kind() != kind {
			t.Errorf("%s has %v", kind, p)
		}
	}
}
