package cli

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"pipscp/internal/store/record"
)

func onlyRecord(t *testing.T, path string) (r record.Record) {
	t.Helper()
	statuses(t, path, 1)
	must(record.ReadFile(path, func(read *record.Record) { r = *read }))
	return r
}

func signalAll(signal syscall.Signal, pids ...int) {
	for _, pid := range pids {
		_ = syscall.Kill(pid, signal) // it may have ended
	}
}

func TestAReplacedResultFileStopsTheBatch(t *testing.T) {
	output := filepath.Join(t.TempDir(), "results.jsonl")
	cmd := exec.CommandContext(t.Context(), "pipscp", "batch", sample("pips.txt"), "-", "-o", output)
	cmd.Args = append(cmd.Args, "--engine", "search")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	input := must(cmd.StdinPipe())
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "one puzzle is recorded", func() bool { return size(output) > 0 })
	if err := os.Rename(write(t, "edited", must(os.ReadFile(output))), output); err != nil {
		t.Fatal(err)
	}
	must(input.Write(must(os.ReadFile(sample("magnets.txt")))))
	input.Close()
	code := exitCode(cmd)
	said := stderr.String()
	if code != exitUsage || !strings.Contains(said, "was replaced") || strings.Contains(said, "solved") {
		t.Errorf("exit %d: %s", code, said)
	}
}

// suspend stops processes, and returns once they have all stood still for a while.
func suspend(t *testing.T, pids ...int) {
	t.Helper()
	signalAll(syscall.SIGSTOP, pids...)
	for _, pid := range pids {
		eventually(t, "a process has stopped", func() bool { return gone(pid) || strings.HasPrefix(ps(pid, "stat"), "T") })
	}
	time.Sleep(300 * time.Millisecond) // the pause itself, which is too short to be known without the signal
}

func TestASuspendedEngineIsRunAgain(t *testing.T) {
	for name, c := range map[string]struct{ parent, goesOn bool }{
		"with its parent": {true, true}, "alone": {false, true}, "for ever": {false, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const limit = time.Second
			output := filepath.Join(t.TempDir(), "results.jsonl")
			args := []string{"batch", "--jobs", "1", "--time-limit", limit.String(), "-o", output, sample("magnets.txt")}
			cmd, stderr := launch(t, append(args, endless(t)...)...)
			eventually(t, "the worker goes on to the endless puzzle", func() bool { return size(output) > 0 })
			stopped := workersOf(cmd)
			if c.parent {
				stopped = append(stopped, cmd.Process.Pid)
			}
			suspend(t, stopped...)
			tooLate := bytes.Contains(must(os.ReadFile(output)), []byte("endless.txt"))
			resumed := time.Now()
			if c.goesOn || tooLate {
				signalAll(syscall.SIGCONT, stopped...)
			}
			code := exitCode(cmd)
			if tooLate {
				t.Skip("the run was over before it could be suspended")
			}
			// A busy machine can only make the new attempt longer.
			hadAllItsTime := time.Since(resumed) >= limit
			timedOut := bytes.Contains(must(os.ReadFile(output)), []byte(`"`+record.TimedOut(limit)+`"`))
			if code != exitUndecided || statuses(t, output, 2)[record.Unknown] != 1 || !timedOut || !hadAllItsTime {
				t.Errorf("exit %d, %v after the pause: %s%s", code, time.Since(resumed), stderr, must(os.ReadFile(output)))
			}
		})
	}
}

// hangingProgram starts a compare of a program whose first run on the sample waits for a child that
// sleeps. It returns the result file, and the process IDs of the program and its child.
func hangingProgram(t *testing.T) (cmd *exec.Cmd, output string, pids []int) {
	t.Helper()
	dir := t.TempDir()
	script := write(t, "program.sh", []byte(`
		[ $(wc -c) -gt 40 ] && [ ! -e "$1" ] && { sleep 600 & echo $$ $! > "$1"; wait; exit; }
		echo infeasible`))
	noted := filepath.Join(dir, "pids")
	yaml := fmt.Appendf(nil, "solvers: [{name: mine, command: [sh, %q, %q]}]", script, noted)
	settings := write(t, "solvers.yaml", yaml)
	cmd, _ = launch(t, "compare", sample("pips.txt"), "-o", dir,
		"--config", settings, "--solver", "mine", "--repeats", "1", "--time-limit", "10m")
	eventually(t, "the program runs", func() bool { return size(noted) > 0 })
	for _, word := range strings.Fields(string(must(os.ReadFile(noted)))) {
		pids = append(pids, must(strconv.Atoi(word)))
	}
	return cmd, filepath.Join(dir, "results.jsonl"), pids
}

