package matching_test

import (
	"slices"
	"testing"

	"pipscp/internal/engine/matching"
)

// byTrial tries each free neighbour, and none, for the first vertex.
func byTrial(neighbours [][]int, taken uint) int {
	if len(neighbours) == 0 {
		return 0
	}
	most := byTrial(neighbours[1:], taken)
	for _, right := range neighbours[0] {
		if taken>>right&1 == 0 {
			most = max(most, 1+byTrial(neighbours[1:], taken|1<<right))
		}
	}
	return most
}

func TestLargestOnEverySmallGraph(t *testing.T) {
	const left, right = 4, 3
	for edges := range 1 << (left * right) {
		neighbours := make([][]int, left+right)
		for e := range left * right {
			if edges>>e&1 == 1 {
				neighbours[e/right] = append(neighbours[e/right], left+e%right)
			}
		}
		if got, want := matching.Largest(neighbours), byTrial(neighbours, 0); got != want {
			t.Fatalf("%v: got %d pairs, want %d", neighbours, got, want)
		}
	}
}

func TestCrowdedNamesTheRivals(t *testing.T) {
	m := matching.New([][]int{{3}, {3, 4}, {3}, nil, nil})
	got := []bool{m.Augment(0), m.Augment(1), m.Augment(2)}
	if !slices.Equal(got, []bool{true, true, false}) || !slices.Equal(m.Crowded(), []int{0, 2}) {
		t.Errorf("matched %v, crowded %v", got, m.Crowded())
	}
}
