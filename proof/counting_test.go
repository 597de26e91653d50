package proof_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"pipscp/internal/encode/zeroone"
	"pipscp/internal/puzzletest"
	"pipscp/internal/task/generate"
	"pipscp/proof"
	"pipscp/proof/prove"
	"pipscp/puzzle"
)

var errFull = errors.New("the proof has grown too long")

// A shortLog takes only so many bytes.
type shortLog struct {
	strings.Builder
	room int
}

func (l *shortLog) Write(data []byte) (int, error) {
	if l.Len()+len(data) > l.room {
		return 0, errFull
	}
	return l.Builder.Write(data)
}

const twenty = "00 01 02 03 04 05 06 11 12 13 14 15 16 22 23 24 25 26 33 34"

// countingTraps are puzzles on which clause learning alone needs a very long proof.
func countingTraps(t *testing.T) map[string]puzzle.Puzzle {
	traps := map[string]puzzle.Puzzle{}
	for name, text := range map[string]string{
		"colours": " .......\n" + strings.Repeat("........\n", 6) + ".......\n\n" + strings.Repeat("12 ", 31),
		"cells":   strings.Repeat("........\n", 5) + "\n" + twenty + " 35",
		"total": "AAAABBBB\nCCCCDDDD\nEEEEFFFF\nGGGGHHHH\nIIIIJJJJ\n\n" +
			"A 9\nB 9\nC 9\nD 9\nE 9\nF 9\nG 9\nH 9\nI 9\nJ 13\n\n" + twenty,
		"less": "AAAABBBB\nCCCCDDDD\nEEEEFFFF\nGGGGHHHH\nIIIIJJJJ\n\n" +
			"A <10\nB <10\nC <10\nD <10\nE <10\nF <10\nG <10\nH <10\nI <10\nJ <10\n\n" + twenty,
		"parity": "AAAABBBB\nCCCCDDDD\nEEEEFFFF\nGGGGHHHH\nIIIIJJKK\n\n" +
			"A 9\nB 9\nC 9\nD 9\nE 9\nF 9\nG 9\nH 9\nI 10\nJ =\nK =\n\n" + twenty,
		"groups": "AAABBBCC\nDDDEEEC.\nFFFGGGH.\nIIIJJJHH\nKKKLLL..\n\n" +
			"A =\nB =\nC =\nD =\nE =\nF =\nG =\nH =\nI =\nJ =\nK =\nL =\n\n" + twenty,
		"different": "AAAAAAA.\nBBBBBBB.\nCCCCCCC.\nDDDDDDD.\n........\n\nA !=\nB !=\nC !=\nD !=\n\n" + twenty,
		"room":      "60x1:" + strings.Repeat(".", 60) + ",v," + strings.Repeat(".", 60) + ",.," + strings.Repeat("LR", 30),
		"balance":   "60x1:" + strings.Repeat(".", 60) + ",f," + strings.Repeat(".", 60) + ",g," + strings.Repeat("LR", 30),
	} {
		traps[name] = puzzletest.Parse(t, text)
	}
	shape := generate.Magnets{Width: 20, Height: 20, Clues: 1}
	sides, err := generate.Generate(t.Context(), generate.Request{Shape: shape, Want: generate.Trap})
	if err != nil {
		t.Fatal(err)
	}
	traps["sides"] = sides
	return traps
}

func TestCountingGivesShortProofs(t *testing.T) {
	t.Parallel()
	for name, p := range countingTraps(t) {
		log := &shortLog{room: 400_000}
		solution, err := prove.Prove(t.Context(), p, log)
		if solution != nil || err != nil {
			t.Errorf("%s: %v, %v", name, solution, err)
			continue
		}
		model, _ := proof.Model(p)
		if err := replay(t, p, string(model), log.String()); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheProverStopsWhenItsWriterFails(t *testing.T) {
	p := countingTraps(t)["groups"]
	if _, err := prove.Prove(t.Context(), p, &shortLog{}); !errors.Is(err, errFull) {
		t.Error(err)
	}
}

func TestTheModelKeepsToItsLimits(t *testing.T) {
	p := puzzletest.Parse(t, strings.Repeat("........\n", 5)+"\n"+twenty)
	if _, err := zeroone.Build(t.Context(), p, 1<<20); err == nil {
		t.Error("a model of 3,000 variables fitted a megabyte")
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := zeroone.Build(ended, p, 0); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
