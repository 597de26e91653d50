package shortage

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle/magnets"
)

// shift moves one pole between two clues of a side, which plain counting seldom notices.
func shift(rng *rand.Rand, p *magnets.Puzzle) {
	clues := [][]int{p.ColumnPlus, p.ColumnMinus, p.RowPlus, p.RowMinus}[rng.IntN(4)]
	from, to := rng.IntN(len(clues)), rng.IntN(len(clues))
	if clues[from] > 0 && clues[to] != magnets.NoClue {
		clues[from]--
		clues[to]++
	}
}

func TestMagnetsReasonsAgainstBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(23, 1))
	seen := map[string]int{
		"counts once": 0, "no slot sticks": 0, "but only": 0, "two touching": 0,
		"from within": 0, ", so the slots": 0, "note that": 0, "beside its": 0,
	}
	for range 6000 {
		p := puzzletest.Magnets(rng, 4)
		for range rng.IntN(3) {
			shift(rng, p)
		}
		reason := Find(t.Context(), p)
		if reason.Text == "" {
			continue
		}
		// The clues that it names must be enough for the same sort of argument, and have no solution.
		kept := p.Keep(reason.Rules)
		if len(puzzletest.BruteForce(kept)) > 0 || Find(t.Context(), kept).Text == "" {
			t.Fatalf("%q, of rules %v, is wrong for\n%s", reason.Text, reason.Rules, puzzletest.Text(p))
		}
		for words := range seen {
			if strings.Contains(reason.Text, words) {
				seen[words]++
			}
		}
	}
	for words, times := range seen {
		if times == 0 {
			t.Errorf("no reason with %q was tested", words)
		}
	}
	t.Log(seen)
}

// BenchmarkMagnetsNearMisses counts the near misses that plain counting explains, and those with a shortage.
func BenchmarkMagnetsNearMisses(b *testing.B) {
	obstacles, reasons := 0, 0
	for b.Loop() {
		for _, entry := range puzzletest.Corpus(b, "made/magnets-near-miss-unsat.txt") {
			if entry.Puzzle.Obstacle() != "" {
				obstacles++
			} else if Find(b.Context(), entry.Puzzle).Text != "" {
				reasons++
			}
		}
	}
	b.ReportMetric(float64(obstacles)/float64(b.N), "obstacles")
	b.ReportMetric(float64(reasons)/float64(b.N), "reasons")
}
