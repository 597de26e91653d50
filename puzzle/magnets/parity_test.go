package magnets_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle/magnets"
)

// withEveryClue returns the board of p, with its given cells and all the clues of a solution.
func withEveryClue(p *magnets.Puzzle, solution magnets.Solution) *magnets.Puzzle {
	q := *p
	q.ColumnPlus, q.ColumnMinus = make([]int, p.Width), make([]int, p.Width)
	q.RowPlus, q.RowMinus = make([]int, p.Height), make([]int, p.Height)
	for y, row := range solution {
		for x, pole := range row {
			switch pole {
			case magnets.Plus:
				q.ColumnPlus[x]++
				q.RowPlus[y]++
			case magnets.Minus:
				q.ColumnMinus[x]++
				q.RowMinus[y]++
			}
		}
	}
	return &q
}

// A pole that moves to the next line's count keeps the totals, and makes all eight sums odd.
func TestParityLawAgainstBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	sums := map[string]bool{}
	var withSingles, withGivens int
	for range 700 {
		board := puzzletest.Magnets(rng, 4)
		if board.Size() > 6 { // brute force is slow beyond that
			continue
		}
		solutions := puzzletest.BruteForce(board)
		if len(solutions) == 0 {
			continue
		}
		p := withEveryClue(board, solutions[rng.IntN(len(solutions))].(magnets.Solution))
		if reason := p.Obstacle(); reason != "" {
			t.Fatalf("%q, but this is solvable:\n%s", reason, puzzletest.Text(p))
		}
		side := [][]int{p.ColumnPlus, p.ColumnMinus, p.RowPlus, p.RowMinus}[rng.IntN(4)]
		from := rng.IntN(len(side))
		if from+1 == len(side) || side[from] == 0 {
			continue
		}
		side[from]--
		side[from+1]++
		if p.Obstacle() == "" {
			t.Fatalf("there is no reason against:\n%s", puzzletest.Text(p))
		}
		for range 10 {
			q := p.WithClues(slices.DeleteFunc(p.Clues(), func(magnets.Clue) bool { return rng.IntN(4) == 0 }))
			reason := q.Obstacle()
			if !strings.Contains(reason, "is odd") {
				continue
			}
			if len(puzzletest.BruteForce(q)) > 0 {
				t.Fatalf("%q, but this is solvable:\n%s", reason, puzzletest.Text(q))
			}
			sums[strings.Join(strings.FieldsFunc(reason, func(r rune) bool { return '0' <= r && r <= '9' }), "")] = true
			withSingles += min(1, strings.Count(q.Layout, "*"))
			withGivens += min(1, len(q.Given))
		}
	}
	if len(sums) != 8 || withSingles < 20 || withGivens < 20 {
		t.Errorf("only %d of the sums, %d boards with single cells and %d with given cells were reached",
			len(sums), withSingles, withGivens)
	}
}
