package generate_test

import (
	"errors"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/internal/task/generate"
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
	"pipscp/solver"
)

func made(tb testing.TB, shape generate.Shape, want string, number uint64) puzzle.Puzzle {
	tb.Helper()
	p, err := generate.Generate(tb.Context(), generate.Request{Shape: shape, Want: want, Seed: 1, Number: number})
	if err != nil {
		tb.Fatalf("%+v, %s: %v", shape, want, err)
	}
	return p
}

func usual(dominoes int) generate.Pips {
	return generate.Pips{Dominoes: dominoes, RegionSize: 4, Mix: generate.UsualMix}
}

// CP-SAT is the judge, since the generator has only the search.
func TestEachIsWhatWasWanted(t *testing.T) {
	puzzletest.ORTools(t)
	for _, shape := range []generate.Shape{
		usual(5), usual(12),
		generate.Magnets{Width: 5, Height: 7, Clues: 0.5}, generate.Magnets{Width: 8, Height: 6, Clues: 1},
	} {
		for want, counts := range map[string][2]int64{
			generate.Solvable: {1, 2}, generate.Unique: {1, 1}, generate.Trap: {0, 0}, generate.Infeasible: {0, 0},
		} {
			for n := range uint64(8) {
				p := made(t, shape, want, n)
				options := solver.CountOptions{Options: solver.Options{Engine: solver.CPSAT}, UpTo: 2}
				tally, err := solver.Count(t.Context(), p, options)
				if err != nil || tally.Count.Int64() < counts[0] || tally.Count.Int64() > counts[1] ||
					(p.Obstacle() != "") != (want == generate.Trap) {
					t.Errorf("%s: %v solutions (%v), and the reason %q, for\n%s",
						want, tally.Count, err, p.Obstacle(), puzzletest.Text(p))
				}
			}
		}
	}
}

func TestASeedGivesOneSeries(t *testing.T) {
	for _, shape := range []generate.Shape{generate.UsualPips, generate.Magnets{Width: 8, Height: 6, Clues: 0.75}} {
		for _, want := range []string{generate.Solvable, generate.Unique, generate.Infeasible, generate.Trap} {
			first := puzzletest.Text(made(t, shape, want, 1))
			if first == puzzletest.Text(made(t, shape, want, 2)) || first != puzzletest.Text(made(t, shape, want, 1)) {
				t.Errorf("%v, %s: the first puzzle is the second too, or is not made again", shape, want)
			}
		}
	}
}

func TestPipsLooksLikeThePublishedOnes(t *testing.T) {
	ops := map[pips.Op]bool{}
	for n := range uint64(40) {
		p := made(t, usual(10+int(n)), generate.Solvable, n).(*pips.Puzzle)
		if len(p.Box()) != 10+int(n) || (len(p.Halves()) > 7) != (p.Size() > 28) {
			t.Errorf("the box is %v", p.Dominoes)
		}
		for _, r := range p.Regions {
			reached := map[int]bool{r.Cells[0]: true}
			inRegion := map[int]bool{}
			for _, cell := range r.Cells {
				inRegion[cell] = true
			}
			for range r.Cells {
				for _, s := range p.Slots() {
					if inRegion[s[0]] && inRegion[s[1]] && reached[s[0]] != reached[s[1]] {
						reached[s[0]], reached[s[1]] = true, true
					}
				}
			}
			ops[r.Op] = true
			if len(reached) != len(r.Cells) || len(r.Cells) > 4 {
				t.Errorf("the region %v is in pieces or too large, in\n%s", r.Cells, puzzletest.Text(p))
			}
		}
	}
	if len(ops) != 5 {
		t.Error("the rules are only ", ops)
	}
}

func TestTheSmallestAndTheLargest(t *testing.T) {
	for shape, size := range map[generate.Shape]int{
		usual(1): 1, usual(28): 28, usual(1000): 1000,
		generate.Magnets{Width: 1, Height: 3}: 1, generate.Magnets{Width: 100, Height: 100, Clues: 1}: 5000,
	} {
		p := puzzletest.Parse(t, puzzletest.Text(made(t, shape, generate.Solvable, 1)))
		if p.Size() != size || p.Obstacle() != "" {
			t.Errorf("%v has size %d: %s", shape, p.Size(), p.Obstacle())
		}
	}
}

func TestWhatCannotBeMadeIsRefused(t *testing.T) {
	var none generate.Mix
	if err := none.Set("none"); err != nil {
		t.Fatal(err)
	}
	for _, r := range []generate.Request{
		{Shape: generate.Pips{Dominoes: 6, RegionSize: 3, Mix: none}, Want: generate.Unique},
		{Shape: generate.Magnets{Width: 2, Height: 1}, Want: generate.Trap},
	} {
		if _, err := generate.Generate(t.Context(), r); !errors.Is(err, generate.ErrCannot) {
			t.Errorf("%+v: %v", r, err)
		}
	}
}

func BenchmarkUnique16AgainstOneSolve(b *testing.B) {
	puzzletest.ORTools(b)
	var solving float64
	for n := uint64(0); b.Loop(); n++ {
		p := made(b, usual(16), generate.Unique, n)
		b.StopTimer()
		result, err := solver.Solve(b.Context(), p, solver.Options{})
		b.StartTimer()
		if err != nil {
			b.Fatal(err)
		}
		solving += result.Elapsed.Seconds()
	}
	b.ReportMetric(b.Elapsed().Seconds()/solving, "solves")
}
