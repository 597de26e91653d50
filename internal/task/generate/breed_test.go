package generate

import (
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle"
	"pipscp/search"
	"pipscp/solver"
)

func workOn(t *testing.T, p puzzle.Puzzle, options solver.Options) float64 {
	t.Helper()
	options.WorkLimit = 0.1
	result, err := solver.Solve(t.Context(), p, options)
	if err != nil {
		t.Fatal(err)
	}
	return result.Work
}

func TestTightIsHardAndRepeatable(t *testing.T) {
	two, err := Tight(t.Context(), 1, 2)
	if err != nil {
		t.Fatal(err)
	}
	one, err := Tight(t.Context(), 1, 1)
	if err != nil || one[0].ID() != two[0].ID() || two[0].ID() == two[1].ID() {
		t.Errorf("a seed does not give one series of different puzzles (%v)", err)
	}
	easy, err := Generate(t.Context(), Request{Shape: usualPips(8), Want: Solvable})
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range two {
		work := workOn(t, p, backtracking)
		if p.Size() != 20 || p.Obstacle() != "" || work < 10*workOn(t, easy, backtracking) {
			t.Errorf("the work is %v, and the reason %q, for\n%s", work, p.Obstacle(), puzzletest.Text(p))
		}
	}
}

func TestAClimbGainsAndReportsThePuzzleThatIsSaved(t *testing.T) {
	for _, shape := range []Shape{
		Pips{Dominoes: 7, MaxPip: 6, RegionSize: 4, Mix: UsualMix, Density: 0.9},
		Magnets{Width: 8, Height: 8, Clues: 0.75},
	} {
		var start, last Standing
		report := func(s Standing) {
			last = s
			if s.Steps == 10 {
				start = s
			}
		}
		breeding := Breeding{Against: backtracking, Effort: 0.5, Report: report}
		p, err := Generate(t.Context(), Request{Shape: shape, Want: Hard, Breeding: breeding})
		if err != nil {
			t.Fatal(err)
		}
		if last.Against.Work <= start.Against.Work || last.Spent > 0.51 {
			t.Errorf("%v: the work went from %v to %v, for %v", shape, start.Against.Work, last.Against.Work, last.Spent)
		}
		saved := workOn(t, puzzletest.Parse(t, puzzletest.Text(p)), backtracking)
		if saved != last.Against.Work {
			t.Errorf("%v: the report says %v, but the file takes %v", shape, last.Against.Work, saved)
		}
	}
}

func TestFavourFindsWhatIsHardForOneOnly(t *testing.T) {
	weak := solver.Options{Engine: solver.Search, Without: ^search.Technique(0)}
	shape := Pips{Dominoes: 12, MaxPip: 6, RegionSize: 4, Mix: UsualMix, Density: 0.9}
	breeding := Breeding{Against: weak, Favour: &backtracking, Effort: 0.2}
	p, err := Generate(t.Context(), Request{Shape: shape, Want: Hard, Breeding: breeding})
	if err != nil {
		t.Fatal(err)
	}
	hard, easy := workOn(t, p, weak), workOn(t, p, backtracking)
	if hard < 2*easy {
		t.Errorf("the work is %v against %v", hard, easy)
	}
}
