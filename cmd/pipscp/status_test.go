package main

import (
	"bufio"
	"os/exec"
	"regexp"
	"testing"

	"github.com/creack/pty"
)

func TestALongCountShowsItselfOnATerminal(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	call(t, "pipscp", "generate", "magnets", "-o", dir, "--size", "60x60", "--clues", "0.1")
	cmd := exec.CommandContext(t.Context(), "pipscp", "count", dir, "--time-limit", "1m")
	cmd.Env = append(cmd.Environ(), "TERM=xterm")
	terminal := must(pty.Start(cmd))
	defer terminal.Close()
	shown := regexp.MustCompile(`pipscp: \d+s of 1m0s, at least \d+ so far, searching \(.*magnets-60x60`)
	screen := bufio.NewReader(terminal)
	for line := ""; !shown.MatchString(line); {
		var err error
		if line, err = screen.ReadString('\r'); err != nil {
			t.Fatalf("no status was shown; the last line is %q", line)
		}
	}
	if err := cmd.Process.Kill(); err != nil || cmd.Wait() == nil {
		t.Errorf("the count was over before it could be stopped: %v", err)
	}
}
