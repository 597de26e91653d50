package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"pipscp/internal/puzzletest"
)

// A tuning is one command that can be run again and again in its own folder. It has puzzles of both kinds. The last
// comes from standard input, so it waits with its journal open until it is fed.
type tuning struct {
	*testing.T
	dir, flags string
}

// slowStart is a start that is easy to beat, in a file that tune may write to.
const slowStart = "# Made by: pipscp tune\nengine: search\nsearch: {propagation: false, ordering: false}\n"

const byWork = "--measure effort --work-limit 0.05 --config start.yaml -o tuned.yaml --budget "

func newTuning(t *testing.T, flags string) tuning {
	t.Helper()
	u := tuning{T: t, dir: t.TempDir(), flags: flags}
	call(t, "pipscp", "generate", "pips", "-o", u.path("set"), "--count", "18", "--dominoes", "7")
	call(t, "pipscp", "generate", "magnets", "-o", u.path("set"), "--count", "18", "--size", "6x6")
	u.put("start.yaml", slowStart)
	return u
}

func (u tuning) path(name string) string { return filepath.Join(u.dir, name) }

func (u tuning) text(name string) string {
	text, _ := os.ReadFile(u.path(name)) // one that is missing is empty
	return string(text)
}

func (u tuning) put(name, text string) {
	err := errors.Join(os.MkdirAll(filepath.Dir(u.path(name)), 0o777), os.WriteFile(u.path(name), []byte(text), 0o666))
	if err != nil {
		u.Fatal(err)
	}
}

// journal returns the name of the journal's file, or nothing if there is none.
func (u tuning) journal() string {
	return strings.TrimPrefix(strings.Join(must(filepath.Glob(u.path("kept/*/runs.journal"))), " "), u.dir)
}

// start returns once the journal is open. The tuning begins at feed.
func (u tuning) start() (cmd *exec.Cmd, said *bytes.Buffer, feed func()) {
	args := append([]string{"tune", "set", "-", "--journal", "kept"}, strings.Fields(u.flags)...)
	cmd, said = exec.CommandContext(u.Context(), "pipscp", args...), &bytes.Buffer{}
	cmd.Dir, cmd.Stderr = u.dir, said
	in := must(cmd.StdinPipe())
	if err := cmd.Start(); err != nil {
		u.Fatal(err)
	}
	eventually(u.T, "the journal is open", func() bool { return u.journal() != "" })
	return cmd, said, func() {
		must(in.Write(must(os.ReadFile(sample("pips.txt")))))
		in.Close()
	}
}

// finish runs the command to its end. It returns what that said, and the name and the last lines of its journal.
func (u tuning) finish() (said, journal string, lines []string) {
	cmd, stderr, feed := u.start()
	journal = u.journal()
	_ = os.Remove(u.path("link"))
	if err := os.Link(u.path(journal), u.path("link")); err != nil {
		u.Fatal(err)
	}
	feed()
	if code := exitCode(cmd); code != 0 || len(must(os.ReadDir(u.path("kept")))) > 0 {
		u.Fatalf("exit %d, or the journal is left: %s", code, stderr)
	}
	return stderr.String(), journal, slices.Collect(strings.Lines(u.text("link")))
}

// stop sends a signal once the journal has that many lines.
func (u tuning) stop(signal syscall.Signal, lines int) (said string) {
	cmd, stderr, feed := u.start()
	feed()
	eventually(u.T, "enough has run", func() bool { return strings.Count(u.text(u.journal()), "\n") >= lines })
	_ = cmd.Process.Signal(signal)
	if exitCode(cmd) == 0 {
		u.Fatalf("it ended before the signal: %s", stderr)
	}
	return stderr.String()
}

var takenOver = regexp.MustCompile(`resuming an interrupted tuning: [1-9]\d* runs and [1-9].*s of the budget`)

