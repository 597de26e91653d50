package worker

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"
	"time"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
)

// ErrNoWorker means that a worker process could not be started.
var ErrNoWorker = errors.New("cannot start a worker")

// A Pool is a fixed number of workers. Each is started when it is first needed, and again if it dies.
type Pool struct {
	slots []*process
}

// NewPool returns a pool that runs that many jobs at a time.
func NewPool(size int) *Pool { return &Pool{make([]*process, size)} }

// Share returns a pool with fewer of p's workers, for jobs that each use that many cores.
func (p *Pool) Share(times int) *Pool { return &Pool{p.slots[:max(1, len(p.slots)/times)]} }

// Close ends the workers.
func (p *Pool) Close() {
	var all sync.WaitGroup
	for i, worker := range p.slots {
		p.slots[i] = nil
		if worker != nil {
			all.Go(func() { worker.end() })
		}
	}
	all.Wait()
}

// A Done takes the result of a job, and returns any jobs that are to follow at once.
type Done func(Job, Result) (next []Job, _ error)

// Run gives the result of each job to done, one at a time, as they finish. It stops early at
// the first error, or when ctx ends; jobs that were under way then have no result. The jobs are read
// in a goroutine of their own, which Run does not wait for if it is stuck in reading.
func (p *Pool) Run(ctx context.Context, jobs iter.Seq[Job], done Done) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	q := newQueue()
	context.AfterFunc(ctx, q.stop)
	go func() {
		jobs(q.add)
		q.finish()
	}()
	var one sync.Mutex
	report := func(job Job, result Result) ([]Job, error) {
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

func (p *Pool) work(ctx context.Context, slot int, q *queue, report Done) error {
	for n := 1; ; {
		jobs := q.take(n)
		if len(jobs) == 0 {
			return nil
		}
		if err := p.revive(ctx, slot); err != nil {
			q.settle(len(jobs), jobs)
			return err
		}
		began := time.Now()
		finished, again, err := p.exchange(ctx, slot, jobs, report)
		q.settle(len(jobs), append(again, jobs[finished:]...))
		if err != nil {
			return err
		}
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
		p.slots[slot], err = start(ctx)
		if err == nil || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return fmt.Errorf("%w: %w", ErrNoWorker, err)
}

// exchange has a worker do some of the jobs. It returns how many, and the jobs that are to follow.
func (p *Pool) exchange(
	ctx context.Context, slot int, jobs []Job, report Done,
) (finished int, again []Job, _ error) {
	worker := p.slots[slot]
	worker.send(jobs)
	for i, job := range jobs {
		began := time.Now()
		r, err := worker.await(ctx, job.hardDeadline())
		if err != nil && ctx.Err() != nil {
			return i, again, ctx.Err()
		}
		if err != nil {
			p.slots[slot] = nil
			r = lastReply(worker, job, err, time.Since(began))
		}
		next, err := job.followUp(r, report)
		again = append(again, next...)
		if err != nil || r.GivesBack {
			return i + 1, again, err
		}
	}
	return len(jobs), again, nil
}

// followUp reports a result, unless a suspension spoilt it and the job has another attempt.
func (j Job) followUp(r reply, report Done) (next []Job, _ error) {
	if r.Suspended && j.suspended+1 < maxAttempts {
		j.suspended++
		return []Job{j}, nil
	}
	j.suspended = 0
	return report(j, r.Result)
}

// lastReply ends a worker that has died or overrun, and answers in its place.
func lastReply(worker *process, job Job, cause error, elapsed time.Duration) reply {
	seconds := min(elapsed, worker.waited+2*tick).Seconds() // without any time for which we were stopped
	reason := fmt.Sprintf("%v: %s", cause, worker.end())
	overran := errors.Is(cause, errOverran)
	r := job.Record()
	r.Status, r.Reason, r.Seconds = record.Error, reason, seconds
	if overran {
		r.Status, r.Reason, r.Limit = record.Unknown, cause.Error(), record.ByTime
	}
	if job.IsProof() {
		r.Certificate = &record.Certificate{Reason: r.Reason, Seconds: seconds, TimeLimit: job.Limit().Seconds()}
	}
	return reply{Result: ResultOf(r), GivesBack: true, Suspended: overran && worker.stoodStill()}
}

// hardDeadline returns the time after which a worker is killed, or 0 for never. It leaves room for loading OR-Tools,
// and for CP-SAT to stop on a large model.
func (j Job) hardDeadline() time.Duration {
	limit := j.Limit()
	if limit == 0 || limit > 10*365*24*time.Hour {
		return 0
	}
	switch {
	case j.Proof.Stored:
		limit *= 3 // to check the stored proof, to prove and to check
	case j.IsProof() || j.Solver.Program.GetsModel():
		limit *= 2 // to prove and to check, or to write the model and to solve it
	}
	if j.Solver.Program.Protocol == config.Lines {
		limit += j.StartUpLimit()
	}
	return j.Solver.StartUp + limit + limit/10 + 3*time.Second
}
