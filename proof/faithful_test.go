package proof_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/internal/puzzletest"
	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
	"pipscp/solver"
)

// solutionsOf reads the text of a model with no help from its writer, and has CP-SAT count its
// solutions. Of the variables that say what lies where, exactly the given ones are true, if any are given.
func solutionsOf(t *testing.T, opb string, given []string) int {
	t.Helper()
	b := cpsat.NewCpModelBuilder()
	vars := map[string]cpsat.BoolVar{}
	for line := range strings.Lines(opb) {
		words := strings.Fields(line)
		sum := cpsat.NewLinearExpr()
		if words[0] == "*" {
			continue
		}
		for ; len(words) > 3; words = words[2:] {
			if _, known := vars[words[1]]; !known {
				vars[words[1]] = b.NewBoolVar()
			}
			coefficient, _ := strconv.ParseInt(words[0], 10, 64)
			sum.AddTerm(vars[words[1]], coefficient)
		}
		if bound, _ := strconv.Atoi(words[1]); words[0] == "=" {
			b.AddEquality(sum, cpsat.Constant(bound))
		} else {
			b.AddGreaterOrEqual(sum, cpsat.Constant(bound))
		}
	}
	for name, v := range vars {
		if slices.Contains(given, name) {
			b.AddBoolAnd(v)
		} else if given != nil && (strings.HasPrefix(name, "lay_") || strings.HasPrefix(name, "plus_")) {
			b.AddBoolAnd(v.Not())
		}
	}
	model, _ := b.Model() // Solve fails without one
	response, err := puzzletest.ORTools(t).Solve(t.Context(), model, &satpb.SatParameters{
		NumWorkers: new(int32(1)), EnumerateAllSolutions: new(true),
		LinearizationLevel: new(int32(0)), CpModelPresolve: new(false),
		FillAdditionalSolutionsInResponse: new(true), SolutionPoolSize: new(int32(1000)),
	})
	if err != nil {
		t.Fatal(err)
	}
	return len(response.GetAdditionalSolutions())
}

func TestTheModelHasOneSolutionForEachPlacement(t *testing.T) {
	t.Parallel()
	for p := range puzzletest.Puzzles(6, puzzletest.Rounds(50, 150)) {
		if want := len(puzzletest.BruteForce(p)); want <= 200 {
			if got := solutionsOf(t, modelOf(t, p), nil); got != want {
				t.Fatalf("%d solutions, want %d, for\n%s", got, want, puzzletest.Text(p))
			}
		}
	}
}

func trueVariables(p puzzle.Puzzle, solution puzzle.Solution) (names []string) {
	switch solution := solution.(type) {
	case pips.Solution:
		corner := p.(*pips.Puzzle).Cells[0]
		for _, cell := range p.(*pips.Puzzle).Cells {
			corner.X = min(corner.X, cell.X)
		}
		for _, pl := range solution {
			direction := map[bool]string{false: "right", true: "down"}[pl.Vertical]
			name := fmt.Sprintf("lay_%d_%d_%s_x%d_y%d", pl.Domino[0], pl.Domino[1], direction,
				pl.At.X-corner.X, pl.At.Y-corner.Y)
			names = append(names, name)
		}
	case magnets.Solution:
		for y, row := range solution {
			for x, pole := range row {
				if pole == magnets.Plus {
					names = append(names, fmt.Sprintf("plus_x%d_y%d", x, y))
				}
			}
		}
	}
	return names
}

func TestTheSolutionsOfTheCorpusSatisfyTheModel(t *testing.T) {
	puzzletest.Long(t)
	t.Parallel()
	patterns := []string{"nyt/*", "magnets-janko.json", "magnets-tatham/*.txt", "made/near-miss-sat/*"}
	for _, entry := range puzzletest.Corpus(t, patterns...) {
		result, err := solver.Solve(t.Context(), entry.Puzzle, solver.Options{Engine: solver.Search})
		if err != nil || solutionsOf(t, modelOf(t, entry.Puzzle), trueVariables(entry.Puzzle, result.Solution)) != 1 {
			t.Errorf("%s: %v", entry.Name, err)
		}
	}
}
