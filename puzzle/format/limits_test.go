package format_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle/format"
	"pipscp/puzzle/pips"
)

// wantCheapRefusal counts the stack too, since that is where a reader's recursion goes.
func wantCheapRefusal(t *testing.T, name, want string, read func() error) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := read()
	runtime.ReadMemStats(&after)
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %.200v, want %s", name, err, want)
	}
	if used := after.TotalAlloc - before.TotalAlloc + after.StackInuse; used > 100<<20 {
		t.Errorf("%s took %d MB", name, used>>20)
	}
}

func TestDeepJSONIsRefused(t *testing.T) {
	for _, c := range []struct{ start, level, want string }{
		{"", `{"puzzles":`, "limit of 100 levels"},
		{"", "{\"puzzles\":\n", "limit of 100 levels"},
		{"", `[{"puzzles":`, "limit of 100 levels"},
		{`{"puzzles":`, "[", "limit of 100 levels"},
		{`{"dominoes":`, "[", "max depth"},
		{`{"data": {"a": {"problem":`, `{"a":`, "max depth"},
	} {
		text := c.start + strings.Repeat(c.level, 2_400_000/len(c.level))
		wantCheapRefusal(t, c.start+c.level, c.want, func() error {
			_, err := format.Parse(text)
			return err
		})
	}
}

func TestADeeplyWrappedLevelIsRefused(t *testing.T) {
	text := strings.Repeat(`{"a":`, 5000) + `{"dominoes": []}` + strings.Repeat("}", 5000)
	wantFault(t, text, "f:1: the JSON is nested deeper than the limit of 100 levels")
}

func TestDeepArraysAreRefused(t *testing.T) {
	wantCheapRefusal(t, "braces", "limit of 100 levels", func() error {
		_, err := format.Parse("top =" + strings.Repeat("{\n", 1_200_000))
		return err
	})
}

func TestAHugeAnswerBreaksOneRule(t *testing.T) {
	err := puzzletest.Parse(t, examples(t)["nyt"]).Verify(make(pips.Solution, 5000))
	if err == nil || err.Error() != "the answer has 5000 dominoes, but the puzzle has 3" {
		t.Errorf("%.200v", err)
	}
}

func TestWideJSONIsRefused(t *testing.T) {
	var text strings.Builder
	for i := range 200_000 {
		fmt.Fprintf(&text, `"%d":0,`, i)
	}
	wantCheapRefusal(t, "keys", "limit of 100000 keys", func() error {
		_, err := format.Parse("{" + text.String())
		return err
	})
}

func TestDeepOrLargeAnswersAreRefused(t *testing.T) {
	entry := format.Entry{Puzzle: puzzletest.Parse(t, examples(t)["nyt"])}
	for text, want := range map[string]string{
		strings.Repeat("[", 2_400_000):                              "max depth",
		strings.Repeat("[\n", 1_200_000):                            "limit of 10000 levels",
		strings.Repeat("{\n", 1_200_000):                            "limit of 10000 levels",
		strings.Repeat(`{"solution":`, 200_000):                     "not valid JSON",
		"[" + strings.Repeat(strings.Repeat("[0],", 250)+"\n", 5e3): "limit of 4 MB",
	} {
		wantCheapRefusal(t, text[:20], want, func() error {
			answers, err := format.ReadAnswers(strings.NewReader(text), "a")
			if err == nil {
				_, err = answers.For(entry, 1)
			}
			return err
		})
	}
}
