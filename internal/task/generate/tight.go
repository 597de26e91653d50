package generate

import (
	"context"

	"pipscp/puzzle"
	"pipscp/solver"
)

// Tight returns n puzzles of Pips, of the game's largest size, that lie near the edge of solvability.
// They are bred briefly against the search of release 1.0.0, so they need no OR-Tools.
func Tight(ctx context.Context, seed uint64, n int) ([]puzzle.Puzzle, error) {
	shape := Pips{Dominoes: gameDominoes, MaxPip: 6, RegionSize: 1, AnyRegionSize: true, AnyMix: true, AnyDensity: true}
	r := Request{
		Shape:    shape,
		Want:     Hard,
		Seed:     seed,
		Breeding: Breeding{Against: solver.Options{Engine: solver.Search, Without: laterTechniques}, Effort: 0.5},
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
