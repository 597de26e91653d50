package format_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle/format"
	"pipscp/puzzle/magnets"
)

// examples returns the manual's example of each format.
func examples(tb testing.TB) map[string]string {
	tb.Helper()
	page, err := os.ReadFile("../../docs/formats.md")
	if err != nil {
		tb.Fatal(err)
	}
	texts := map[string]string{}
	for _, block := range regexp.MustCompile("(?s)```([a-z-]+)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		texts[block[1]] = block[2]
	}
	return texts
}

func read(text string) []format.Entry {
	return slices.Collect(format.Read(strings.NewReader(text), "f", ""))
}

func wantFault(t *testing.T, text, want string) {
	t.Helper()
	if e := read(text); len(e) != 1 || e[0].Err == nil || !strings.HasPrefix(e[0].Err.Error(), want) {
		t.Errorf("%q: got %+v, want %s", text, e, want)
	}
}

// Result files store IDs, so these two must never change.
var exampleIDs = map[string]string{"pips": "3964309bb08c16e50c2b0d77", "magnets": "dfc52ed8e8168c56e3b5430d"}

func TestManualHasAnExampleOfEachFormat(t *testing.T) {
	for _, name := range format.Names() {
		entries := read(examples(t)[name])
		if e := entries[0]; len(entries) != 1 || e.Err != nil || e.Format != name || e.Name != "f" {
			t.Errorf("%s: %+v", name, entries)
		} else if e.Puzzle.ID() != exampleIDs[e.Puzzle.Kind()] {
			t.Errorf("%s: ID %s", name, e.Puzzle.ID())
		}
	}
}

func asUTF16(text string, bigEndian bool) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = append(out, byte(unit), byte(unit>>8))
		if bigEndian {
			slices.Reverse(out[len(out)-2:])
		}
	}
	return string(out)
}

func TestFilesAsTheyAreReallySaved(t *testing.T) {
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	wrap := func(before, after string) func(string) string {
		return func(s string) string { return before + s + after }
	}
	for _, c := range []struct {
		name   string
		change func(string) string
		except string
	}{
		{"CRLF", replace("\n", "\r\n"), ""},
		{"CR", replace("\n", "\r"), ""},
		{"BOM", wrap("\uFEFF", ""), ""},
		{"UTF-16LE", func(s string) string { return asUTF16("\uFEFF"+s, false) }, ""},
		{"UTF-16BE", func(s string) string { return asUTF16("\uFEFF"+s, true) }, ""},
		{"tabs", replace(" ", "\t"), "letters"},
		{"no-break spaces", replace(" ", "\u00A0"), ""},
		{"no text in a title", wrap("\xC9t\xE9 2025\n\n", ""), ""},
		{"no text in a comment", wrap("# caf\xE9\n", ""), ""},
		{"blank lines", replace("\n", "\n\n"), "letters"},
		{"blank ends", wrap("\n\n", "\n \n"), ""},
		{"trailing spaces", replace("\n", " \t\n"), ""},
		{"no last newline", func(s string) string { return strings.TrimSuffix(s, "\n") }, ""},
		{"minus signs", replace("-", "−"), ""},
		{"en dashes", replace("-", "–"), ""},
		{"quotes", func(s string) string { return regexp.MustCompile(`"(\w+)"`).ReplaceAllString(s, "“$1”") }, ""},
		{"upper case", strings.ToUpper, ""},
		{"lower case", strings.ToLower, ""},
		{"title", wrap("Tuesday's puzzle, hard\n\n", ""), ""},
		{"date", wrap("2025-10-14\n", ""), ""},
		{"comment", wrap("# from my notes\n", ""), ""},
		{"fence", wrap("Here it is:\n```text\n", "```\nAny ideas?\n"), ""},
		{"input and output", wrap("Input :\n", "\nOutput :\n+ - X\n4 4 0 0 0\n"), ""},
	} {
		for name, text := range examples(t) {
			if name == c.except {
				continue
			}
			if e := read(c.change(text)); len(e) != 1 || e[0].Err != nil || e[0].Puzzle.ID() != exampleIDs[e[0].Puzzle.Kind()] {
				t.Errorf("%s with %s: %+v", name, c.name, e)
			}
		}
	}
}

