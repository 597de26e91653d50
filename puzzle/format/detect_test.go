package format_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle/format"
)

const (
	// Each square has a solution only in the order that it is named for.
	squareJanko     = "2 2\n1 0\n0 1\n1 0\n1 0\n1 1\n2 2\n"
	squareRowsFirst = "2 2\n1 0\n1 0\n1 0\n0 1\n1 1\n2 2\n"
	// This one has a solution in either order.
	squareEither    = "4 4\n1 2 1 1\n2 1 1 1\n1 1 1 2\n1 1 1 2\n1 2 3 4\n1 2 3 4\n5 5 7 8\n6 6 7 8\n"
	oblongRowsFirst = "1 2\n1\n1\n1 0\n0 1\n7 7\n"
)

func TestTheOrderOfASquareBoardsClues(t *testing.T) {
	without := func(clue string) string { return strings.Replace(squareJanko, "0 1", "0 "+clue, 1) }
	for _, c := range []struct{ name, text, from, formats string }{
		{"solvable as janko", squareJanko, "", "janko"},
		{"solvable as rows first", squareRowsFirst, "", "rows-first"},
		{"solvable as both", squareEither, "", "fault"},
		{"named", squareRowsFirst, "janko", "janko"},
		{"dash", without("-"), "", "janko"},
		{"minus one", without("-1"), "", "rows-first"},
		{"both marks", strings.Replace(without("-1"), "1 0", "1 -", 1), "", "fault"},
		{"comment", "# Rows-first\n# mine\nMy puzzle\n" + without("-"), "", "rows-first"},
		{"hole", strings.Replace(squareRowsFirst, "1 1\n2 2", "1 1\n@ @", 1), "", "janko"},
		{"given cells", strings.Replace(squareRowsFirst, "1 1", ". .\n. .\n1 1", 1), "", "janko"},
		{"after an oblong", oblongRowsFirst + squareJanko, "", "rows-first rows-first"},
		{"joined", oblongRowsFirst + without("-") + without("-1"), "", "rows-first janko rows-first"},
		{"after a fault", strings.Replace(squareJanko, "1 1", "1 3", 1) + squareRowsFirst, "", "fault rows-first"},
		{"data set", `{"data": {"a": {"problem": ` + strconv.Quote(squareRowsFirst) + `}}}`, "", "janko"},
	} {
		var formats []string
		for e := range format.Read(strings.NewReader(c.text), "f", c.from) {
			if e.Err != nil {
				e.Format = "fault"
			}
			formats = append(formats, e.Format)
		}
		if got := strings.Join(formats, " "); got != c.formats {
			t.Errorf("%s: got %s, want %s", c.name, got, c.formats)
		}
	}
}

func TestAnUnmarkedSquareIsReadAsBruteForceSays(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		p := fullyClued(rng, 2+2*(i%50/49)) // brute force takes long on 4x4
		other := *p
		other.RowPlus, other.ColumnPlus = p.ColumnPlus, p.RowPlus
		other.RowMinus, other.ColumnMinus = p.ColumnMinus, p.RowMinus
		ambiguous := other.ID() != p.ID() && len(puzzletest.BruteForce(&other)) > 0
		marked, _ := format.Text(p, "rows-first")
		swapped, _ := format.Text(&other, "rows-first")
		for _, text := range []string{marked, swapped} {
			e := read(strings.TrimPrefix(text, "# rows-first\n"))[0]
			if (e.Err != nil) != ambiguous || !ambiguous && e.Puzzle.ID() != p.ID() {
				t.Fatalf("%+v from\n%s", e, text)
			}
		}
	}
}

func TestAFileThatIsTwoPuzzlesIsRefused(t *testing.T) {
	const want = "f:1: the file is one puzzle in the format contest, and another in "
	wantFault(t, "2 2\n1 1\n1 1\n1 1\n1 1\nT T\nB B\n", want+"janko")
	const both = "2\n2\n1 1\n1 1\n1 1\n1 1\nTT\nBB\n"
	wantFault(t, both, want+"codingame-magnets")
	if e := format.One(format.ReadLive(strings.NewReader(both), "f", "")); e.Err == nil {
		t.Errorf("%+v", e)
	}
}

func TestAGridAmongTheDominoesIsNoRival(t *testing.T) {
	const dominoes = "2 2\n1 0\n0 1\n1 0\n1 0\n3 3\n4 4\n9 9\n" // all but the last are a janko grid
	text := "1 32\n" + strings.Repeat("0 ", 32) + "\n0\n16\n" + dominoes + dominoes
	if e := read(text); len(e) != 1 || e[0].Err != nil || e[0].Format != "codingame" {
		t.Errorf("%+v", e)
	}
}

func TestUTF16WithoutAMarkIsNamed(t *testing.T) {
	for name, text := range examples(t) {
		for _, bigEndian := range []bool{false, true} {
			_, err := format.Parse(asUTF16(text, bigEndian))
			if err == nil || !strings.Contains(err.Error(), "save the file as UTF-8") {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestLaterTurnsOfCodinGameArePassedOver(t *testing.T) {
	wantExample(t, "turns", read(examples(t)["codingame-magnets"]+"+-B\nCCB\n+-x\nCCx\n"))
}

func TestCodinGameLettersComeRoundOnALargeBoard(t *testing.T) {
	for _, width := range []int{34, 100} {
		none := strings.Repeat(".", width)
		layout := "T" + strings.Repeat("LR", width/2-1) + "TB" + strings.Repeat("LR", width/2-1) + "B"
		id := strconv.Itoa(width) + "x6:" + strings.Repeat(none+",......,", 2) + strings.Repeat(layout, 3)
		p := read(id)[0].Puzzle
		text, err := format.Text(p, "codingame-magnets")
		if e := read(text)[0]; err != nil || e.Err != nil || e.Puzzle.ID() != p.ID() || strings.Contains(text, "x") {
			t.Errorf("%v, %v from\n%s", err, e.Err, text)
		}
	}
}
