package search_test

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle"
	"pipscp/search"
)

// ablations has every technique on, each off alone, each on alone, and all off.
func ablations() []search.Technique {
	offs := []search.Technique{0, ^search.Technique(0)}
	for off := search.Ordering; off <= search.LP; off <<= 1 {
		offs = append(offs, off, ^off)
	}
	return offs
}

func count(tb testing.TB, p puzzle.Puzzle, options search.Options) *big.Int {
	tb.Helper()
	n, outcome, err := search.Count(tb.Context(), p, options, 0, func(puzzle.Solution) {})
	if err != nil || !outcome.Complete {
		tb.Fatal(outcome, err)
	}
	return n
}

func TestAgreesWithBruteForce(t *testing.T) {
	testAgainstBruteForce(t, puzzletest.Rounds(50, 200), ablations())
}

func TestTheCoreAgreesWithBruteForce(t *testing.T) {
	search.WithPatience(t, 0)
	// With little else on, the core meets what propagation would have refuted.
	testAgainstBruteForce(t, puzzletest.Rounds(75, 300), []search.Technique{
		0, ^search.Learning, ^search.LP, ^(search.Learning | search.LP | search.Cache),
	})
}

// With a little patience, backtracking has listed some solutions by the time that the core takes over.
func TestTheCoreRepeatsNoSolution(t *testing.T) {
	for _, patience := range []int64{20, 100} {
		search.WithPatience(t, patience)
		testAgainstBruteForce(t, puzzletest.Rounds(40, 150), []search.Technique{^(search.Learning | search.LP)})
	}
}

func testAgainstBruteForce(t *testing.T, puzzles int, ablations []search.Technique) {
	for p := range puzzletest.Puzzles(3, puzzles) {
		solutions := puzzletest.BruteForce(p)
		var want []string
		for _, s := range solutions {
			want = append(want, s.String())
		}
		slices.Sort(want)
		grids := puzzletest.Grids(p, solutions)
		for _, off := range ablations {
			var got []string
			outcome, err := search.Solutions(t.Context(), p, search.Options{Off: off}, func(s puzzle.Solution) bool {
				got = append(got, s.String())
				return true
			})
			slices.Sort(got)
			if err != nil || !outcome.Complete || !slices.Equal(got, want) {
				t.Fatalf("without %b: listed %d, want %d (%v), for\n%s", off, len(got), len(want), err, puzzletest.Text(p))
			}
			for byGrids, want := range map[bool]int{false: len(want), true: grids} {
				if got := count(t, p, search.Options{Off: off, ByGrids: byGrids}); got.Int64() != int64(want) {
					t.Fatalf("without %b, by grids %v: counted %v, want %d, for\n%s", off, byGrids, got, want, puzzletest.Text(p))
				}
			}
		}
	}
}

// These puzzles are too large for brute force, and large enough for restarts and a full cache.
func TestTheCacheAgreesWithListing(t *testing.T) { testAgainstListing(t, 600) }

func TestTheCoreAgreesWithListing(t *testing.T) {
	search.WithPatience(t, 0)
	testAgainstListing(t, 200)
}

func testAgainstListing(t *testing.T, puzzles int) {
	rng := rand.New(rand.NewPCG(4, 0))
	compared := 0
	for i := range puzzles {
		p := []puzzle.Puzzle{puzzletest.Pips(rng, 11), puzzletest.Magnets(rng, 8)}[i%2]
		options := search.Options{ByGrids: i%4 == 0, Off: search.Cache | search.Learning | search.LP}
		want, outcome, err := search.Count(t.Context(), p, options, 3000, func(puzzle.Solution) {})
		if err != nil || !outcome.Complete {
			continue
		}
		compared++
		options.Off = 0
		options.Seed = uint64(i)
		if !options.ByGrids {
			options.MemoryLimit = int64(i%3) * 20_000
		}
		if got := count(t, p, options); got.Cmp(want) != 0 {
			t.Fatalf("%+v: counted %v, listed %v, for\n%s", options, got, want, puzzletest.Text(p))
		}
	}
	if compared < puzzles/2 {
		t.Errorf("only %d were compared", compared)
	}
}

func TestCountsPast64Bits(t *testing.T) {
	noClues := strings.Repeat(".", 100)
	magnets := puzzletest.Parse(t, "1x100:.,"+noClues+",.,"+noClues+","+strings.Repeat("TB", 50))
	// In a chain of slots, the counts obey a(n) = 2a(n-1) + a(n-2).
	before, chain := big.NewInt(1), big.NewInt(3)
	for range 49 {
		before, chain = chain, new(big.Int).Add(new(big.Int).Lsh(chain, 1), before)
	}
	if got := count(t, magnets, search.Options{}); got.Cmp(chain) != 0 {
		t.Errorf("a chain of 50 slots: got %v, want %v", got, chain)
	}
	// 70 dominoes 1-2 in a row can each lie either way round.
	pips := puzzletest.Parse(t, strings.Repeat(".", 140)+"\n\n"+strings.Repeat("12 ", 70))
	for _, byGrids := range []bool{false, true} {
		got := count(t, pips, search.Options{ByGrids: byGrids})
		want := new(big.Int).Lsh(big.NewInt(1), 70)
		if got.Cmp(want) != 0 {
			t.Errorf("70 dominoes in a row: got %v, want %v", got, want)
		}
	}
}

func TestACutCountIsALowerBound(t *testing.T) {
	p := puzzletest.Parse(t, strings.Repeat("......\n", 8)+
		"\n00 01 02 03 04 05 06 11 12 13 14 15 16 22 23 24 25 26 33 34 35 36 44 45")
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	n, outcome, err := search.Count(ctx, p, search.Options{}, 0, func(puzzle.Solution) {})
	if err != nil || outcome.Complete || n.Sign() <= 0 {
		t.Errorf("at the limit: %v, %+v, %v", n, outcome, err)
	}
	n, outcome, err = search.Count(t.Context(), p, search.Options{}, 1e6, func(puzzle.Solution) {})
	if err != nil || outcome.Complete || n.Int64() < 1e6 {
		t.Errorf("up to a million: %v, %+v, %v", n, outcome, err)
	}
}
