package format_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pipscp/puzzle/format"
)

const (
	// In janko's order the + lie in column 1; with the rows first they lie in row 1.
	square          = "2 2\n2 0\n0 2\n1 1\n1 1\n1 1\n2 2\n"
	sameEitherWay   = "2 2\n1 0\n0 1\n1 0\n0 1\n1 1\n2 2\n"
	oblongRowsFirst = "1 2\n1\n1\n1 0\n0 1\n7 7\n"
)

func TestFilesThatFitTwoFormats(t *testing.T) {
	for _, c := range []struct {
		name, text, from, format string
		cures                    []string // for each entry
	}{
		{"square", square, "", "janko", []string{"--from rows-first"}},
		{"named janko", square, "janko", "janko", []string{""}},
		{"named rows-first", square, "rows-first", "rows-first", []string{""}},
		{"no difference", sameEitherWay + square, "", "janko", []string{"", "--from rows-first"}},
		{"oblong", oblongRowsFirst, "", "rows-first", []string{""}},
		{"settled by a later puzzle", square + oblongRowsFirst, "", "rows-first", []string{"", ""}},
		{"settled for janko", square + examples(t)["janko"], "", "janko", []string{"", ""}},
		{"data set", `{"data": {"a": {"problem": ` + strconv.Quote(square) + `}}}`, "", "janko", []string{""}},
		{"spaced contest", "2 2\n1 1\n1 1\n1 1\n1 1\nT T\nB B\n", "", "contest", []string{"--from janko"}},
		{"past the head", strings.Repeat(square, 1500), "", "janko", slices.Repeat([]string{"--from rows-first"}, 1500)},
	} {
		entries := slices.Collect(format.Read(strings.NewReader(c.text), "f", c.from))
		if len(entries) != len(c.cures) {
			t.Fatalf("%s: %+v", c.name, entries)
		}
		for i, e := range entries {
			cure := c.cures[i]
			if e.Err != nil || e.Format != c.format || !strings.Contains(e.Doubt, cure) || cure == "" && e.Doubt != "" {
				t.Errorf("%s: %+v, want %s with the cure %q", c.name, e, c.format, cure)
			}
		}
	}
}

func TestAGridAmongTheDominoesIsNoRival(t *testing.T) {
	const dominoes = "2 2\n1 0\n0 1\n1 0\n1 0\n3 3\n4 4\n9 9\n" // all but the last are a janko grid
	text := "1 32\n" + strings.Repeat("0 ", 32) + "\n0\n16\n" + dominoes + dominoes
	if e := read(text); len(e) != 1 || e[0].Err != nil || e[0].Format != "codingame" || e[0].Doubt != "" {
		t.Errorf("%+v", e)
	}
}

func TestAFaultyFirstPuzzleHidesNeitherFormatNorDoubt(t *testing.T) {
	faulty := strings.Replace(square, "1 1", "1 3", 1)
	if e := read(faulty + square); len(e) != 2 || e[1].Doubt == "" {
		t.Errorf("%+v", e)
	}
	if e := read(faulty + oblongRowsFirst + oblongRowsFirst); len(e) != 3 || e[2].Format != "rows-first" {
		t.Errorf("%+v", e)
	}
}

func TestAnyTextIsNeverReadAsAnotherPuzzle(t *testing.T) {
	p := format.One(format.Read(strings.NewReader(square), "f", "rows-first")).Puzzle
	text := format.AnyText(p, "rows-first")
	if again, err := format.Parse(text); err != nil || again.ID() != p.ID() {
		t.Errorf("%v from\n%s", err, text)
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

func TestACharacterThatMayBeAGapIsNamed(t *testing.T) {
	for board, want := range map[string]string{
		"AA..\n.??.": "'.' was read",
		"AA##\n#..#": "'#' was read",
		"AA..\n__":   "'.' or '_' was read",
		"AA..":       "", // it fits as it is
		"AA...":      "", // it fits neither way
	} {
		e := read(board + "\n\nA 3\n\n12 34\n")[0]
		if e.Err != nil || !strings.HasPrefix(e.Doubt, want) || want == "" && e.Doubt != "" {
			t.Errorf("%q: %+v, want %q", board, e, want)
		}
	}
}

func TestAContestFileThatFitsCodinGameStaysOne(t *testing.T) {
	const both = "2\n2\n1 1\n1 1\n1 1\n1 1\nTT\nBB\n"
	e := slices.Collect(format.ReadLive(strings.NewReader(both+both), "-", ""))
	if len(e) != 2 || e[0].Format != "contest" || !strings.Contains(e[0].Doubt, "--from codingame-magnets") {
		t.Errorf("%+v", e)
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
