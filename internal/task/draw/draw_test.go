package draw

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/internal/sys/display"
)

const hostile = "</text><script>&\x1b[2J\""

func TestSVGIsWellFormedAndTitlesStayText(t *testing.T) {
	for p := range puzzletest.Puzzles(2, 30) {
		picture := Picture{Title: hostile, Puzzle: p}
		if solutions := puzzletest.BruteForce(p); len(solutions) > 0 {
			picture.Solution = solutions[0]
		} else if len(p.Rules()) > 0 {
			picture.Marked = []int{0}
		}
		var text strings.Builder
		for decoder := xml.NewDecoder(strings.NewReader(SVG(picture))); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatal(err)
			}
			if data, ok := token.(xml.CharData); ok {
				text.Write(data)
			}
		}
		if !strings.Contains(text.String(), display.Printable(hostile)) {
			t.Fatalf("the title is lost in %q", text.String())
		}
		board := Terminal(picture, false)
		if strings.Contains(board, "\x1b") {
			t.Fatalf("an escape reaches the terminal: %q", board)
		}
		for _, rule := range p.Rules() {
			if !strings.Contains(board, rule.Label) || !strings.Contains(text.String(), rule.Label) {
				t.Fatalf("the label %s is missing from\n%s", rule.Label, board)
			}
		}
	}
}
