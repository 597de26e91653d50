package linear_test

import (
	"testing"

	"pipscp/internal/encode/linear"
	"pipscp/internal/engine/cdcl"
	"pipscp/internal/puzzletest"
)

// solverOf returns a solver with the rules alone.
func solverOf(u *linear.Unary) *cdcl.Solver {
	s := cdcl.New(u.Size(), nil)
	for _, row := range u.Rows {
		if row.Role == linear.Rule {
			s.Add(cdcl.Constraint{Terms: row.Terms, Bound: row.Bound, Equal: row.Equal})
		}
	}
	return s
}

// No solution of the rules may break another row.
func TestEveryRowFollowsFromTheRules(t *testing.T) {
	tried := 0
	for p := range puzzletest.Puzzles(9, 100) {
		m, err := linear.Build(t.Context(), p, linear.Options{})
		if err != nil {
			t.Fatal(err)
		}
		u := m.Unary()
		for i, row := range u.Rows {
			if row.Role == linear.Rule || len(row.Origin) > 0 && row.Divisor < 2 {
				continue // a plain sum is held to brute force by each engine
			}
			broken := cdcl.Constraint{Bound: 1 - row.Bound}
			for _, term := range row.Terms {
				term.Coefficient = -term.Coefficient
				broken.Terms = append(broken.Terms, term)
			}
			s := solverOf(u)
			s.Add(broken)
			if s.Solve(nil, func() bool { return true }) != cdcl.Unsatisfiable {
				t.Fatalf("row %d, %+v, rules out a solution of\n%s", i, row, puzzletest.Text(p))
			}
			tried++
		}
	}
	if tried < 1000 {
		t.Errorf("only %d rows were tried", tried)
	}
}
