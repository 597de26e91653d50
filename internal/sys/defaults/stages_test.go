package defaults_test

import (
	"math/rand/v2"
	"testing"

	"pipscp/internal/sys/defaults"
	"pipscp/solver"
)

func TestJoiningNeighboursKeepsEachModelsBudget(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		var entries []any
		left := map[string]float64{}
		for range 1 + rng.IntN(6) {
			model := []string{"element", "boolean"}[rng.IntN(2)]
			budget := float64(1 + rng.IntN(9))
			entries = append(entries, defaults.Values{"model": model, "budget": budget})
			left[model] += budget
		}
		plan := defaults.Plan[solver.Stage](defaults.Stages{
			Settings: defaults.Values{"model": "element", "stages": entries}, Named: func(string) bool { return false },
		})
		for i, stage := range plan {
			left[string(stage.Encoding)] -= stage.Budget
			if i > 0 && plan[i-1].Encoding == stage.Encoding {
				t.Fatalf("equal neighbours stay apart in %v", plan)
			}
		}
		if left["element"] != 0 || left["boolean"] != 0 {
			t.Fatalf("%v becomes %v", entries, plan)
		}
	}
}
