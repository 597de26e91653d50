package puzzle_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle/format"
	"pipscp/puzzle/pips"
)

func TestVerifyNamesWhatIsBroken(t *testing.T) {
	const board, grid = "AA.\nBB.\n\nA =\nB >8\n\n33 54 06", "3x3:201,102,120,111,LRTT*BBLR"
	for _, c := range []struct{ puzzle, answer, want string }{
		{board, "3 3 0 0 0\n5 4 0 1 0\n0 6 2 0 1", ""},
		{board, "3 3 0 0 0\n5 4 0 1 0", "domino 0-6 is not placed"},
		{board, "3 3 0 0 0\n5 4 0 1 0", "not covered, at (2,0) (2,1)"},
		{board, "3 3 0 0 0\n5 4 0 1 0\n1 6 2 0 1", "domino 1-6 is not in the box"},
		{board, "3 3 0 0 0\n5 4 0 1 0\n4 5 2 0 1", "more often than the box holds it"},
		{board, "3 3 0 0 0\n5 4 0 1 0\n0 6 2 0 0", "off the board, at (3,0)"},
		{board, "3 3 0 0 0\n5 4 0 1 0\n0 6 1 0 0", "lies on another, at (1,0)"},
		{board, "3 3 0 0 0\n5 4 0 1 0\n0 6 2 0 2", "orientation 2"},
		{board, "5 4 0 0 0\n3 3 0 1 0\n0 6 2 0 1",
			"region A is broken: it says the pips are all equal, and they are [5 4], at (0,0) (1,0)"},
		{"AA\n\nA >9\n\n54", "5 4 0 0 0", "more than 9"},
		{"AA\n\nA <9\n\n54", "5 4 0 0 0", "less than 9"},
		{"AA\n\nA 8\n\n54", "5 4 0 0 0", "add up to 8"},
		{"AA\n\nA !=\n\n44", "4 4 0 0 0", "all different"},
		{board, `{"solution": [[3.0, 3.0, 0.0, 0.0, 0.0], [5, 4, 0, 1, 0], [0, 6, 2, 0, 1]]}`, ""},
		{board, `{"solution": [[3.5, 3, 0, 0, 0]]}`, "no solution of pips"},
		{board, `{"solution": [[3, 3, 0, 0, 0]],}`, "answer:1: this is not valid JSON: invalid character '}'"},
		{grid, "+-x\n-xx\n+-+", ""},
		{grid, "+-x\n-xx\n+xx", "row 3 + is broken: it says the row holds 2 of +, and it holds 1"},
		{grid, "-+x\n-xx\n+-+", "two - share a side, at (0,0) (0,1)"},
		{grid, "+-x\n-+x\n+-+", "single cell must be blank, at (1,1)"},
		{grid, "+-+\n-xx\n+-+", "a slot must hold a + and a -, or be blank, at (2,0) (2,1)"},
		{grid, "1 0 -\n2 1 X\n0 1 -\n1 2 -", ""},
		{grid, "1 0 -\n2 1 x\n0 1 -\n1 2 +", "two + share a side"},
		{grid, "1 0 -\n0 1 -\n1 2 -", "a slot has no move (a blank one needs x), at (2,0) (2,1)"},
		{grid, "1 0 -\n0 0 +", "a slot is played twice, at (0,0)"},
		{grid, "3 0 -", "off the board, at (3,0)"},
		{grid, "1 0 -\n2 1 o", `answer:2: a move is "x y symbol"`},
		{grid, "+-x\n-xx", "must be 3 rows"},
		{"1 2\n- -\n- -\n-\n-\n. +\n1 1", "+-", "given row 1 column 2 is broken"},
	} {
		p := puzzletest.Parse(t, c.puzzle)
		answers, _ := format.ReadAnswers(strings.NewReader(c.answer), "answer")
		solution, err := answers.For(format.Entry{Puzzle: p}, 1)
		if err == nil {
			err = p.Verify(solution)
		}
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.answer, err, c.want)
		}
	}
}

func TestObstaclesAreTrue(t *testing.T) {
	found := 0
	for p := range puzzletest.Puzzles(2, 800) {
		if reason := p.Obstacle(); reason != "" {
			found++
			if len(puzzletest.BruteForce(p)) > 0 {
				t.Fatalf("%q, but this is solvable:\n%s", reason, puzzletest.Text(p))
			}
		}
	}
	if found < 200 {
		t.Errorf("only %d obstacles", found)
	}
}

func TestObstaclesInWords(t *testing.T) {
	for text, want := range map[string]string{
		"...\n\n12":                             "3 cells, but there is room for 2 under 1 domino",
		"...\n .\n\n12 34":                      "3 dark cells and 1 light",
		".. .  .\n\n12 34":                      "cell (6,0) has no neighbour",
		"A.\n\nA 1000000000\n\n12":              "1 cell can hold only 1 to 2",
		"AABB\n\nA 4\nB 7\n\n12 34":             "the targets add up to 11 but the dominoes hold 10 pips",
		"AB..\n\nA 3\nB 3\n\n13 24":             "need a 3 on 2 cells, and the dominoes show it 1 time",
		"AAB..B\n\nA =\nB =\n\n11 23 45":        "needed in 2 regions",
		"AAA.\n\nA !=\n\n11 22":                 "can fill only 2",
		"AABB\n\nA =\nB 4\n\n12 22":             "only a multiple of 2",
		"2x2:3.,..,..,..,LRLR":                  "column 1 needs 3 of +",
		"2x2:11,10,..,..,LRLR":                  "add up to 2",
		"2x2:..,1.,..,0.,LRLR":                  "difference of only 0",
		"1 2\n- -\n- -\n-\n-\n+ +\nslot slot\n": "other end of its slot",
	} {
		if got := puzzletest.Parse(t, text).Obstacle(); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSimpleTrapsHaveAPlainReasonAndSolvablePuzzlesNone(t *testing.T) {
	for _, entry := range puzzletest.Corpus(t, "made/traps/lop*", "made/traps/o*", "made/traps/too-few*") {
		if entry.Puzzle.Obstacle() == "" {
			t.Errorf("%s has no reason", entry.Name)
		}
	}
	patterns := []string{"nyt/*", "made/game-size/*", "made/near-miss-sat/*", "magnets-janko.json", "magnets-tatham/*.txt"}
	for _, entry := range puzzletest.Corpus(t, patterns...) {
		if reason := entry.Puzzle.Obstacle(); reason != "" {
			t.Errorf("%s: %s", entry.Name, reason)
		}
	}
}

func TestTilingSlotsAreThoseOfSomeTiling(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	for range 300 {
		p := &pips.Puzzle{Cells: puzzletest.Pips(rng, 4).Cells}
		p.Dominoes = make([]pips.Domino, len(p.Cells)/2)
		want := map[pips.Placement]bool{}
		for _, solution := range puzzletest.BruteForce(p) {
			for _, pl := range solution.(pips.Solution) {
				want[pl] = true
			}
		}
		slots := p.TilingSlots()
		for _, slot := range slots {
			if !want[pips.Place(0, p.Cells[slot[0]], 0, p.Cells[slot[1]])] {
				t.Fatalf("slot %v is in no tiling of\n%s", slot, puzzletest.Text(p))
			}
		}
		if len(slots) != len(want) {
			t.Fatalf("%d slots, want %d, on\n%s", len(slots), len(want), puzzletest.Text(p))
		}
	}
}
