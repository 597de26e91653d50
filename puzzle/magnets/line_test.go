package magnets_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle/magnets"
)

// A board of one row has no rule beyond those of that line, once the clues of its columns are dropped.
func TestNarrowKeepsJustTheSignsOfSomeSolution(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		p := &magnets.Puzzle{Height: 1, RowPlus: []int{rng.IntN(5) - 1}, RowMinus: []int{rng.IntN(5) - 1}}
		for range 1 + rng.IntN(5) {
			p.Layout += []string{"LR", "LR", "LR", "*"}[rng.IntN(4)]
		}
		p.Width = len(p.Layout)
		p.ColumnPlus = slices.Repeat([]int{magnets.NoClue}, p.Width)
		p.ColumnMinus = p.ColumnPlus
		may, want := make([]magnets.Signs, p.Width), make([]magnets.Signs, p.Width)
		for i := range may {
			may[i] = magnets.MayBlank
			if p.Partner(i) != i {
				may[i] = magnets.Signs(min(7, 1+rng.IntN(14)))
			}
		}
		for _, solution := range puzzletest.BruteForce(p) {
			more, fits := slices.Clone(want), true
			for i, sign := range solution.String() {
				held := magnets.Signs(1) << strings.IndexRune("+-x", sign)
				more[i] |= held
				fits = fits && may[i]&held != 0
			}
			if fits {
				want = more
			}
		}
		_, rows := p.Lines()
		got := slices.Clone(may)
		if found := rows[0].Narrow(got); found != (want[0] != 0) || found && !slices.Equal(got, want) {
			t.Fatalf("%v narrows to %v (%v), and not %v, in %s", may, got, found, want, puzzletest.Text(p))
		}
	}
}