func TestOtherSpellings(t *testing.T) {
	level := strings.ReplaceAll(examples(t)["nyt"], "\n", "")
	grid, _ := json.Marshal(examples(t)["janko"])
	day := `{"printDate": "x", "easy": ` + level + `, "medium": {"dominoes": null}, "hard": ` + level + `}`
	for text, names := range map[string]string{
		day:                           "f#easy f#hard",
		"[" + day + ",\n" + day + "]": "f#1 f#3 f#4 f#6",
		`{"puzzles": [` + day + `]}`:  "f#easy f#hard",
		level + "\n" + level + "\n":   "f#1 f#2",
		`{"by": "“Al”", ` + level[1:]: "f",
		"##B?\n CC\n\n# ==\nB: <2\nC =7\n\n[4|4], 1 - 5\n2,5":                                                    "f",
		"AAB*\n_CC_\n\nA =\nB <2\nC 7\n\n44 15 25":                                                               "f",
		"My puzzle\nAAB*\n_CC\n\nA =\nB <2\nC 7\n\n44 15 25":                                                     "f",
		"AAB_\n CC\n\nA =\nB <2\nC 7\n\n44 15 25":                                                                "f",
		"AAB.\n __\n\nA =\nB <2\n_ 7\n\n44 15 25":                                                                "f",
		"112.\n 33\n\n1 =\n2 <2\n3 7\n\n44 15 25":                                                                "f",
		"top = [1,-1,0]\nbottom=[-1,1,-1] # x\nleft=[-1,1]\nright=[1,-1]\nrules=['LRT',\n'LRB']\nm = len(rules)": "f",
		"int[] top = new int[]{1,-1,0}, bottom={-1,1,-1};\n" +
			"left: -1 1\nright: 1 -1\nrules =\n{{'L','R','T'},{'L','R','B'}};": "f",
		"Game ID: 3x2dtS:1.0,.1,.1.,1.,LRTLRB":                                                       "f",
		`{"data": {"a": {"problem": ` + string(grid) + `}, "b": {"problem": ` + string(grid) + `}}}`: "f#a f#b",
	} {
		wantExamples(t, text, names)
	}
}

// wantExamples holds that text is the manual's puzzle, once for each of the names.
func wantExamples(t *testing.T, text, names string) {
	t.Helper()
	var got []string
	for _, e := range read(text) {
		if e.Err != nil || e.Notice == "" && e.Puzzle.ID() != exampleIDs[e.Puzzle.Kind()] {
			t.Errorf("%q: %+v", text, e)
		} else if e.Notice == "" {
			got = append(got, e.Name)
		}
	}
	if strings.Join(got, " ") != names {
		t.Errorf("%q: names %v, want %s", text, got, names)
	}
}

