package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"sync/atomic"
	"syscall"
	"time"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/task/certify"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

type server struct {
	solvers     map[int64]*Solver
	memoryLimit atomic.Int64
	pauses      *pauseWatch
}

// Serve is the life of a worker. It ends when the parent closes its pipe, or dies.
func Serve() error {
	syscall.CloseOnExec(requestFD)
	syscall.CloseOnExec(replyFD)
	// Slurm signals every process of a job. The parent decides what follows, or the death of a
	// worker would be recorded as its puzzle's fault.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGTERM)
	debug.SetGCPercent(400) // a solve leaves little alive

	out := gob.NewEncoder(os.NewFile(replyFD, "replies"))
	if out.Encode(reply{}) != nil {
		return errors.New("this verb is for pipscp's own use")
	}
	s := &server{solvers: map[int64]*Solver{}, pauses: watchPauses()}
	go s.watchMemory()
	requests := make(chan request)
	go receive(requests)
	for r := range requests {
		if err := s.serve(r, out); err != nil {
			return err
		}
	}
	return nil
}

// receive goes on reading during a solve, to notice at once when the parent is gone.
func receive(requests chan<- request) {
	for in := gob.NewDecoder(os.NewFile(requestFD, "requests")); ; {
		var r request
		if in.Decode(&r) != nil {
			exit(0)
		}
		requests <- r
	}
}

func (s *server) serve(r request, out *gob.Encoder) error {
	for _, message := range r.Solvers {
		settings, err := config.FromJSON(message.Settings)
		if err != nil {
			return err
		}
		s.solvers[message.ID] = NewSolver(message.Spec, settings)
	}
	start := time.Now()
	for _, m := range r.Jobs {
		m.Solver = s.solvers[m.SolverID]
		answer := s.do(m.Job)
		answer.GivesBack = time.Since(start) > 4*requestTime
		if err := out.Encode(answer); err != nil || answer.GivesBack {
			return err
		}
	}
	return nil
}

func (s *server) do(job Job) reply {
	s.memoryLimit.Store(job.options().MemoryLimit)
	work := solve
	if job.Proof.Stored && certify.Stands(job.Puzzle, job.Proof.Dir, job.Limit()) {
		return reply{Result: Result{Stands: true}}
	} else if job.IsProof() {
		work = prove
	}
	s.pauses.begin()
	r := work(job)
	suspended := s.pauses.spoilt()
	if suspended {
		markSuspended(&r)
	}
	return reply{Result: ResultOf(r), Suspended: suspended}
}

func solve(job Job) record.Record {
	r := job.Record()
	if job.Solver.Program.Command != nil {
		protocols[job.Solver.Program.Protocol](&r, job)
	} else {
		runEngine(&r, job)
	}
	// A certificate can be checked only against its puzzle, which a stream does not give again.
	if job.Solver.KeepPuzzle || r.Status == record.Infeasible && record.IsStream(job.Name) {
		r.Puzzle = format.AnyText(job.Puzzle, format.Usual(job.Puzzle.Kind()))
	}
	return r
}

func runEngine(r *record.Record, job Job) {
	options := job.options()
	// The costs of a first call stay out of the record. Any error in it will come again.
	if options.Engine.UsesCPSAT() {
		_, _ = options.Library()
	}
	if job.Solver.WarmUp {
		job.Solver.WarmUp = false
		brief := options
		brief.TimeLimit = 50 * time.Millisecond
		_, _ = solver.Solve(context.Background(), job.Puzzle, brief)
	}
	before := cpuTime()
	r.SetResult(solver.Solve(context.Background(), job.Puzzle, options))
	r.CPUSeconds = (cpuTime() - before).Seconds()
}

func prove(job Job) record.Record {
	r, options := job.Record(), job.options()
	limits := certify.Limits{Time: options.TimeLimit, Memory: options.MemoryLimit}
	certify.Note(&r, job.Puzzle, job.Proof.Dir, limits)
	if options.MemoryLimit > 0 && residentBytes() > options.MemoryLimit/2 {
		debug.FreeOSMemory() // or the next puzzle would be blamed for what the proof took
	}
	return r
}

func (s *server) watchMemory() {
	for range time.Tick(memoryBeat) {
		if limit := s.memoryLimit.Load(); limit > 0 && residentBytes() > limit {
			fmt.Fprintf(os.Stderr, "it passed the memory_limit of %d MB\n", limit>>20)
			exit(1)
		}
	}
}
