package generate

import (
	"context"

	"pipscp/puzzle"
	"pipscp/search"
	"pipscp/solver"
)

var backtracking = solver.Options{Engine: solver.Search, Without: search.Learning | search.LP}

// Tight returns n puzzles of Pips, of the game's largest size, that lie near the edge of solvability.
// They are bred briefly against plain backtracking, which favours no engine and needs no OR-Tools.
func Tight(ctx context.Context, seed uint64, n int) ([]puzzle.Puzzle, error) {
	shape := Pips{Dominoes: gameDominoes, MaxPip: 6, RegionSize: 1, AnyRegionSize: true, AnyMix: true, AnyDensity: true}
	r := Request{
		Shape:    shape,
		Want:     Hard,
		Seed:     seed,
		Breeding: Breeding{Against: backtracking, Effort: 0.5},
	}
	puzzles := make([]puzzle.Puzzle, n)
	for i := range puzzles {
		r.Number = uint64(i + 1)
		p, err := Generate(ctx, r)
		if err != nil {
			return nil, err
		}
		puzzles[i] = p
	}
	return puzzles, nil
}
