package worker

import (
	"os"
	"os/exec"
	"testing"
	"time"

	"pipscp/internal/store/record"
)

// hungWorker stands for a worker whose engine does not return: it never replies, and ends with its pipe.
func hungWorker(t *testing.T) *process {
	t.Helper()
	in, requests, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	p := &process{cmd: exec.Command("cat"), requests: requests, clock: time.NewTicker(tick)}
	p.cmd.Stdin = in
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAnOverrunCostsOnlyWhatWasUnderWay(t *testing.T) {
	for _, job := range []Job{{Solver: &Solver{}}, {Solver: &Solver{}, Proof: Proof{Dir: "proofs"}}} {
		worker := hungWorker(t)
		_, cause := worker.await(t.Context(), tick)
		r := lastReply(worker, job, cause, time.Hour)
		rec, _ := record.Parse(r.Line)
		if rec.Limit != record.ByTime || r.Suspended || (rec.Certificate != nil) != job.IsProof() || r.Seconds > 1 {
			t.Errorf("%s, suspended: %v", r.Line, r.Suspended)
		}
	}
}
