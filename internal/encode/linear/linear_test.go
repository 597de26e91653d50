package linear_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pipscp/internal/encode/linear"
	"pipscp/internal/engine/cdcl"
	"pipscp/internal/puzzletest"
	"pipscp/internal/row"
	"pipscp/puzzle/implied"
	"pipscp/puzzle/magnets"
)

// solverOf returns a solver with the rows that pass a test.
func solverOf(m *linear.Model, pass func(linear.Row) bool) *cdcl.Solver {
	var facts []cdcl.Fact
	for _, r := range m.Rows {
		if pass(r) {
			facts = append(facts, cdcl.Fact{Row: r.Row})
		}
	}
	return cdcl.New(m.Bounds(), facts, 0, nil)
}

func always() bool { return true }

// No solution of the rules may break another row.
func TestEveryRowFollowsFromTheRules(t *testing.T) {
	tried := 0
	for p := range puzzletest.Puzzles(9, 700) {
		m, err := linear.Build(t.Context(), p, linear.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for i, r := range m.Rows {
			if r.Role == linear.Rule || len(r.Origin) > 0 && !r.Weakened {
				continue // a plain sum is held to brute force by each engine
			}
			broken := row.Row{Bound: 1 - r.Bound}
			for _, term := range r.Terms {
				term.Coefficient = -term.Coefficient
				broken.Terms = append(broken.Terms, term)
			}
			s := solverOf(m, func(r linear.Row) bool { return r.Role == linear.Rule })
			s.Add(cdcl.Fact{Row: broken})
			if s.Solve(nil, always) != cdcl.Unsatisfiable {
				t.Fatalf("row %d, %+v, rules out a solution of\n%s", i, r, puzzletest.Text(p))
			}
			tried++
		}
	}
	if tried < 1000 {
		t.Errorf("only %d rows were tried", tried)
	}
}

// The law of parity must leave each solution of brute force, on boards with single and given cells too.
func TestTheParityRowLeavesEverySolution(t *testing.T) {
	rng := rand.New(rand.NewPCG(31, 0))
	reached := map[string]int{}
	for range puzzletest.Rounds(150, 600) {
		p := puzzletest.Magnets(rng, 4)
		m, err := linear.Build(t.Context(), p, linear.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if !slices.ContainsFunc(m.Rows, func(r linear.Row) bool { return r.Modulus == 2 }) {
			continue
		}
		s := solverOf(m, func(linear.Row) bool { return true })
		for _, solution := range puzzletest.BruteForce(p) {
			var poles []cdcl.Literal
			for cell, pole := range strings.Join(solution.(magnets.Solution), "") {
				poles = append(poles, s.AtLeast(row.Var(cell), 1))
				if pole != magnets.Plus {
					poles[cell] = poles[cell].Not()
				}
			}
			if s.Solve(poles, always) != cdcl.Satisfiable {
				t.Fatalf("the model lacks\n%v\nof\n%s", solution, puzzletest.Text(p))
			}
			reached[fmt.Sprint(strings.Contains(p.Layout, "*"), p.Given != "")]++
		}
	}
	if len(reached) < 4 {
		t.Errorf("some sort of board was not reached: %v", reached)
	}
}

func TestWithoutAnyFamilyOnlyTheRulesAreLeft(t *testing.T) {
	for p := range puzzletest.Puzzles(33, 100) {
		m, err := linear.Build(t.Context(), p, linear.Options{Omit: implied.All})
		if err != nil {
			t.Fatal(err)
		}
		if i := slices.IndexFunc(m.Rows, func(r linear.Row) bool { return r.Role != linear.Rule || r.Defines }); i >= 0 {
			t.Fatalf("row %d, %+v, is no rule of\n%s", i, m.Rows[i], puzzletest.Text(p))
		}
	}
}
