package steps

import (
	"os"
	"slices"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle/magnets"
)

func TestMagnetsNearMissesHaveRefutations(t *testing.T) {
	puzzletest.Long(t)
	entries := puzzletest.Corpus(t, "made/magnets-near-miss-unsat.txt")
	var lengths []int
	for _, entry := range entries {
		if steps, found := Refute(t.Context(), entry.Puzzle); found {
			length, _ := Count(steps)
			lengths = append(lengths, length)
		}
	}
	if 100*len(lengths) < 95*len(entries) {
		t.Fatalf("%d of %d refuted, want 95%%", len(lengths), len(entries))
	}
	t.Logf("%d of %d refuted, in a median of %d steps", len(lengths), len(entries), medianOf(lengths))
}

func TestTathamsPuzzlesNeedNoCases(t *testing.T) {
	puzzletest.Long(t)
	var lengths []int
	for _, path := range puzzletest.CorpusPaths(t, "magnets-tatham/*.txt") {
		answers, err := os.ReadFile(strings.TrimSuffix(path, ".txt") + ".sol")
		if err != nil {
			t.Fatal(err)
		}
		grids := strings.Fields(strings.ReplaceAll(string(answers), ".", symbol(blank)))
		for i, entry := range puzzletest.Read(t, path) {
			p := entry.Puzzle.(*magnets.Puzzle)
			steps, found := Solve(t.Context(), p, p.Rows(grids[i]))
			length, cases := Count(steps)
			if !found || cases > 0 {
				t.Fatalf("%s: found is %v, with %d cases", entry.Name, found, cases)
			}
			if left := signsLeft(p, steps); left != grids[i] {
				t.Fatalf("%s: the steps leave %s, want %s", entry.Name, left, grids[i])
			}
			lengths = append(lengths, length)
		}
	}
	t.Logf("%d solved, in a median of %d steps and %d at most", len(lengths), medianOf(lengths), slices.Max(lengths))
}

// signsLeft returns, cell after cell, all the signs that no step excludes.
func signsLeft(p *magnets.Puzzle, steps []Step) string {
	cells := slices.Repeat([]string{signs}, len(p.Layout))
	for i := range cells {
		if p.Partner(i) == i {
			cells[i] = symbol(blank)
		}
	}
	for _, step := range steps {
		for _, e := range step.Excludes {
			i := e.Cell.Y*p.Width + e.Cell.X
			cells[i] = strings.ReplaceAll(cells[i], e.Value.(string), "")
		}
	}
	return strings.Join(cells, "")
}
