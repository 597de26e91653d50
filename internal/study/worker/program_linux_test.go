package worker

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/solver"
)

// prelude has the parts of a test's program. A helper works for 0.2 s and then finds the answer.
const prelude = `cd "$TMPDIR"
mkfifo answer
echo 'while read -r stat </proc/self/stat; set -- $stat; [ $((${14} + ${15})) -lt 20 ]; do :; done' >work
echo '. ./work; echo unknown >answer; exec "$@"' >helper
hold() { held=$(head -c 8000000 /dev/zero | tr '\0' x); }
linger() { sleep 20; echo unknown; }
`

// runScript returns the record of a program for the shell.
func runScript(script string, options solver.Options, startUp time.Duration) record.Record {
	program := config.Program{Command: []string{"sh", "-c", prelude + script}, Protocol: config.Text}
	job := Job{Puzzle: Trivial("pips"), Solver: &Solver{
		Spec: Spec{Program: program, StartUp: startUp}, kinds: map[string]forKind{"pips": {options: options}},
	}}
	r := job.Record()
	runText(&r, job)
	return r
}

func TestTheCPUTimeOfEachProcessCountsOnce(t *testing.T) {
	for name, script := range map[string]string{
		"waited for":         "sh work; echo unknown",
		"ended unnoticed":    "{ . ./work; echo unknown; } >answer & exec cat answer",
		"killed at the end":  "sh helper sleep 20 & cat answer",
		"orphaned":           "(sh helper &); cat answer; sleep 0.05",
		"in its own session": "(setsid sh helper sleep 20 &); cat answer",
		"killed at a limit":  "sh helper sleep 20 & cat answer; hold; linger",
	} {
		r := runScript(script, solver.Options{MemoryLimit: 7 << 20}, 0)
		if r.CPUSeconds < 0.2 || r.CPUSeconds >= 0.4 || (r.Status == record.Error) != (name == "killed at a limit") {
			t.Errorf("%s: %v s of CPU time for a helper's 0.2 s; %s", name, r.CPUSeconds, r.Reason)
		}
	}
}

func TestCPUTimeThatIsPartlyLostIsLeftOut(t *testing.T) {
	if exec.Command("env", "--ignore-signal=CHLD", "true").Run() != nil {
		t.Skip("this needs the env of coreutils 8.31")
	}
	r := runScript("sh helper & exec env --ignore-signal=CHLD cat answer", solver.Options{}, 0)
	if r.Status != record.Unknown || r.CPUSeconds != 0 {
		t.Errorf("%s", record.Line(r))
	}
}

func TestSharedMemoryCountsOnce(t *testing.T) {
	options := solver.Options{MemoryLimit: 50 << 20}
	r := runScript("hold; for i in $(seq 10); do linger & done; sleep 0.2; echo unknown", options, 0)
	if r.Status != record.Unknown {
		t.Errorf("ten helpers with the same 8 MB: %s", r.Reason)
	}
	r = runScript("for i in $(seq 10); do { hold; linger; } & done; linger", options, 0)
	if !strings.Contains(r.Reason, "memory_limit") {
		t.Errorf("ten helpers with 8 MB each: %s", record.Line(r))
	}
}

func TestStartUpIsNotOnTheTimeLimit(t *testing.T) {
	options := solver.Options{TimeLimit: 10 * time.Millisecond}
	timedOut := record.TimedOut(options.TimeLimit)
	if r := runScript("sleep 0.1; echo unknown", options, time.Minute); r.Reason == timedOut || r.Seconds < 0.1 {
		t.Errorf("within its start-up: %s", record.Line(r))
	}
	if r := runScript("linger", options, 100*time.Millisecond); r.Reason != timedOut || r.Seconds < 0.11 {
		t.Errorf("beyond it: %s", record.Line(r))
	}
}

// container runs a command with a /proc of its own, which tells of a cgroup with a quota of one CPU.
const container = `mount -t tmpfs none /proc && mkdir /proc/self /proc/cpu && cd /proc &&
echo 1:cpu:/ >self/cgroup &&
echo '2 1 0:2 / /proc/cpu rw - cgroup cgroup rw,cpu' >self/mountinfo &&
echo 100000 >cpu/cpu.cfs_quota_us &&
echo 100000 >cpu/cpu.cfs_period_us &&
exec "$@"`

func TestAQuotaHoldsAgainstGOMAXPROCS(t *testing.T) {
	if os.Getenv("IN_CONTAINER") != "" {
		fmt.Printf("cores=%d GOMAXPROCS=%s\n", Cores(), os.Getenv("GOMAXPROCS"))
		return
	}
	inside := []string{"--map-root-user", "--mount", "sh", "-c", container, "sh"}
	if runtime.NumCPU() < 2 || exec.Command("unshare", append(inside, "true")...).Run() != nil {
		t.Skip("this needs two cores and user namespaces")
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("unshare", append(inside, self, "-test.run", t.Name())...)
	cmd.Env = append(os.Environ(), "IN_CONTAINER=1", "GOMAXPROCS=8")
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "cores=1 GOMAXPROCS=8\n") {
		t.Errorf("%v: %s", err, out)
	}
}
