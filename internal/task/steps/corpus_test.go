package steps

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle"
	"pipscp/search"
)

func medianOf(numbers []int) int { return slices.Sorted(slices.Values(numbers))[len(numbers)/2] }

// outline gives steps as a failed test should show them.
func outline(steps []Step, indent string) string {
	var text strings.Builder
	for _, step := range steps {
		fmt.Fprintf(&text, "%s%d. %s %v\n", indent, step.Number, step.Text, step.After)
		for _, c := range step.Cases {
			text.WriteString(indent + "  " + c.Text + "\n" + outline(c.Steps, indent+"    "))
		}
	}
	return text.String()
}

func TestPipsNearMissesHaveShortRefutations(t *testing.T) {
	puzzletest.Long(t)
	entries := puzzletest.Corpus(t, "made/near-miss-unsat/*")
	var lengths []int
	for _, entry := range entries {
		if steps, found := Refute(t.Context(), entry.Puzzle); found {
			length, _ := Count(steps)
			lengths = append(lengths, length)
		}
	}
	t.Logf("%d of %d refuted, in a median of %d steps", len(lengths), len(entries), medianOf(lengths))
	if 100*len(lengths) < 95*len(entries) || medianOf(lengths) > 12 {
		t.Error("want 95%, in a median of 12 at most")
	}
}

func TestEveryNYTPuzzleIsSolved(t *testing.T) {
	puzzletest.Long(t)
	lengths, cases := map[string][]int{}, map[string][]int{}
	for _, entry := range puzzletest.Corpus(t, "nyt/*") {
		var solution puzzle.Solution
		_, err := search.Solutions(t.Context(), entry.Puzzle, search.Options{}, func(s puzzle.Solution) bool {
			solution = s
			return false
		})
		if err != nil || solution == nil {
			t.Fatalf("%s: no solution: %v", entry.Name, err)
		}
		steps, found := Solve(t.Context(), entry.Puzzle, solution)
		if !found {
			t.Errorf("%s: no steps", entry.Name)
			continue
		}
		_, level, _ := strings.Cut(entry.Name, "#")
		n, c := Count(steps)
		lengths[level], cases[level] = append(lengths[level], n), append(cases[level], c)
	}
	for level, all := range lengths {
		t.Logf("%s: %d puzzles, in a median of %d steps and %d cases, and at most %d and %d",
			level, len(all), medianOf(all), medianOf(cases[level]), slices.Max(all), slices.Max(cases[level]))
	}
}
