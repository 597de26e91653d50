package cli

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"pipscp/internal/puzzletest"
)

const slurmConf = `ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=%[2]d
SlurmdPort=%[3]d
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=%[4]s
SlurmdUser=%[4]s
AuthInfo=socket=%[1]s/munge.socket
StateSaveLocation=%[1]s/state
SlurmdSpoolDir=%[1]s/spool
SlurmctldPidFile=%[1]s/slurmctld.pid
SlurmdPidFile=%[1]s/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=test Nodes=localhost Default=YES State=UP
`

func freePort() int {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

func call(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return strings.TrimSpace(string(out))
}

// startSlurm starts a private cluster of one node, on loopback, for the length of the test.
func startSlurm(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	daemon := func(program string, args ...string) {
		cmd, log := exec.Command(program, args...), &strings.Builder{}
		cmd.Stdout, cmd.Stderr = log, log
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			_ = cmd.Process.Signal(syscall.SIGTERM)
			_ = cmd.Wait()
			if t.Failed() {
				t.Log(log)
			}
		})
	}
	conf := fmt.Appendf(nil, slurmConf, dir, freePort(), freePort(), must(user.Current()).Username)
	t.Setenv("SLURM_CONF", write(t, "slurm.conf", conf))
	call(t, "mungekey", "--keyfile", dir+"/munge.key")
	daemon("munged", "--foreground", "--force", "--key-file", dir+"/munge.key", "--socket", dir+"/munge.socket",
		"--pid-file", dir+"/munge.pid", "--seed-file", dir+"/munge.seed")
	eventually(t, "munged listens", func() bool { _, err := os.Stat(dir + "/munge.socket"); return err == nil })
	daemon("slurmctld", "-D")
	daemon("slurmd", "-D", "-N", "localhost")
	eventually(t, "the node is up", func() bool {
		out, _ := exec.Command("sinfo", "-ho", "%T").Output() // it fails until then
		return strings.TrimSpace(string(out)) == "idle"
	})
}

func TestTheSlurmScriptSurvivesARequeue(t *testing.T) {
	puzzletest.NeedTool(t, "slurmctld")
	startSlurm(t)
	const n = 6000
	dir := filepath.Join(t.TempDir(), "my results")
	script := filepath.Join(puzzletest.Root(), "scripts", "slurm-batch.sh")
	words := strings.Fields(call(t, script, "3", dir, manyPuzzles(t, n)))
	task := words[len(words)-1] + "_1"

	eventually(t, "shard 1 has begun", func() bool { return size(dir+"/shard-1.jsonl") > 0 })
	call(t, "scontrol", "requeue", task)
	eventually(t, "it is pending", func() bool { return call(t, "squeue", "-hj", task, "-o", "%T") == "PENDING" })
	call(t, "scontrol", "update", "JobId="+task, "StartTime=now") // or it waits two minutes
	eventually(t, "all jobs are done", func() bool { return call(t, "squeue", "-h") == "" })

	log := string(must(os.ReadFile(dir + "/shard-1.log")))
	if !strings.Contains(log, "stopped by a signal") || !strings.Contains(log, "were done before") {
		t.Errorf("shard 1 was not stopped and resumed:\n%s", log)
	}
	log = string(must(os.ReadFile(dir + "/merge.log")))
	if !strings.Contains(log, fmt.Sprint(n, " of these were done before")) {
		t.Errorf("the shards left work to the merge:\n%s", log)
	}
	if counts := statuses(t, dir+"/results.jsonl", n); counts["solved"] != n {
		t.Error(counts)
	}
}

func TestASecondSlurmRunSolvesNothingAgain(t *testing.T) {
	puzzletest.NeedTool(t, "slurmctld")
	startSlurm(t)
	t.Chdir(t.TempDir())
	const n = 30
	call(t, "pipscp", "generate", "pips", "-o", "./-p", "--count", fmt.Sprint(n), "--dominoes", "4")
	run := func() []byte {
		script := filepath.Join(puzzletest.Root(), "scripts", "slurm-batch.sh")
		call(t, script, "2", "-x", "--engine", "search", "--", "-p")
		eventually(t, "all jobs are done", func() bool { return call(t, "squeue", "-h") == "" })
		statuses(t, "-x/results.jsonl", n)
		return must(os.ReadFile("-x/results.jsonl"))
	}

	call(t, "mkdir", "-p", "./-x/shard-2.log") // Slurm cannot start a job without its log
	first := run()
	if size("-x/shard-2.jsonl") > 0 {
		t.Fatal("shard 2 was not lost")
	}
	call(t, "rmdir", "./-x/shard-2.log")
	if !bytes.Equal(run(), first) || size("-x/shard-2.jsonl") == 0 {
		t.Errorf("the results have changed, or shard 2 did not run:\n%s", must(os.ReadFile("-x/merge.log")))
	}
}
