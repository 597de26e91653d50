package steps

import (
	"slices"
	"testing"

	"pipscp/puzzle/pips"
)

// Only the largest pips make the sum, and the search starts from the smallest, so it runs out of tries.
func TestRunningOutOfTriesRulesOutNoPip(t *testing.T) {
	const cells, values = 10, 20
	largest := upTo(values)[values-cells:]
	region := pips.Region{Cells: upTo(cells), Rule: pips.Rule{Op: pips.Sum}}
	var want set
	for _, pip := range largest {
		region.Target += pip
		want |= only(pip)
	}
	m := slices.Repeat(marks{below(values)}, cells)
	if !fill(m, region, slices.Repeat([]int{1}, values)) {
		t.Fatalf("the region was called impossible, though %v fill it", largest)
	}
	for cell, left := range m {
		if left&want != want {
			t.Errorf("cell %d may be any of %v, but only %v are left", cell, largest, slices.Collect(left.all()))
		}
	}
	if m[cells-1] == want {
		t.Error("the search did not run out of tries, so this test needs a larger region")
	}
}
