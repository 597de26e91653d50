package cli

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"pipscp/internal/puzzletest"
	"pipscp/internal/store/record"
)

// manyPuzzles writes n copies of the sample into one file, and returns its path.
func manyPuzzles(tb testing.TB, n int) string {
	tb.Helper()
	puzzletest.ORTools(tb)
	return write(tb, "puzzles.txt", bytes.Repeat(must(os.ReadFile(sample("pips.txt"))), n))
}

func write(tb testing.TB, name string, text []byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, text, 0o666); err != nil {
		tb.Fatal(err)
	}
	return path
}

// endless is a puzzle, and flags with which it is never decided.
func endless(t *testing.T) []string {
	t.Helper()
	text := strings.Repeat("AAAAAA\n", 4) + "\nA 56\n\n01 02 03 04 05 06 11 12 13 14 15 16"
	args := []string{write(t, "endless.txt", []byte(text)), "--engine", "search"}
	for _, technique := range []string{"propagation", "supply", "totals", "learning", "lp"} {
		args = append(args, "--set", "search."+technique+"=false")
	}
	return args
}

func launch(t *testing.T, args ...string) (*exec.Cmd, *bytes.Buffer) {
	t.Helper()
	cmd, stderr := exec.CommandContext(t.Context(), "pipscp", args...), &bytes.Buffer{}
	cmd.Stderr = stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return cmd, stderr
}

func exitCode(cmd *exec.Cmd) int {
	_ = cmd.Wait()
	return cmd.ProcessState.ExitCode()
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			t.Fatal("waited in vain until " + what)
		}
	}
}

func size(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

func workersOf(cmd *exec.Cmd) (pids []int) {
	out, _ := exec.Command("pgrep", "-P", strconv.Itoa(cmd.Process.Pid)).Output() // it fails if there are none
	for _, word := range strings.Fields(string(out)) {
		pids = append(pids, must(strconv.Atoi(word)))
	}
	return pids
}

func ps(pid int, column string) string {
	// It fails if there is no such process.
	out, _ := exec.Command("ps", "-o", column+"=", "-p", strconv.Itoa(pid)).Output()
	return strings.TrimSpace(string(out))
}

func gone(pid int) bool { state := ps(pid, "stat"); return state == "" || state[0] == 'Z' }

// busyWorker waits until a worker is well into its puzzle.
func busyWorker(t *testing.T, cmd *exec.Cmd) (pid int) {
	t.Helper()
	eventually(t, "a worker is busy", func() bool {
		pids := workersOf(cmd)
		if len(pids) > 0 {
			pid = pids[0]
		}
		return pid != 0 && strings.ContainsAny(strings.Split(ps(pid, "time"), ".")[0], "123456789")
	})
	return pid
}

// statuses checks that each of n puzzles is recorded once, and counts their statuses.
func statuses(t *testing.T, path string, n int) map[string]int {
	t.Helper()
	counts, names := map[string]int{}, map[string]bool{}
	torn, err := record.ReadFile(path, func(r *record.Record) {
		counts[r.Status]++
		if names[r.Name] {
			t.Errorf("%s is recorded twice", r.Name)
		}
		names[r.Name] = true
	})
	if err != nil || torn || len(names) != n {
		t.Fatalf("%d of %d are recorded; torn: %v; %v", len(names), n, torn, err)
	}
	return counts
}

func TestKillingTheBatchLosesNothing(t *testing.T) {
	puzzletest.Long(t)
	for _, name := range []string{"results.jsonl", "results.csv"} {
		const n = 8000
		input, output, rng := manyPuzzles(t, n), filepath.Join(t.TempDir(), name), rand.New(rand.NewPCG(1, 0))
		args := []string{"batch", input, "-o", output, "--engine", "search"}
		for range 6 {
			cmd, _ := launch(t, args...)
			target := size(output) + 1 + rng.Int64N(100_000)
			eventually(t, "more is recorded", func() bool { return size(output) >= target })
			_ = cmd.Process.Kill()
			exitCode(cmd)
			if err := os.Truncate(output, max(0, size(output)-rng.Int64N(300))); err != nil { // as a power cut would
				t.Fatal(err)
			}
		}
		if cmd, stderr := launch(t, args...); exitCode(cmd) != 0 || statuses(t, output, n)["solved"] != n {
			t.Errorf("%s: %s", name, stderr)
		}
	}
}

func TestADeadWorkerCostsOneRecord(t *testing.T) {
	const n, kills = 800, 4
	output, rng := filepath.Join(t.TempDir(), "results.jsonl"), rand.New(rand.NewPCG(2, 0))
	args := []string{"batch", manyPuzzles(t, n), "-o", output}
	cmd, stderr := launch(t, args...)
	for range kills {
		target := size(output) + 1 + rng.Int64N(10_000)
		eventually(t, "more is recorded", func() bool { return size(output) >= target })
		for _, pid := range workersOf(cmd) {
			_ = syscall.Kill(pid, syscall.SIGKILL)
			break
		}
	}
	code := exitCode(cmd)
	// A worker that is killed between two puzzles costs none.
	counts := statuses(t, output, n)
	if code != exitFailed || counts["error"] > kills || counts["solved"]+counts["error"] != n {
		t.Errorf("exit %d, %v\n%s", code, counts, stderr)
	}
	cmd, stderr = launch(t, append(args, "--retry")...)
	if exitCode(cmd) != 0 || !strings.Contains(stderr.String(), fmt.Sprint(n, " solved")) {
		t.Errorf("the retry: %s", stderr)
	}
}

func TestSignalsLeaveNoWorkerAndNoRecord(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			output := filepath.Join(t.TempDir(), "results.jsonl")
			args := append(endless(t), "--time-limit", "0", "-o", output)
			cmd, stderr := launch(t, append([]string{"batch"}, args...)...)
			pid := busyWorker(t, cmd)
			second, refusal := launch(t, "batch", sample("pips.txt"), "-o", output)
			if exitCode(second) != exitUsage || !strings.Contains(refusal.String(), "another pipscp") {
				t.Errorf("a second writer: %s", refusal)
			}
			_ = cmd.Process.Signal(signal)
			code := exitCode(cmd)
			orderly := code == 128+int(signal) && strings.Contains(stderr.String(), "the same command again")
			if signal != syscall.SIGKILL && !orderly {
				t.Errorf("exit %d: %s", code, stderr)
			}
			eventually(t, "the worker is gone", func() bool { return gone(pid) })
			statuses(t, output, 0)
		})
	}
}

func TestAWorkerThatEatsMemoryIsEnded(t *testing.T) {
	output := filepath.Join(t.TempDir(), "results.jsonl")
	args := []string{"batch", "--set", "memory_limit=1MB", "--time-limit", "1m", "-o", output}
	cmd, stderr := launch(t, append(args, endless(t)...)...)
	code := exitCode(cmd)
	if code != exitFailed || !bytes.Contains(must(os.ReadFile(output)), []byte("passed the memory_limit of 1 MB")) {
		t.Errorf("exit %d: %s", code, stderr)
	}
}
