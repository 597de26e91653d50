package steps

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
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
