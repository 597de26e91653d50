package pipscp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pipscp/internal/task/generate"
	"pipscp/puzzle"
)

// A Recipe says which puzzle to make. The zero value asks for a solvable Pips puzzle of 12 dominoes.
type Recipe struct {
	// Dominoes is the size of a Pips puzzle. Width and Height ask for Magnets instead.
	Dominoes, Width, Height int
	// Want is "solvable", "unique", "infeasible", "trap" or "any", as docs/generating.md describes them.
	Want string
	// Seed picks a series of puzzles, and Index one of those, from 0. They are the command's files for that seed.
	Seed, Index uint64
	// Tightness, if it is not nil, takes a puzzle of "any" from nearly always solvable, at 0, to nearly never, at 1.
	Tightness *float64
}

// Generate returns the same puzzle for a recipe on every machine, within one release.
func Generate(ctx context.Context, r Recipe) (puzzle.Puzzle, error) {
	want := cmp.Or(r.Want, generate.Solvable)
	wants := slices.DeleteFunc(slices.Clone(generate.Wants), func(want string) bool { return want == generate.Hard })
	if !slices.Contains(wants, want) {
		return nil, fmt.Errorf("no puzzle can be wanted %q; want one of %s", want, strings.Join(wants, ", "))
	}
	var shape generate.Shape
	switch {
	case r.Width == 0 && r.Height == 0:
		pips := generate.UsualPips
		pips.Dominoes = cmp.Or(r.Dominoes, pips.Dominoes)
		pips.MaxPip = generate.UsualMaxPip(pips.Dominoes)
		shape = pips
	case r.Dominoes != 0:
		return nil, errors.New("a recipe has either dominoes, for Pips, or a width and a height, for Magnets")
	case want == generate.Unique:
		shape = generate.Magnets{Width: r.Width, Height: r.Height}
	default:
		shape = generate.Magnets{Width: r.Width, Height: r.Height, Clues: generate.UsualClues}
	}
	return generate.Generate(ctx, generate.Request{
		Shape: shape, Want: want, Seed: r.Seed, Number: r.Index + 1, Tightness: r.Tightness,
	})
}
