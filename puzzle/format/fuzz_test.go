package format_test

import (
	"regexp"
	"strings"
	"testing"

	"pipscp/puzzle/format"
)

var placed = regexp.MustCompile(`^f:\d+: `)

// fuzz holds that a reader never panics, that each fault has a line, and that whatever it
// accepts can be drawn, looked at and written back to the same puzzle.
func fuzz(f *testing.F, from string) {
	f.Helper()
	for name, text := range examples(f) {
		if from == "" || name == from {
			f.Add(text)
			f.Add(text + text)
		}
	}
	f.Add(`{"data": {"a": {"problem": "1 2\n- -\n- -\n-\n-\n1 1"}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		for e := range format.Read(strings.NewReader(text), "f", from) {
			if e.Err != nil && !placed.MatchString(e.Err.Error()) {
				t.Fatalf("no line in %q", e.Err)
			}
			if e.Puzzle == nil {
				continue
			}
			_ = e.Puzzle.Obstacle()
			_ = e.Puzzle.Rules()
			_ = e.Puzzle.Diagram(nil)
			for _, name := range format.Names() {
				if written, err := format.Text(e.Puzzle, name); err == nil {
					if again := read(written)[0]; again.Err != nil || again.Puzzle.ID() != e.Puzzle.ID() {
						t.Fatalf("as %s it does not come back (%v):\n%s", name, again.Err, written)
					}
				}
			}
		}
	})
}

func FuzzDetect(f *testing.F)     { fuzz(f, "") }
func FuzzCodinGame(f *testing.F)  { fuzz(f, "codingame") }
func FuzzNYT(f *testing.F)        { fuzz(f, "nyt") }
func FuzzLetters(f *testing.F)    { fuzz(f, "letters") }
func FuzzArrays(f *testing.F)     { fuzz(f, "arrays") }
func FuzzContest(f *testing.F)    { fuzz(f, "contest") }
func FuzzTatham(f *testing.F)     { fuzz(f, "tatham") }
func FuzzTathamSave(f *testing.F) { fuzz(f, "tatham-save") }
func FuzzRowsFirst(f *testing.F)  { fuzz(f, "rows-first") }
func FuzzJanko(f *testing.F)      { fuzz(f, "janko") }

func FuzzCodinGameMagnets(f *testing.F) { fuzz(f, "codingame-magnets") }
