package worker

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"pipscp/internal/sys/digest"
)

// A process is the parent's end of one worker.
type process struct {
	cmd      *exec.Cmd
	requests *os.File
	encoder  *gob.Encoder
	replies  chan reply // closed when the worker is gone
	stderr   head
	knows    map[*Solver]bool
	clock    *time.Ticker
	waited   time.Duration // how long the last await took; it counts ticks, so it may be two short
}

var (
	errDied    = errors.New("the worker died")
	errOverran = errors.New("the worker overran the time limit and was killed")
)

const (
	tick       = 50 * time.Millisecond
	maxRequest = 128 // jobs
)

func start(ctx context.Context) (*process, error) {
	self, err := digest.Self()
	requestsIn, requests, err1 := os.Pipe()
	replies, repliesOut, err2 := os.Pipe()
	if err := errors.Join(err, err1, err2); err != nil {
		return nil, err
	}
	p := &process{
		requests: requests, encoder: gob.NewEncoder(requests), replies: make(chan reply, maxRequest+1),
		stderr: head{limit: 400}, knows: map[*Solver]bool{},
	}
	p.cmd = &exec.Cmd{
		Path: self, Args: []string{os.Args[0], Verb}, Stderr: &p.stderr, ExtraFiles: []*os.File{requestsIn, repliesOut},
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true}, // Ctrl-C is for the parent alone
	}
	err = p.cmd.Start()
	requestsIn.Close()
	repliesOut.Close()
	go p.listen(replies)
	if err != nil {
		requests.Close()
		return nil, err
	}
	p.clock = time.NewTicker(tick)
	if _, err := p.await(ctx, time.Minute); err != nil {
		return nil, fmt.Errorf("%w: %s", err, p.end())
	}
	return p, nil
}

func (p *process) listen(pipe *os.File) {
	defer close(p.replies)
	defer pipe.Close()
	for in := gob.NewDecoder(bufio.NewReaderSize(pipe, 1<<16)); ; {
		var r reply
		if in.Decode(&r) != nil {
			return
		}
		p.replies <- r
	}
}

// send hands jobs to the worker. If it has died, await will say so.
func (p *process) send(jobs []Job) {
	var r request
	for _, job := range jobs {
		if s := job.Solver; !p.knows[s] {
			p.knows[s], r.Solvers = true, append(r.Solvers, solverMessage{s.id, s.Spec, s.settings.JSON()})
		}
		message := jobMessage{job, job.Solver.id}
		message.Solver = nil
		r.Jobs = append(r.Jobs, message)
	}
	go func() { _ = p.encoder.Encode(r) }() // it blocks for as long as the worker is stopped
}

// await returns the next reply, where a deadline of 0 is none. It counts ticks and not the time of day, so that a batch
// which was suspended does not blame its workers.
func (p *process) await(ctx context.Context, deadline time.Duration) (reply, error) {
	for p.waited = -tick; deadline == 0 || p.waited < deadline; p.waited += tick {
		select {
		case r, alive := <-p.replies:
			if !alive {
				return r, errDied
			}
			return r, nil
		case <-ctx.Done():
			return reply{}, ctx.Err()
		case <-p.clock.C:
		}
	}
	return reply{}, errOverran
}

// end stops the worker, and says how it ended.
func (p *process) end() string {
	p.clock.Stop()
	p.requests.Close()
	killer := time.AfterFunc(time.Second/2, func() { _ = p.cmd.Process.Kill() })
	defer killer.Stop()
	_ = p.cmd.Wait() // the state says it
	if words := p.stderr.String(); words != "" {
		return fmt.Sprintf("%s (%v)", words, p.cmd.ProcessState)
	}
	return p.cmd.ProcessState.String()
}

// stoodStill reports whether end had to kill the worker, which means that it was suspended. A worker that runs at all
// exits when its pipe is closed, whatever its engine is doing.
func (p *process) stoodStill() bool { return !p.cmd.ProcessState.Exited() }

// A head keeps the start of what a process writes, which is where a crash names its cause.
type head struct {
	text  []byte
	limit int
}

func (h *head) Write(data []byte) (int, error) {
	h.text = append(h.text, data[:min(len(data), h.limit-len(h.text))]...)
	return len(data), nil
}

func (h *head) String() string { return strings.Join(strings.Fields(string(h.text)), " ") }
