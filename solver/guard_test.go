package solver

import (
	"errors"
	"maps"
	"testing"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/puzzle/format"
)

func TestParametersAreTriedOnAKnownPuzzle(t *testing.T) {
	known := maps.Clone(knownSolvable)
	defer func() { knownSolvable = known }()
	for kind, impossible := range map[string]string{"pips": "AA\n\nA 4\n\n12", "magnets": "2x1:11,.,..,.,LR"} {
		p, err := format.Parse(known[kind])
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Solve(t.Context(), p, Options{Engine: Search}); got.Status != Solved {
			t.Errorf("the known puzzle of %s: %+v, %v", kind, got, err)
		}
		// No parameter is known to slip past the other guards, so an impossible puzzle plays the fault.
		knownSolvable[kind] = impossible
		params := &satpb.SatParameters{NumWorkers: new(int32(1)), Name: new(t.Name())}
		if got, err := Solve(t.Context(), p, Options{Parameters: params}); !errors.Is(err, cpsat.ErrInvalid) {
			t.Errorf("%s: %+v, %v", kind, got, err)
		}
	}
}
