package generate

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pipscp/puzzle"
	"pipscp/puzzle/pips"
	"pipscp/solver"
)

// walk gives check each puzzle on some random walks from sketches of the shape.
func walk(t *testing.T, shape Shape, check func(puzzle.Puzzle)) {
	t.Helper()
	for seed := range uint64(20) {
		rng := rand.New(rand.NewPCG(seed, 0))
		s, seen := shape.sketch(rng), map[string]bool{}
		for range 150 {
			p := s.puzzle()
			if err := p.Validate(); err != nil {
				t.Fatal(err)
			}
			check(p)
			id := p.ID()
			seen[id] = true
			next := s.moved(rng)
			if s.puzzle().ID() != id {
				t.Fatal("a move changed the sketch that it started from")
			}
			if next != nil {
				s = next
			}
		}
		if len(seen) < 20 {
			t.Errorf("150 moves reached only %d puzzles", len(seen))
		}
	}
}

func TestMovesKeepToTheGame(t *testing.T) {
	shape := Pips{Dominoes: 20, MaxPip: 6, AnyRegionSize: true, AnyMix: true, AnyDensity: true}
	walk(t, shape, func(q puzzle.Puzzle) {
		p := q.(*pips.Puzzle)
		outside := slices.ContainsFunc(p.Cells, func(c puzzle.Cell) bool { return max(c.X, c.Y) >= 10 })
		if outside || len(p.Regions) > 20 || len(p.Box()) != 20 || len(p.Halves()) > 7 {
			t.Fatalf("the game has no such puzzle: %+v", p)
		}
	})
}

func TestMovesKeepToTheShape(t *testing.T) {
	shape := Pips{Dominoes: 15, MaxPip: 3, RegionSize: 3, Density: 0.8, Mix: Mix{pips.Sum: 1, pips.Equal: 1}}
	walk(t, shape, func(q puzzle.Puzzle) {
		p, ruled := q.(*pips.Puzzle), 0
		for _, r := range p.Regions {
			ruled += len(r.Cells)
			if len(r.Cells) > 3 || shape.Mix[r.Op] == 0 || r.Target < 0 {
				t.Fatalf("the region %+v is not of the shape", r)
			}
		}
		if ruled != 24 || len(p.Halves()) > 4 {
			t.Fatalf("%d cells have a rule, and the box is %v", ruled, p.Dominoes)
		}
	})
	walk(t, Magnets{Width: 7, Height: 5, Clues: 0.5}, func(p puzzle.Puzzle) {
		if len(p.Rules()) != 12 {
			t.Fatalf("there are %d clues, want 12", len(p.Rules()))
		}
	})
}

func solvableOf100(t *testing.T, shape Shape) (n int) {
	t.Helper()
	for number := range uint64(100) {
		p, err := Generate(t.Context(), Request{Shape: shape, Want: Any, Number: number})
		if err != nil {
			t.Fatal(err)
		}
		result, err := solver.Solve(t.Context(), p, solver.Options{Engine: solver.Search, WorkLimit: 0.05})
		if err != nil || p.Obstacle() != "" {
			t.Fatal(err, p.Obstacle())
		}
		if result.Status == solver.Solved {
			n++
		}
	}
	return n
}

func TestAnyLeavesTheAnswerOpen(t *testing.T) {
	dense := func(density float64) Shape {
		return Pips{Dominoes: 12, MaxPip: 6, RegionSize: 4, Mix: UsualMix, Density: density}
	}
	for _, shape := range []Shape{
		dense(0.9), Magnets{Width: 8, Height: 8, Clues: 0.75}, Magnets{Width: 12, Height: 12, Clues: 0.5},
	} {
		n := solvableOf100(t, shape)
		if n < 5 || n > 95 {
			t.Errorf("%v: %d of 100 are solvable", shape, n)
		}
	}
	sparse, full := solvableOf100(t, dense(0.5)), solvableOf100(t, dense(1))
	if sparse < full+30 {
		t.Errorf("%d are solvable with half the cells under a rule, and %d with all", sparse, full)
	}
}

func TestAnyNeverKeepsTheFilling(t *testing.T) {
	for seed := range uint64(100) {
		shape := Magnets{Width: 4 + int(seed%11), Height: 4 + int(seed%7), Clues: float64(2+seed%9) / 10}
		d := shape.plant(rand.New(rand.NewPCG(seed, 0)), false).(*magnetsDraft)
		if s := d.sketch(); s == nil || s.puzzle().Verify(d.filling()) == nil {
			t.Errorf("%+v, seed %d: there is no sketch, or the filling solves it", shape, seed)
		}
	}
}

func TestEachRuleAloneCanCoverTheBoard(t *testing.T) {
	for op := range free {
		shape := Pips{Dominoes: 20, MaxPip: 6, RegionSize: 4, Density: 1}
		shape.Mix[op] = 1
		if _, err := Generate(t.Context(), Request{Shape: shape, Want: Any}); err != nil {
			t.Errorf("%s: %v", ruleNames[op], err)
		}
	}
}
