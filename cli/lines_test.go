package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"pipscp/internal/puzzletest"
)

func TestAWaitingProgramsGroupDoesNotOutliveUs(t *testing.T) {
	const settings = `solvers:
  - name: waits
    protocol: lines
    command: sleep 600 & echo $$ $! >>pids; while read -r q; do echo '{"status":"unknown"}'; done
  - name: holds
    command: '[ $(wc -l) -gt 8 ] && echo $PPID >worker && sleep 600'
`
	for _, victim := range []string{"pipscp", "its worker"} {
		t.Run(victim, func(t *testing.T) {
			puzzle, config := sample("pips.txt"), write(t, "settings.yaml", []byte(settings))
			t.Chdir(t.TempDir())
			cmd, _ := launch(t, "compare", puzzle, "-o", ".", "--config", config, "--jobs", "1", "--repeats", "1",
				"--solver", "waits", "--solver", "holds")
			eventually(t, "the second program has its turn", func() bool { return size("worker") > 0 })
			pid := cmd.Process.Pid
			if victim != "pipscp" {
				pid = must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile("worker"))))))
			}
			_ = syscall.Kill(pid, syscall.SIGKILL)
			exitCode(cmd)
			for _, pid := range strings.Fields(string(must(os.ReadFile("pids")))) {
				eventually(t, "the program is gone", func() bool { return gone(must(strconv.Atoi(pid))) })
			}
		})
	}
}

// compareExample checks that an entry of examples/solvers.yaml agrees with the search, from the current folder.
func compareExample(t *testing.T, name string) {
	t.Helper()
	call(t, "pipscp", "generate", "pips", "-o", "set", "--count", "20", "--dominoes", "6")
	out := call(t, "pipscp", "compare", "set", sample("slip.txt"), "-o", name+"-results", "--repeats", "1",
		"--config", filepath.Join(puzzletest.Root(), "examples", "solvers.yaml"), "--solver", "search", "--solver", name)
	table := string(must(os.ReadFile(name + "-results/report-files/table.csv")))
	if !strings.Contains(table, fmt.Sprintf("all,all,%s,21,20,1,0,0,0,", name)) ||
		!strings.Contains(strings.Join(strings.Fields(out), " "), name+" reported 21 times") {
		t.Error(out)
	}
}

func TestTheGoExamplesSpeakLines(t *testing.T) {
	puzzletest.Long(t)
	dir := t.TempDir()
	call(t, "go", "build", "-buildvcs=false", "-o", dir, "pipscp/examples/...")
	t.Chdir(dir)
	compareExample(t, "backtrack-lines")
	compareExample(t, "search-lines")
}

func TestThePythonExampleSpeaksLines(t *testing.T) {
	puzzletest.NeedTool(t, "python3")
	t.Chdir(t.TempDir())
	if err := os.Symlink(filepath.Join(puzzletest.Root(), "examples"), "examples"); err != nil {
		t.Fatal(err)
	}
	compareExample(t, "python")

	call(t, "pipscp", "generate", "magnets", "-o", "boards", "--size", "7x5", "--count", "10",
		"--vary", "want=unique,infeasible")
	call(t, "pipscp", "compare", "boards", "-o", "magnets", "--repeats", "1",
		"--config", "examples/solvers.yaml", "--solver", "python")
	if table := must(os.ReadFile("magnets/report-files/table.csv")); !strings.Contains(string(table), ",20,10,10,0,0,0,") {
		t.Errorf("%s", table)
	}
}
