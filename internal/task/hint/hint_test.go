package hint

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pipscp/internal/puzzletest"
	"pipscp/internal/task/steps"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

func TestMain(m *testing.M) { puzzletest.Main(m) }

func hintFor(t testing.TB, p puzzle.Puzzle, position []puzzle.Move) Hint {
	t.Helper()
	h, err := For(t.Context(), p, position, solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func has(all []puzzle.Move, some ...puzzle.Move) bool { return len(without(some, all)) == 0 }

// The positions are parts of placements that keep all the rules, or only some.
func TestHintsAgreeWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(34, 0))
	met := map[any]int{}
	for range puzzletest.Rounds(120, 1200) {
		for _, p := range []puzzle.Puzzle{puzzletest.Pips(rng, 4), puzzletest.Magnets(rng, 4)} {
			loose := puzzletest.BruteForce(p.Keep(nil))
			if len(loose) == 0 {
				continue
			}
			position := puzzle.Moves(p, loose[rng.IntN(len(loose))])
			share := rng.Float64()
			position = slices.DeleteFunc(position, func(puzzle.Move) bool { return rng.Float64() < share })
			var solutions [][]puzzle.Move
			for _, solution := range loose {
				if p.Verify(solution) == nil {
					solutions = append(solutions, puzzle.Moves(p, solution))
				}
			}
			h := hintFor(t, p, position)
			if !isRight(h, position, solutions) {
				t.Fatalf("from %v the hint is %+v, for\n%s", position, h, puzzletest.Text(p))
			}
			met[h.Basis]++
			met[min(len(h.TakeBack), 3)]++
		}
	}
	for _, sort := range []any{Deduced, Free, 1, 2, 3} {
		if met[sort] == 0 {
			t.Errorf("no hint is of the sort %v, among %v", sort, met)
		}
	}
}

func isRight(h Hint, position []puzzle.Move, solutions [][]puzzle.Move) bool {
	if len(solutions) == 0 {
		return h.Status == solver.Infeasible && h.Fewest && len(h.TakeBack) == 0
	}
	fewest, completions, withNext := len(position), 0, 0
	for _, solution := range solutions {
		fewest = min(fewest, len(without(position, solution)))
		if has(solution, position...) {
			completions++
			if has(solution, h.Next...) {
				withNext++
			}
		}
	}
	switch {
	case fewest > 0:
		mended := func(solution []puzzle.Move) bool { return has(solution, without(position, h.TakeBack)...) }
		return h.Status == solver.Infeasible && h.Fewest && len(h.TakeBack) == fewest &&
			slices.ContainsFunc(solutions, mended)
	case h.Status != solver.Solved:
		return false
	case len(h.Next) == 0:
		return h.Solution != nil && len(withoutGiven(h.puzzle, without(puzzle.Moves(h.puzzle, h.Solution), position))) == 0
	case h.Solution != nil || withNext == 0 || has(position, h.Next...):
		return false
	}
	return (h.Basis == Free) == (withNext < completions)
}

func TestHintsAloneSolvePublishedPuzzles(t *testing.T) {
	puzzletest.Long(t)
	followHints(t, 20)
}

func BenchmarkHintsOnAllPublishedPuzzles(b *testing.B) {
	for b.Loop() {
		followHints(b, 1)
	}
}

// followHints plays every nth puzzle from the empty board.
func followHints(t testing.TB, nth int) {
	for _, set := range []string{"nyt/*", "magnets-tatham/*.txt"} {
		var entries []format.Entry
		for some := range slices.Chunk(puzzletest.Corpus(t, set), nth) {
			entries = append(entries, some[0])
		}
		var lengths []int
		var slowest time.Duration
		bases := map[Basis]int{}
		for _, entry := range entries {
			var position []puzzle.Move
			h := hintFor(t, entry.Puzzle, position)
			for len(h.Next) > 0 && len(position) < entry.Puzzle.Size() {
				length, _ := steps.Count(h.Steps)
				if h.Basis == Deduced {
					lengths = append(lengths, length)
				}
				bases[h.Basis]++
				slowest = max(slowest, h.Elapsed)
				position = append(position, h.Next...)
				h = hintFor(t, entry.Puzzle, position)
			}
			if h.Solution == nil || entry.Puzzle.Verify(h.Solution) != nil ||
				!has(position, puzzle.Moves(entry.Puzzle, h.Solution)...) {
				t.Fatalf("%s: the hints end in %v", entry.Name, position)
			}
		}
		slices.Sort(lengths)
		t.Logf("%s: %d puzzles; %v; steps: median %d, 90%% %d, most %d; the slowest hint took %v",
			set, len(entries), bases, lengths[len(lengths)/2], lengths[len(lengths)*9/10], slices.Max(lengths), slowest)
	}
}
