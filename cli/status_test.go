package cli

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"pipscp/proof"
)

// awaitOnTerminal runs a command on a terminal until it shows something, and then stops it.
func awaitOnTerminal(t *testing.T, pattern string, args ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // so that a failure ends
	defer cancel()
	cmd := exec.CommandContext(ctx, "pipscp", args...)
	cmd.Env = append(cmd.Environ(), "TERM=xterm")
	terminal := must(pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 200}))
	defer terminal.Close()
	shown := regexp.MustCompile(pattern)
	screen := bufio.NewReader(terminal)
	for line := ""; !shown.MatchString(line); {
		var err error
		if line, err = screen.ReadString('\r'); err != nil {
			t.Fatalf("no status was shown; the last line is %q", line)
		}
	}
	if err := cmd.Process.Kill(); err != nil || cmd.Wait() == nil {
		t.Errorf("the command was over before it could be stopped: %v", err)
	}
}

func TestALongCountShowsItselfOnATerminal(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	call(t, "pipscp", "generate", "magnets", "-o", dir, "--size", "60x60", "--clues", "0.1")
	awaitOnTerminal(t, `pipscp: \d+s of 1m0s, at least \d+ so far, searching \(.*magnets-60x60`,
		"count", dir, "--time-limit", "1m")
}

func TestCheckingAStudyShowsItsProgress(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	results, proofs := filepath.Join(dir, "results.jsonl"), filepath.Join(dir, "proofs")
	call(t, "pipscp", "batch", sample("slip.txt"), "-o", results, "--engine", "search", "--certify", proofs)
	// A pipe that nobody writes to holds the check at this certificate.
	model := must(filepath.Glob(filepath.Join(proofs, "*", proof.ModelFile)))[0]
	if err := errors.Join(os.Remove(model), syscall.Mkfifo(model, 0o600)); err != nil {
		t.Fatal(err)
	}
	awaitOnTerminal(t, `\[-+\] 0 of 1 records checked`, "check", results)
}
