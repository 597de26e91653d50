package cli

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"pipscp/internal/puzzletest"
)

// straying is a program that does as MiniZinc does: it writes a temporary file, and gives its child a process
// group of its own. Its arguments are a file for the child's ID, and the megabytes that the child takes after
// 0.3 s of work.
const straying = `import os, sys, tempfile, time
if len(sys.stdin.read()) < 40:
    sys.exit() # the trivial puzzle
tempfile.mkstemp()
if os.fork() == 0:
    os.setpgid(0, 0)
    with open(sys.argv[1], "w") as file:
        print(os.getpid(), file=file)
    while time.process_time() < 0.3:
        pass
    held = b"x" * (int(sys.argv[2]) << 20)
time.sleep(200)
`

func TestAChildInAnotherGroupIsLimitedAndLeavesNothing(t *testing.T) {
	puzzletest.NeedTool(t, "python3")
	script := write(t, "straying.py", []byte(straying))
	for _, c := range []struct {
		name, limit string
		megabytes   int
		reason      string
	}{
		{"timeout", "2s", 0, `"status":"unknown"`},
		{"memory", "1m", 300, "the program passed the memory_limit of 200 MB"},
		{"killed", "0", 0, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.name == "killed" && runtime.GOOS != "linux" {
				t.Skip("the guard needs /proc to find other groups")
			}
			dir, temporary := t.TempDir(), t.TempDir()
			const entry = `{"solvers": [{"name": "stray", "command": ["python3", %q, %q, "%d"]}]}`
			settings := write(t, "settings.json", fmt.Appendf(nil, entry, script, dir+"/pid", c.megabytes))
			t.Setenv("TMPDIR", temporary)
			cmd, stderr := launch(t, "compare", sample("pips.txt"), "-o", dir, "--config", settings,
				"--solver", "stray", "--repeats", "1", "--time-limit", c.limit, "--set", "memory_limit=200MB")
			eventually(t, "the child has started", func() bool { return size(dir+"/pid") > 0 })
			child := must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile(dir + "/pid"))))))
			if c.name == "killed" {
				_ = cmd.Process.Signal(syscall.SIGSTOP) // so that only the guard can clear up
				for _, worker := range workersOf(cmd) {
					_ = syscall.Kill(worker, syscall.SIGKILL)
				}
				_ = cmd.Process.Kill()
			}
			exitCode(cmd)
			results := string(must(os.ReadFile(dir + "/results.jsonl")))
			if !strings.Contains(results, c.reason) {
				t.Errorf("no %s in %s\n%s", c.reason, results, stderr)
			}
			if c.name == "memory" && runtime.GOOS == "linux" {
				cpu := onlyRecord(t, dir+"/results.jsonl").CPUSeconds
				if cpu < 0.3 {
					t.Errorf("%v s of CPU time leave out the child's work", cpu)
				}
			}
			eventually(t, "the child is gone", func() bool { return gone(child) })
			eventually(t, "its files are gone", func() bool { return len(must(os.ReadDir(temporary))) == 0 })
		})
	}
}
