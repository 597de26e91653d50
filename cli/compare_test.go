package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
)

func TestAProgramsWholeGroupIsEnded(t *testing.T) {
	puzzletest.Long(t)
	for _, limit := range []string{"1s", "0"} { // at the limit, and when we are killed
		dir := t.TempDir()
		const entry = `{"solvers": [{"name": "slow", "command": "sleep 600 & echo $! >> '%s/pids'; wait"}]}`
		settings := write(t, "settings.json", fmt.Appendf(nil, entry, dir))
		cmd, stderr := launch(t, "compare", sample("pips.txt"), "-o", dir, "--config", settings,
			"--solver", "slow", "--repeats", "1", "--time-limit", limit)
		eventually(t, "it has started", func() bool { return size(dir+"/pids") > 0 })
		if limit == "0" {
			_ = cmd.Process.Kill()
		}
		if code := exitCode(cmd); limit != "0" && (code != 0 || statuses(t, dir+"/results.jsonl", 1)["unknown"] != 1) {
			t.Errorf("exit %d: %s", code, stderr)
		}
		for _, pid := range strings.Fields(string(must(os.ReadFile(dir + "/pids")))) {
			eventually(t, "its child is gone", func() bool { return gone(must(strconv.Atoi(pid))) })
		}
	}
}

func TestTheExampleProgramPlugsIn(t *testing.T) {
	dir, examples := t.TempDir(), filepath.Join(puzzletest.Root(), "examples")
	call(t, "go", "build", "-buildvcs=false", "-o", dir, filepath.Join(examples, "backtrack"))
	t.Chdir(dir)
	call(t, "pipscp", "generate", "pips", "-o", "set", "--count", "20", "--dominoes", "6")
	out := call(t, "pipscp", "compare", "set", sample("slip.txt"), sample("magnets.txt"), "-o", ".", "--repeats", "1",
		"--config", filepath.Join(examples, "solvers.yaml"), "--solver", "search", "--solver", "backtrack")
	table := string(must(os.ReadFile("report-files/table.csv")))
	if !strings.Contains(table, "all,all,backtrack,21,20,1,0,0,0,") {
		t.Error(out)
	}
}

func TestAnInterruptedTuningWritesItsBest(t *testing.T) {
	dir := t.TempDir()
	call(t, "pipscp", "generate", "pips", "-o", dir, "--count", "30")
	cmd, stderr := launch(t, "tune", dir, "-o", dir+"/tuned.yaml", "--budget", "1h", "--profile", "stock")
	busyWorker(t, cmd)
	_ = cmd.Process.Signal(os.Interrupt)
	if code := exitCode(cmd); code != 130 {
		t.Fatalf("exit %d: %s", code, stderr)
	}
	call(t, "pipscp", "solve", "--config", dir+"/tuned.yaml", sample("pips.txt"))
}
