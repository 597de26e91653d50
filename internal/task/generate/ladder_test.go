package generate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
	"pipscp/solver"
)

func usualPips(dominoes int) Pips {
	s := UsualPips
	s.Dominoes = dominoes
	s.MaxPip = UsualMaxPip(dominoes)
	return s
}

// climb solves one puzzle of a series at the tightnesses 0, 0.1, ... 1, and checks that each step tightens it.
func climb(t *testing.T, shape Shape, number uint64) (results [11]solver.Result) {
	t.Helper()
	var looser puzzle.Puzzle
	for i := range results {
		p, err := Generate(t.Context(), Request{Shape: shape, Want: Any, Number: number, Tightness: new(float64(i) / 10)})
		if err != nil {
			t.Fatal(err)
		}
		results[i], err = solver.Solve(t.Context(), p, solver.Options{Engine: solver.Search, WorkLimit: 0.03})
		if err != nil || p.Obstacle() != "" {
			t.Fatal(err, p.Obstacle())
		}
		if i > 0 && results[i].Status == solver.Solved {
			if err := looser.Verify(results[i].Solution); err != nil {
				t.Fatalf("%+v, puzzle %d, step %d has a new solution: %v", shape, number, i, err)
			}
		}
		looser = p
	}
	return results
}

// checkTransition counts an undecided puzzle against each claim.
func checkTransition(t *testing.T, shape Shape) {
	t.Helper()
	var solved, refuted [11]int // of 100
	var works [11][]float64
	for number := range uint64(100) {
		for i, result := range climb(t, shape, number) {
			works[i] = append(works[i], result.Work)
			if result.Status == solver.Solved {
				solved[i]++
			}
			if result.Status == solver.Infeasible {
				refuted[i]++
			}
		}
	}
	if solved[0] < 95 || solved[2] < 75 || refuted[8] < 75 || refuted[10] < 95 {
		t.Errorf("%v: the edge is not in the middle: %v solved, %v refuted", shape, solved, refuted)
	}
	var high []float64
	for i, work := range works {
		if i > 0 && solved[i-1]-solved[i] > 50 {
			t.Errorf("%v: the solvable share jumps: %v", shape, solved)
		}
		slices.Sort(work)
		high = append(high, work[94])
	}
	if slices.Max(high) < 1.5*max(high[0], high[10]) {
		t.Errorf("%v: the 95%% quantile of the work has no peak: %v", shape, high)
	}
}

func TestTightnessCrossesTheEdge(t *testing.T) {
	for _, shape := range []Shape{usualPips(10), usualPips(20), Magnets{Width: 8, Height: 8}} {
		checkTransition(t, shape)
	}
}

func TestTightnessCrossesTheEdgeAtLargeSizes(t *testing.T) {
	puzzletest.Long(t)
	for _, shape := range []Shape{
		usualPips(40), usualPips(60),
		Magnets{Width: 12, Height: 12}, Magnets{Width: 16, Height: 16}, Magnets{Width: 20, Height: 20},
	} {
		checkTransition(t, shape)
	}
}

func TestTightnessTightensOtherShapes(t *testing.T) {
	shapes := []Shape{usualPips(1), Magnets{Width: 3, Height: 3}, Magnets{Width: 11, Height: 4}}
	for op := range pips.Op(len(Mix{})) {
		shape := Pips{Dominoes: 9, MaxPip: int(op), RegionSize: 6}
		shape.Mix[op] = 1
		shapes = append(shapes, shape)
	}
	for _, shape := range shapes {
		for number := range uint64(10) {
			climb(t, shape, number)
		}
	}
}

func (d *magnetsDraft) filling() (filling magnets.Solution) {
	for row := range slices.Chunk(d.poles, d.Width) {
		filling = append(filling, string(row))
	}
	return filling
}

func TestOnlyTightnessZeroKeepsTheFilling(t *testing.T) {
	for seed := range uint64(100) {
		shape := Magnets{Width: 6 + int(seed%15), Height: 6 + int(seed%14)}
		d := shape.plant(rand.New(rand.NewPCG(seed, 0)), false).(*magnetsDraft)
		filling := d.filling()
		at := d.ladder()
		if at == nil {
			continue // the generator draws again
		}
		for _, tightness := range []float64{0, math.SmallestNonzeroFloat64, 0.01, 0.1, 0.5, 1} {
			if err := at(tightness).Verify(filling); (err == nil) != (tightness == 0) {
				t.Errorf("%v, seed %d, tightness %v: the filling's faults are %v", shape, seed, tightness, err)
			}
		}
	}
}
