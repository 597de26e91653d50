package worker

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"
	"time"

	"pipscp/internal/record"
)

// ErrNoWorker means that a worker process could not be started.
var ErrNoWorker = errors.New("cannot start a worker")

// A Pool is a fixed number of workers. Each is started when it is first needed, and again if it dies.
type Pool struct {
	slots []*process
}

// NewPool returns a pool that runs that many jobs at a time.
func NewPool(size int) *Pool { return &Pool{make([]*process, size)} }

// Share returns the part of p that leaves each job that many times as many cores.
func (p *Pool) Share(times int) *Pool { return &Pool{p.slots[:max(1, len(p.slots)/times)]} }

// Close ends the workers.
func (p *Pool) Close() {
	var all sync.WaitGroup
	for i, worker := range p.slots {
		if p.slots[i] = nil; worker != nil {
			all.Go(func() { worker.end() })
		}
	}
	all.Wait()
}

// Run gives the result of each job to done, one at a time, as they finish. It stops early at
// the first error, or when ctx ends; jobs that were under way then have no result. The jobs are
// read in a goroutine of their own, which Run does not wait for if it is stuck in reading.
func (p *Pool) Run(ctx context.Context, jobs iter.Seq[Job], done func(Job, Result) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	q := newQueue()
	context.AfterFunc(ctx, q.stop)
	go func() {
		jobs(q.add)
		q.finish()
	}()
	var one sync.Mutex
	report := func(job Job, result Result) error {
		one.Lock()
		defer one.Unlock()
		return done(job, result)
	}
	var all sync.WaitGroup
	for slot := range p.slots {
		all.Go(func() {
			if err := p.work(ctx, slot, q, report); err != nil {
				cancel(err)
			}
		})
	}
	all.Wait()
	if ctx.Err() != nil {
		p.Close() // some may be in the middle of a job
	}
	return context.Cause(ctx)
}

func (p *Pool) work(ctx context.Context, slot int, q *queue, report func(Job, Result) error) error {
	for n := 1; ; {
		jobs := q.take(n)
		if len(jobs) == 0 {
			return nil
		}
		if err := p.revive(ctx, slot); err != nil {
			return err
		}
		began := time.Now()
		finished, err := p.exchange(ctx, slot, jobs, report)
		if err != nil {
			return err
		}
		q.settle(len(jobs), jobs[finished:])
		n = max(1, min(2*n, maxRequest, int(requestTime*time.Duration(finished)/max(time.Since(began), 1))))
	}
}

func (p *Pool) revive(ctx context.Context, slot int) (err error) {
	if worker := p.slots[slot]; worker != nil {
		select {
		case <-worker.replies: // it died while idle, which is no puzzle's fault
			worker.end()
		default:
			return nil
		}
	}
	for range 3 {
		if p.slots[slot], err = start(ctx); err == nil || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return fmt.Errorf("%w: %w", ErrNoWorker, err)
}

// exchange has a worker do some of the jobs, and returns how many.
func (p *Pool) exchange(ctx context.Context, slot int, jobs []Job, report func(Job, Result) error) (int, error) {
	worker := p.slots[slot]
	worker.send(jobs)
	for i, job := range jobs {
		began := time.Now()
		r, err := worker.await(ctx, job.hardDeadline())
		if err != nil && ctx.Err() != nil {
			return i, ctx.Err()
		}
		if err != nil {
			lost := job.Record()
			lost.Seconds, p.slots[slot] = time.Since(began).Seconds(), nil
			if lost.Fail(fmt.Errorf("%w: %s", err, worker.end())); errors.Is(err, errOverran) {
				lost.Status, lost.Reason = record.Unknown, err.Error()
			}
			r = reply{ResultOf(lost), true}
		}
		if err := report(job, r.Result); err != nil || r.GivesBack {
			return i + 1, err
		}
	}
	return len(jobs), nil
}

// hardDeadline leaves room for loading OR-Tools, and for CP-SAT to stop on a large model.
func (j Job) hardDeadline() time.Duration {
	limit := j.Limit()
	if limit == 0 || limit > 10*365*24*time.Hour {
		return 0
	}
	if j.Solver.Certify != "" {
		limit *= 3 // to solve, to prove and to check
	}
	return limit + limit/10 + 3*time.Second
}
