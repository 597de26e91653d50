package prove

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/proof"
	"pipscp/proof/check"
	"pipscp/puzzle"
)

// A long search writes its steps as it goes, and deletes those that it has forgotten.
func TestAProofThatIsWrittenInPiecesChecks(t *testing.T) {
	defer func(usual int) { mostKept = usual }(mostKept)
	mostKept = 500
	rng := rand.New(rand.NewPCG(32, 0))
	puzzles := []puzzle.Puzzle{puzzletest.Sample(t, "hard.txt")} // it needs thousands of conflicts
	for range 60 {
		puzzles = append(puzzles, puzzletest.Pips(rng, 10), puzzletest.Magnets(rng, 9))
	}
	deletions := 0
	for _, p := range puzzles {
		var steps bytes.Buffer
		solution, err := Prove(t.Context(), p, &steps)
		deletions += strings.Count(steps.String(), "\ndel id ")
		if model, _ := proof.Model(p); solution == nil && err == nil {
			err = check.Check(t.Context(), p, bytes.NewReader(model), &steps)
		}
		if err != nil {
			t.Fatalf("%v, for\n%s", err, puzzletest.Text(p))
		}
	}
	if deletions == 0 {
		t.Error("no step was deleted")
	}
}
