package model_test

import (
	"strconv"
	"testing"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/internal/puzzletest"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
)

// pin has a model take one solution, through the variables that it hands out. It reports whether they fix it.
func pin(t *testing.T, m *model.Model, p puzzle.Puzzle, solution puzzle.Solution) (whole bool) {
	whole = true
	require := func(literal cpsat.BoolVar, err error) {
		if err == nil {
			m.Builder().AddBoolOr(literal)
		}
		whole = whole && err == nil
	}
	pieces := map[int]puzzle.Cell{}
	for _, face := range p.Diagram(solution).Faces {
		value, err := strconv.Atoi(face.Text)
		if p.Kind() == "magnets" {
			value = int(solution.(magnets.Solution)[face.Y][face.X])
		} else if err != nil {
			t.Fatal(err)
		}
		require(m.Shows(face.Cell, value))
		if pips, err := m.Pips(face.Cell); err == nil {
			m.Builder().AddEquality(pips, cpsat.Constant(value))
		}
		if mate, seen := pieces[face.Piece]; seen && p.Kind() == "pips" {
			require(m.Joins(mate, face.Cell))
		}
		pieces[face.Piece] = face.Cell
	}
	return whole
}

func TestVariablesMeanWhatTheySay(t *testing.T) {
	fixed := 0
	for p := range puzzletest.Puzzles(2, 30) {
		solutions := puzzletest.BruteForce(p)
		for i := 0; i < len(variants) && len(solutions) > 0; i++ {
			m, err := model.Build(t.Context(), p, variants[i])
			if err != nil {
				t.Fatal(err)
			}
			want := solutions[len(solutions)/2]
			whole := pin(t, m, p, want)
			message, _ := m.Proto()
			response, err := puzzletest.ORTools(t).Solve(t.Context(), message, &satpb.SatParameters{NumWorkers: new(int32(1))})
			if err != nil || !response.Feasible() || whole && m.Solution(response).String() != want.String() {
				t.Fatalf("%+v: %v, %v, want\n%v\nfor\n%s", variants[i], response.GetStatus(), err, want, puzzletest.Text(p))
			}
			if whole {
				fixed++
			}
		}
	}
	if fixed < 100 {
		t.Errorf("only %d solutions were fixed", fixed)
	}
}

func TestAVariableThatIsNotThereIsAnError(t *testing.T) {
	p := puzzletest.Parse(t, "..\n..\n\n12 34")
	element, _ := model.Build(t.Context(), p, model.Options{})
	regional, _ := model.Build(t.Context(), p, model.Options{Encoding: model.Regional})
	_, offBoard := element.Shows(puzzle.Cell{X: 2}, 1)
	_, apart := element.Joins(puzzle.Cell{}, puzzle.Cell{X: 1, Y: 1})
	_, noCells := regional.Shows(puzzle.Cell{}, 1)
	if offBoard == nil || apart == nil || noCells == nil {
		t.Errorf("off the board: %v; apart: %v; without cells: %v", offBoard, apart, noCells)
	}
}
