package model_test

import (
	"errors"
	"slices"
	"testing"

	"pipscp/cpsat/satpb"
	"pipscp/internal/puzzletest"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// askForAll asks for a variable of each sort about each cell and region, and constrains none.
func askForAll(m *model.Model) (err error) {
	note := func(_ any, failure error) { err = errors.Join(err, failure) }
	switch p := m.Puzzle().(type) {
	case *pips.Puzzle:
		for region := range p.Regions {
			note(m.Sum(region))
			note(m.Holds(region, 1))
		}
		for _, slot := range p.Slots() {
			note(m.Pips(p.Cells[slot[0]]))
			note(m.Lays(pips.Place(1, p.Cells[slot[0]], 2, p.Cells[slot[1]])))
		}
	case *magnets.Puzzle:
		for i := range len(p.Layout) {
			note(m.InRow(p.Cell(i).Y, magnets.Blank))
			note(m.InColumn(p.Cell(i).X, magnets.Minus))
		}
	}
	return err
}

// The tests of package solver hold the values of the variables against brute force.
func TestAskingForVariablesKeepsTheSolutions(t *testing.T) {
	noDominoes := &pips.Puzzle{Cells: []puzzle.Cell{{}, {X: 1}}}
	for _, p := range slices.AppendSeq([]puzzle.Puzzle{noDominoes}, puzzletest.Puzzles(2, puzzletest.Rounds(10, 150))) {
		var want []string
		for _, s := range puzzletest.BruteForce(p) {
			want = append(want, s.String())
		}
		slices.Sort(want)
		for i := 0; i < len(variants) && len(want) <= 40; i++ {
			options := variants[i]
			options.Extend = askForAll
			if got := allSolutions(t, p, options); !slices.Equal(got, want) {
				t.Fatalf("%+v: %d solutions, want %d, for\n%s", options, len(got), len(want), puzzletest.Text(p))
			}
		}
	}
}

func TestAResponseFromBeforeTheCellsIsStillRead(t *testing.T) {
	p := puzzletest.Parse(t, "..\n\n12")
	m, _ := model.Build(t.Context(), p, model.Options{Encoding: model.Regional})
	message, _ := m.Proto()
	params := &satpb.SatParameters{NumWorkers: new(int32(1))}
	response, _ := puzzletest.ORTools(t).Solve(t.Context(), message, params)
	if _, err := m.Pips(puzzle.Cell{}); err != nil {
		t.Fatal(err)
	}
	m.Forbid(response, false)
	rest, _ := puzzletest.ORTools(t).Solve(t.Context(), message, params)
	if got := slices.Collect(m.Solutions(response)); len(got) != 2 || !rest.Infeasible() {
		t.Errorf("it holds %v, and without those the model is %v", got, rest.GetStatus())
	}
}

func TestAVariableThatIsNotThereIsAnError(t *testing.T) {
	ofPips, _ := model.Build(t.Context(), puzzletest.Parse(t, "..\n..\n\n12 34"), model.Options{})
	ofMagnets, _ := model.Build(t.Context(), puzzletest.Sample(t, "magnets.txt"), model.Options{})
	failure := func(_ any, err error) error { return err }
	for what, err := range map[string]error{
		"a cell off the board":    failure(ofPips.Shows(puzzle.Cell{X: 2}, 1)),
		"cells that lie apart":    failure(ofPips.Joins(puzzle.Cell{}, puzzle.Cell{X: 1, Y: 1})),
		"a domino off the board":  failure(ofPips.Lays(pips.Placement{At: puzzle.Cell{X: 1}})),
		"a region too many":       failure(ofPips.Sum(0)),
		"a pole in Pips":          failure(ofPips.InRow(0, magnets.Plus)),
		"a region in Magnets":     failure(ofMagnets.Holds(0, 1)),
		"a column before the 0th": failure(ofMagnets.InColumn(-1, magnets.Plus)),
		"no pole":                 failure(ofMagnets.InRow(0, 1)),
	} {
		if err == nil {
			t.Errorf("%s is no error", what)
		}
	}
}