func TestFaultsNameTheLineAndTheCause(t *testing.T) {
	for _, c := range []struct{ format, old, new, want string }{
		{"codingame", "-1 3 3 -1", "-1 3 3", "f:3: row 2 of 2 should have 4 entries, but has 3"},
		{"codingame", "2 < 2", "2 <= 2", `f:6: rule 2 is "<=", which is not one of == != < > =`},
		{"codingame", "2 < 2", "1 < 2", "f:6: rule 1 is defined twice"},
		{"codingame", "2 < 2", "9 < 2", "f:6: rule 9 has no cell"},
		{"codingame", "3 3 -1", "3 3 8", "f:3: rule 8 is not defined"},
		{"codingame", "1 == -1", "1 == 8", "f:5: rule 1 is ==, whose value must be -1"},
		{"codingame", "= 7", "= 99999999999999999999", "f:7: the target is 99999999999999999999, which is too large"},
		{"codingame", "7\n3\n", "7\n2\n", "f:11: the count says 2 dominoes, but more follow"},
		{"codingame", "7\n3\n", "7\n4\n", "f:11: the file ends where domino 4 of 4 should be"},
		{"codingame", "-1\n3\n", "-1\n2\n", "f:7: the count says 2 rules, but more follow"},
		{"codingame", "-1\n3\n", "-1\n4\n", "f:8: the count says 4 rules, but there are only 3"},
		{"codingame", "2 4\n", "2000000000 4\n", "f:1: the height is 2000000000, which is too large"},
		{"nyt", "[[0, 3]]", "[[0, 0]]", "f:6: cell [0, 0] is in region 1 and again in region 4"},
		{"nyt", `"less"`, `"fewer"`, `f:4: region 2 has the type "fewer"`},
		{"nyt", `, "type": "less"`, ``, `f:4: region 2 has no "type"`},
		{"nyt", `"target": 7`, `"target": 7.05`, "f:5: region 3, \"target\", holds 7.05"},
		{"contest", "LRT LRB", "L R T\nL R", "f:4: row 2 of the layout should be 3"},
		{"nyt", `, "target": 7`, ``, `f:5: region 3 has the type "sum" but no "target"`},
		{"nyt", `"target": 7`, `"target": 7, "target": 8`, `f:5: the key "target" appears twice`},
		{"nyt", `"target": 7`, `"target": 7.5`, "f:5: region 3, \"target\", holds 7.5"},
		{"nyt", `"target": 7}`, `"target": 7`, "f:6: this is not valid JSON"},
		{"nyt", `[1, 5]`, `[1, null]`, "f:1: domino 2 must be [a, b]"},
		{"nyt", `}]}`, `}`, "f:6: the JSON ends too early"},
		{"letters", "C 7\n", "", "f:2: 'C' has no rule; add a line"},
		{"letters", " CC", " Cc", "f:2: 'c' has no rule"},
		{"letters", "B.", "B0", "f:1: '0' has no rule"},
		{"letters", " CC", "--CC", "f:1: the board has 8 cells, and the dominoes cover 6; if '-' stands for a gap"},
		{"letters", " CC", "-CC*\n**", "f:1: the board has 10 cells, and the dominoes cover 6; if '*' or '-' stands"},
		{"letters", "C 7", "A 7", "f:6: rule 'A' is defined twice"},
		{"letters", "C 7", "c 7", "f:6: region c has no cell"},
		{"letters", "C 7", "C <=7", `f:6: "C <=7" is no rule`},
		{"letters", " CC", "\tCC", "f:2: the board holds a tab"},
		{"letters", "44 15", "44,15", "f:8: \"44,15\" could be one domino or two"},
		{"letters", "44", "4", `f:8: "4" is no domino`},
		{"letters", "AAB", "Monday\n.AAB", `f:1: "Monday" could be a title or a row of cells`},
		{"letters", "C\n\n", "C\n", `f:3: "A =" is no row of the board`},
		{"arrays", "1, -1, 0", "1, -1", "f:2: top has 2 clues, but the grid has 3 columns"},
		{"arrays", "R, B", "R, L", "f:6: row 1, column 3 of the layout is T, which needs B below it"},
		{"arrays", "left", "top", "f:4: top is defined twice"},
		{"arrays", "M = 2", "M = 3", "f:6: rules has 2 rows, but M"},
		{"contest", "1 -1 0 ", "1 0 ", "f:1: a 3x2 puzzle needs 10 clues, but has 9"},
		{"contest", "LRB", "LR", "f:3: row 2 of the layout should be 3"},
		{"codingame-magnets", "1 -1 0", "1 -1", "f:4: the line of clues for + by columns should have 3 entries"},
		{"codingame-magnets", "CCB", "CcB", "f:8: the 'C' in column 1 must have the same letter on exactly one side"},
		{"codingame-magnets", "CCB", "AAB", "f:7: the 'A' in column 1 must have the same letter on exactly one side"},
		{"codingame-magnets", "AAB", "+-B", "f:7: row 1 of the board should be 3 letters"},
		{"codingame-magnets", "CCB\n", "", "f:7: the file ends where row 2 of the board should be"},
		{"tatham", ":1.0,.1,.1.,1.,LRTLRB", "#123", "f:1: \"3x2#123\" is a random seed"},
		{"tatham", "1.0", "1.", "f:1: clue list 1"},
		{"tatham", "3x2", "999999x2", "f:1: the width is 999999, which is too large"},
		{"tatham-save", "7:Magnets", "3:Net", `f:3: this is a save file of "Net"`},
		{"tatham-save", "LRB\n", "\n", "f:6: DESC should be 20 characters long"},
		{"janko", "3 3 2", "3 4 2", `f:9: the label "3" must mark two side-by-side cells`},
		{"janko", "1 - 0", "1 -", "f:2: the line of clues for + by columns should have 3 entries"},
	} {
		entries := read(strings.Replace(examples(t)[c.format], c.old, c.new, 1))
		if err := entries[0].Err; len(entries) != 1 || err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s with %q: got %+v, want %s", c.format, c.new, entries, c.want)
		}
	}
}

func TestOneBadPuzzleDoesNotCostTheOthers(t *testing.T) {
	for _, name := range []string{
		"codingame", "nyt", "arrays", "contest", "codingame-magnets", "tatham", "janko", "rows-first",
	} {
		good, _ := format.Text(puzzletest.Parse(t, examples(t)[name]), name)
		good = strings.TrimSuffix(good, "0 0\n")
		for bad := range 3 {
			texts := []string{good, good, good}
			texts[bad] = good[:len(good)-3] + "\n"
			if name == "arrays" {
				texts[bad] = strings.Replace(good, "B }", "}", 1)
			}
			entries := read(strings.Join(texts, ""))
			for i, e := range entries {
				if len(entries) != 3 || (e.Err != nil) != (i == bad) || e.Name != fmt.Sprint("f#", i+1) {
					t.Fatalf("%s, bad puzzle %d: %+v", name, bad+1, entries)
				}
			}
		}
	}
}