func TestASuspendedProgramIsRunAgain(t *testing.T) {
	t.Parallel()
	cmd, output, pids := hangingProgram(t)
	stopped := append(append(workersOf(cmd), cmd.Process.Pid), pids...)
	suspend(t, stopped...)
	signalAll(syscall.SIGCONT, stopped...)
	signalAll(syscall.SIGKILL, pids[1]) // which ends the first attempt, without an answer
	exitCode(cmd)
	if r := onlyRecord(t, output); r.Status != record.Infeasible {
		t.Errorf("%s", record.Line(r))
	}
}

func TestAProgramEndsWithAKilledCompare(t *testing.T) {
	for _, victims := range []string{"parent", "worker", "worker and parent"} {
		cmd, _, pids := hangingProgram(t)
		if strings.Contains(victims, "worker") {
			signalAll(syscall.SIGKILL, workersOf(cmd)...)
		}
		if strings.Contains(victims, "parent") {
			signalAll(syscall.SIGKILL, cmd.Process.Pid)
		}
		exitCode(cmd)
		eventually(t, "the program ends with its "+victims, func() bool { return gone(pids[0]) && gone(pids[1]) })
	}
}

// slowToProve is a board whose one region asks for a pip more than the dominoes have. The search sees
// that at once, and the model for a proof is large.
func slowToProve(t *testing.T) string {
	t.Helper()
	const side = 40
	var dominoes strings.Builder
	target := 1
	for i := range side * side / 2 {
		a, b := i%10, i/10%10
		fmt.Fprintf(&dominoes, "%d%d ", a, b)
		target += a + b
	}
	board := strings.Repeat(strings.Repeat("A", side)+"\n", side)
	return write(t, "slow.txt", fmt.Appendf(nil, "%s\nA %d\n\n%s\n", board, target, &dominoes))
}

// provingWorker waits until a worker holds more memory than the search takes for slowToProve.
func provingWorker(t *testing.T, cmd *exec.Cmd) (pid int) {
	t.Helper()
	eventually(t, "a worker builds its proof", func() bool {
		if gone(cmd.Process.Pid) {
			t.Fatal("the proof was over too soon")
		}
		for _, pid = range workersOf(cmd) {
			kilobytes, _ := strconv.Atoi(ps(pid, "rss")) // 0 if it has ended
			if kilobytes > 80<<10 {
				return true
			}
		}
		return false
	})
	return pid
}

func TestAVerdictOutlivesItsProof(t *testing.T) {
	for _, fate := range []string{"memory", "killed", "interrupted"} {
		dir := t.TempDir()
		output := filepath.Join(dir, "results.jsonl")
		args := []string{"batch", slowToProve(t), "-o", output, "--engine=search", "--certify", dir, "--time-limit=1m"}
		if fate == "memory" {
			args = append(args, "--set", "memory_limit=80MB")
		}
		cmd, stderr := launch(t, args...)
		switch fate {
		case "killed":
			signalAll(syscall.SIGKILL, provingWorker(t, cmd))
		case "interrupted":
			provingWorker(t, cmd)
			signalAll(syscall.SIGINT, cmd.Process.Pid)
		}
		exitCode(cmd)
		r := onlyRecord(t, output)
		explained := r.Certificate != nil && strings.Contains(r.Certificate.Reason, fate)
		if r.Status != record.Infeasible || explained == (fate == "interrupted") {
			t.Errorf("%s: %s%s", fate, stderr, record.Line(r))
		}
	}
}

// The container is a private mount namespace, with files of our own in place of those that describe a cgroup.
func TestAContainerWithOneCPUHasOneCore(t *testing.T) {
	if exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "none", "/proc").Run() != nil {
		t.Skip("there are no user namespaces here")
	}
	const script = `mount -t tmpfs none /proc && mkdir /proc/self && cd /proc &&
		ln -s "$(command -v pipscp)" self/exe &&
		echo 0::/ > self/cgroup &&
		echo '1 0 0:1 / /sys/fs/cgroup rw - cgroup2 cgroup2 rw' > self/mountinfo &&
		mount -t tmpfs none /sys/fs/cgroup && echo 100000 100000 > /sys/fs/cgroup/cpu.max &&
		env -u GOMAXPROCS pipscp batch "$0" -o - --engine search --jobs 2`
	out, err := exec.Command("unshare", "-rm", "sh", "-c", script, sample("pips.txt")).CombinedOutput()
	if err != nil || !strings.Contains(string(out), "--jobs is lowered to 1") {
		t.Errorf("%v: %s", err, out)
	}
}
