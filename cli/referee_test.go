package cli

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// The one solution has the rows +-x, -+x, +-+ and xx-.
const (
	refereeClues = "3\n4\n1 1 2 0\n2 1 1\n1 1 1 1\n1 2 1\n"
	refereeBoard = "AAa\nBBa\nCCb\nDDb\n"
)

func TestTheRefereeOfMagnetsGetsAMoveEachTurn(t *testing.T) {
	moves := []string{"0 0 +", "2 0 x", "0 1 -", "0 2 +", "2 2 +", "0 3 x"}
	cmd := exec.CommandContext(t.Context(), "pipscp", "solve", "--engine", "search")
	in, out := must(cmd.StdinPipe()), bufio.NewScanner(must(cmd.StdoutPipe()))
	var stderr strings.Builder
	cmd.Stderr = &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	must(io.WriteString(in, refereeClues))
	for turn, want := range moves {
		if _, err := fmt.Fprint(in, refereeBoard); err != nil {
			t.Fatalf("turn %d: %v", turn+1, err)
		}
		if out.Scan(); out.Text() != want {
			t.Fatalf("turn %d: %q, want %q", turn+1, out.Text(), want)
		}
	}
	if out.Scan() {
		t.Errorf("%q follows the last move", out.Text())
	}
	if err := cmd.Wait(); err != nil || stderr.Len() > 0 {
		t.Errorf("%v: %s", err, &stderr)
	}
}

func TestMagnetsEndsThoughTheRefereeFallsSilent(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "pipscp", "solve", "--engine", "search")
	must(io.WriteString(must(cmd.StdinPipe()), refereeClues+refereeBoard))
	if out, err := cmd.Output(); err != nil || strings.Count(string(out), "\n") != 6 {
		t.Errorf("%q, %v", out, err)
	}
}

func TestALaterPuzzleIsToldFromALaterTurn(t *testing.T) {
	for input, want := range map[string]string{"+-B\nCCB\n\n3\n2\n": "3\n2\n", "+-B\nCCB\n": ""} {
		rest := bufio.NewReader(strings.NewReader(input))
		found := awaitPuzzle(rest, time.Minute)
		if left, _ := rest.ReadString(0); found != (want != "") || left != want {
			t.Errorf("%q: found is %v, and %q is left", input, found, left)
		}
	}
}
