package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"pipscp/internal/puzzletest"
)

// keepBusy loads every core until the function that it returns is called.
func keepBusy() (stop func()) {
	var stopped atomic.Bool
	var spinners sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		spinners.Go(func() {
			for !stopped.Load() {
				runtime.Gosched()
			}
		})
	}
	return func() {
		stopped.Store(true)
		spinners.Wait()
	}
}

func TestTuningByWorkIsTheSameOnABusyMachine(t *testing.T) {
	puzzletest.Long(t)
	puzzletest.ORTools(t)
	puzzles := t.TempDir()
	call(t, "pipscp", "generate", "pips", "-o", puzzles, "--count", "12", "--dominoes", "6")
	tune := func(jobs string) string {
		cmd := exec.Command("pipscp", "tune", puzzles, "-o", "tuned.yaml", "--profile", "stock", "--jobs", jobs,
			"--measure", "deterministic_time", "--work-limit", "0.1", "--budget", "800ms")
		cmd.Dir = t.TempDir()
		table := must(cmd.Output())
		file := must(os.ReadFile(filepath.Join(cmd.Dir, "tuned.yaml")))
		return string(table) + strings.ReplaceAll(string(file), "--jobs "+jobs, "")
	}
	quiet := tune("1")
	if !strings.Contains(quiet, "The changes") || !strings.Contains(quiet, "leaves out building and loading") {
		t.Fatalf("no gain, or no word of what the measure leaves out:\n%s", quiet)
	}
	defer keepBusy()()
	if busy := tune("2"); busy != quiet {
		t.Errorf("alone:\n%s\nbeside a load:\n%s", quiet, busy)
	}
}