func TestAByteThatIsNoTextIsNamedOrChangesNothing(t *testing.T) {
	for name, text := range examples(t) {
		wantFault(t, strings.NewReplacer(" ", "\xA0", ",", ",\xA0").Replace(text), "f:")
		for i := range len(text) {
			if !strings.ContainsRune(" \n", rune(text[i])) {
				continue
			}
			e := read(text[:i] + "\xA0" + text[i:])[0]
			want := fmt.Sprintf("f:%d: the line holds a byte that is no text; save the file as UTF-8",
				1+strings.Count(text[:i], "\n"))
			if e.Err == nil && e.Puzzle.ID() != exampleIDs[e.Puzzle.Kind()] || e.Err != nil && e.Err.Error() != want {
				t.Errorf("%s, after %q: %+v", name, text[max(0, i-10):i], e)
			}
		}
	}
}

// fullyClued returns a square board that has every clue and neither holes nor given cells, so no mark of its own.
func fullyClued(rng *rand.Rand, side int) *magnets.Puzzle {
	for {
		p := puzzletest.Magnets(rng, side)
		if p.Width != p.Height || strings.Contains(p.Layout, "*") {
			continue
		}
		grid := slices.Repeat([]byte{magnets.Blank}, len(p.Layout))
		for _, i := range rng.Perm(len(grid)) {
			tried := slices.Clone(grid)
			tried[i], tried[p.Partner(i)] = magnets.Plus, magnets.Minus
			if rng.IntN(3) > 0 && p.WithClues(nil).Verify(p.Rows(string(tried))) == nil {
				grid = tried
			}
		}
		p.Given = ""
		lists := [][]int{p.ColumnPlus, p.ColumnMinus, p.RowPlus, p.RowMinus}
		for _, clues := range lists {
			clear(clues)
		}
		for y, row := range p.Rows(string(grid)) {
			for x, pole := range row {
				if k := strings.IndexRune("+-", pole); k >= 0 {
					lists[k][x]++
					lists[2+k][y]++
				}
			}
		}
		return p
	}
}

func TestEveryFormatReadsBackWhatItWrites(t *testing.T) {
	puzzles := slices.Collect(puzzletest.Puzzles(4, 400))
	rng := rand.New(rand.NewPCG(4, 4))
	for range 40 {
		p := fullyClued(rng, 4)
		given := *p
		given.Given = "x" + strings.Repeat(".", len(p.Layout)-1)
		puzzles = append(puzzles, p, &given, p.WithClues(p.Clues()[1:]))
	}
	for _, name := range format.Names() {
		var ids []string
		var file strings.Builder
		all, _ := format.NewWriter(&file, name)
		written := 0
		for _, p := range puzzles {
			text, err := format.Text(p, name)
			if err != nil {
				continue
			}
			written++
			if e := read(text); len(e) != 1 || e[0].Err != nil || e[0].Puzzle.ID() != p.ID() || e[0].Format != name {
				t.Fatalf("%s: %+v from\n%s", name, e, text)
			}
			if all.Write(p) == nil {
				ids = append(ids, p.ID())
			}
		}
		if written < 50 {
			t.Errorf("%s held only %d puzzles", name, written)
		}
		isSame := func(e format.Entry, id string) bool { return e.Err == nil && e.Puzzle.ID() == id }
		if !slices.EqualFunc(read(file.String()), ids, isSame) {
			t.Errorf("%s: a file of %d puzzles does not come back", name, len(ids))
		}
	}
}

type endless string

func (e endless) Read(out []byte) (n int, _ error) {
	for n+len(e) <= len(out) || n == 0 {
		n += copy(out[n:], e)
	}
	return n, nil
}

func TestEndlessInputIsRefusedInLittleMemory(t *testing.T) {
	for start, filler := range map[string]endless{
		"1000 1000\n": "0 ", "1000 2\n0 -1\n": "0 0\n",
		`{"dominoes": [`: "[1,2],", `{"easy": `: "[", "top = {": "1,\n", "AB\n": "AB\n",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for e := range format.Read(io.MultiReader(strings.NewReader(start), filler), "f", "") {
			if e.Err == nil {
				t.Errorf("%q is read", start)
			}
			break
		}
		runtime.ReadMemStats(&after)
		if after.TotalAlloc-before.TotalAlloc > 100<<20 {
			t.Errorf("%q took %d MB", start, (after.TotalAlloc-before.TotalAlloc)>>20)
		}
	}
}

func TestLiveCodinGameIsReadWithoutAnEnd(t *testing.T) {
	for _, newline := range []string{"\n", "\r\n", "\r"} {
		r, w := io.Pipe()
		go func() { _, _ = io.WriteString(w, strings.ReplaceAll(examples(t)["codingame"], "\n", newline)) }()
		if e := format.One(format.ReadLive(r, "-", "")); e.Err != nil || e.Puzzle.ID() != exampleIDs["pips"] {
			t.Errorf("%+v", e)
		}
	}
}
