package format_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pipscp/puzzle/format"
)

func wantExample(t *testing.T, name string, entries []format.Entry) {
	t.Helper()
	e := entries[0]
	if len(entries) != 1 || e.Err != nil || e.Puzzle.ID() != exampleIDs[e.Puzzle.Kind()] {
		t.Errorf("%s: %+v", name, entries)
	}
}

func TestArraysWithinWholePrograms(t *testing.T) {
	paths, _ := filepath.Glob("testdata/programs/*")
	if len(paths) != 5 {
		t.Fatalf("the programs are %v", paths)
	}
	for _, path := range paths {
		wantExample(t, path, slices.Collect(format.ReadFile(path, "")))
	}
}

func TestFaultsWithinWholePrograms(t *testing.T) {
	program, err := os.ReadFile("testdata/programs/c.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, new, want string }{
		{"{ 1, -1, 0 }", "{ 1, -l, 0 }", `text:19: a clue of top is "-l"`},
		{"{ 1, -1, 0 }", "read_clues()", "text:20: the array top is missing"},
		{"*/", "", "text:2: this comment never ends"},
	} {
		_, err := format.Parse(strings.Replace(string(program), c.old, c.new, 1))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("with %q: got %v, want %s", c.new, err, c.want)
		}
	}
}

func TestTheLayoutMayHaveAnyName(t *testing.T) {
	const clues = "top = [1, -1, 0]\nbottom = [-1, 1, -1]\nleft = [-1, 1]\nright = [1, -1]\n"
	const grid = "grid = [['L', 'R', 'T'],\n ['L', 'R', 'B']]\n"
	for text, names := range map[string]string{
		clues + grid:                                                 "f",
		grid + clues + grid + clues:                                  "f#1 f#2",
		clues + grid + clues + grid:                                  "f#1 f#2",
		clues + "str = [\n\"LRT\",\n\"LRB\"]\n":                      "f",
		clues + "char board[M][N] =\n{{'L','R','T'},{'L','R','B'}};": "f",
		"def f():\nends = ['L', 'R', 'T', 'B']\n" + clues + grid + "pairs = ['LR', 'TB']": "f",
		clues + "other = ['TLR', 'BLR']\nrules = ['LRT', 'LRB']":                          "f",
	} {
		wantExamples(t, text, names)
	}
	wantFault(t, clues+grid+"other = ['TLR', 'BLR']", "f:7: this array and an earlier one could both be the layout")
	wantFault(t, clues+strings.Replace(grid, "B", "T", 1), "f:5: row 1, column 3 of the layout is T")
}

func TestSpacedContestAndWholeFloats(t *testing.T) {
	wantExample(t, "contest", read(strings.Replace(examples(t)["contest"], "LRT LRB", "L R T\nL R B", 1)))
	wantExample(t, "nyt", read(strings.NewReplacer("4", "4.0", "7", "0.70E+01", "0", "0.0").Replace(examples(t)["nyt"])))
}

func TestGameIDsInAFileOrInPlaceOfOne(t *testing.T) {
	const page = "https://puzzles.example/js/magnets.html#"
	const plain, escaped = "3x2:1.0,.1,.1.,1.,LRTLRB", "3x2%3A1.0%2C.1%2c.1.%2C1.%2CLRTLRB"
	for _, id := range []string{plain, escaped, page + plain, page + escaped, "3x2:1.0,.1,.1.,1.,LR,T,LRB,"} {
		wantExample(t, id, read("My puzzle\n"+id))
		wantExample(t, id, slices.Collect(format.ReadFile(id, "")))
	}
	for argument, want := range map[string]string{
		page + "3x2%23123":        "is a random seed",
		"3x2:1.,.1,.1.,1.,LRTLRB": "clue list 1",
		"3x2.txt":                 "no such file",
	} {
		err := format.One(format.ReadFile(argument, "")).Err
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", argument, err, want)
		}
	}
}