func TestTuningGoesOnAfterCtrlCAndAKill(t *testing.T) {
	puzzletest.Long(t)
	// Ctrl-C writes to the very file that the settings come from.
	u := newTuning(t, byWork+"1s -o start.yaml")
	_, _, lines := u.finish()
	want := u.text("start.yaml")
	u.put("start.yaml", slowStart)

	said := u.stop(syscall.SIGINT, len(lines)/6)
	if !strings.Contains(said, "the same command again goes on") || u.text("start.yaml") == slowStart {
		t.Fatalf("%s\n%s", said, u.text("start.yaml"))
	}
	if said := u.stop(syscall.SIGKILL, len(lines)/3); !takenOver.MatchString(said) {
		t.Error(said)
	}
	if said, _, _ := u.finish(); !takenOver.MatchString(said) || u.text("start.yaml") != want {
		t.Errorf("%s\n%s\nbut without a stop:\n%s", said, u.text("start.yaml"), want)
	}
}

func TestTuningTwiceAtOnceKeepsOneJournal(t *testing.T) {
	u := newTuning(t, byWork+"30ms")
	first, _, feedFirst := u.start()
	second, said, feed := u.start()
	feed()
	if exitCode(second) != 0 || !strings.Contains(said.String(), "running already") || u.journal() == "" {
		t.Errorf("the second failed, or took the journal: %s", said)
	}
	feedFirst()
	if exitCode(first) != 0 || u.journal() != "" {
		t.Error("the first failed, or left its journal")
	}
}

// resumeAnywhere cuts the journal of a whole tuning at many places, as a kill would, and goes on from each.
func resumeAnywhere(u tuning, places int, sameFile bool) {
	_, journal, lines := u.finish()
	date := regexp.MustCompile(`\d{4}-\d\d-\d\d`)
	want := date.ReplaceAllString(u.text("tuned.yaml"), "")
	cuts := []int{len(lines), len(lines) - 1, len(lines) - 6}
	for place := 1; place < places; place++ {
		cuts = append(cuts, place*len(lines)/places)
	}
	for _, cut := range cuts {
		u.put("tuned.yaml", "")
		u.put(journal, strings.Join(lines[:cut], "")+`{"step":"torn`)
		said, _, again := u.finish()
		runs := fmt.Sprintf(": %d runs and", strings.Count(strings.Join(lines[:cut], ""), `,"status":`))
		if !strings.Contains(said, runs) || strings.Contains(said, "not fit") || !slices.Equal(again[:cut], lines[:cut]) {
			u.Errorf("from line %d of %d, the runs are not all taken over: %s", cut, len(lines), said)
		}
		if cut == len(lines) && len(again) > cut {
			u.Errorf("with the budget spent, it went on: %s", again[cut])
		}
		got := date.ReplaceAllString(u.text("tuned.yaml"), "")
		if (sameFile || cut == len(lines)) && (got == "" || got != want) {
			u.Errorf("from line %d of %d:\n%s\nbut without a stop:\n%s", cut, len(lines), got, want)
		}
	}
}

func TestTuningByTheClockGoesOn(t *testing.T) {
	resumeAnywhere(newTuning(t, "--config start.yaml -o tuned.yaml --budget 1s"), 2, false)
}

func TestTuningGoesOnInEveryPhase(t *testing.T) {
	puzzletest.Long(t)
	u := newTuning(t, byWork+"4s")
	resumeAnywhere(u, 6, true)
	if file := u.text("tuned.yaml"); !strings.Contains(file, "Generated tight puzzles") {
		t.Errorf("it never came to the tight puzzles:\n%s", file)
	}
	resumeAnywhere(newTuning(t, byWork+"100ms"), 40, true)
	resumeAnywhere(newTuning(t, "--config start.yaml -o tuned.yaml --budget 4s"), 6, false)
}

func TestTuningTakesNoStaleRuns(t *testing.T) {
	u := newTuning(t, byWork+"30ms")
	_, journal, lines := u.finish()
	for name, text := range map[string]string{
		"start.yaml":    slowStart + "seed: 2\n",
		"set/other.txt": string(must(os.ReadFile(sample("slip.txt")))),
	} {
		u.put(journal, strings.Join(lines, ""))
		u.put(name, text)
		var said string
		if said, _, lines = u.finish(); !strings.Contains(said, "are dropped") || strings.Contains(said, "resuming") {
			t.Errorf("after a change to %s: %s", name, said)
		}
	}
}
