package explain

import (
	"context"
	"math/bits"
	"slices"
	"testing"
	"time"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle"
	"pipscp/solver"
)

func TestRoundsEndWhenMoreTimeWouldNotHelp(t *testing.T) {
	questions := []string{"easy", "slow", "capped"}
	open, err := inRounds(t.Context(), questions, func(ctx context.Context, q string) (bool, error) {
		deadline, _ := ctx.Deadline()
		if q == "slow" && time.Until(deadline) <= 100*time.Millisecond {
			<-ctx.Done()
			return false, nil
		}
		return q != "capped", nil
	})
	if err != nil || !slices.Equal(open, []string{"capped"}) {
		t.Error(open, err)
	}
}

// Wherever the time runs out, what is claimed must be true.
func TestClaimsHoldWhenTimeRunsOut(t *testing.T) {
	claims := map[bool]int{}
	for p := range puzzletest.Puzzles(11, 200) {
		if len(p.Rules()) > 8 || p.Size() > 4 || len(puzzletest.BruteForce(p)) > 0 {
			continue
		}
		solvable := func(rules []int) bool { return len(puzzletest.BruteForce(p.Keep(rules))) > 0 }
		fewest := fewestDrops(p, solvable)
		for limit := time.Microsecond; limit < 20*time.Millisecond; limit *= 3 {
			e := &explainer{Puzzle: p, options: solver.Options{Engine: solver.Search}, deadline: time.Now().Add(limit)}
			var x Explanation
			err := e.explain(t.Context(), &x, 1)
			needless := slices.ContainsFunc(x.Conflict, func(r int) bool { return !solvable(without(x.Conflict, r)) })
			longer := len(x.Repairs) > 0 && len(x.Repairs[0].Steps) != fewest
			if err != nil || solvable(x.Conflict) || x.Minimal && needless || x.Smallest && longer {
				t.Fatalf("%v, %+v, for\n%s", err, x, puzzletest.Text(p))
			}
			claims[x.Minimal && x.Smallest]++
		}
	}
	if claims[true] == 0 || claims[false] == 0 {
		t.Errorf("whole and cut-off explanations were not both tested: %v", claims)
	}
}

func fewestDrops(p puzzle.Puzzle, solvable func(rules []int) bool) int {
	fewest := len(p.Rules())
	for dropped := range uint(1) << len(p.Rules()) {
		var kept []int
		for rule := range p.Rules() {
			if dropped>>rule&1 == 0 {
				kept = append(kept, rule)
			}
		}
		if bits.OnesCount(dropped) < fewest && solvable(kept) {
			fewest = bits.OnesCount(dropped)
		}
	}
	return fewest
}
