package worker

import (
	"slices"
	"sync"
)

// A queue holds the jobs that were read and are not done yet.
type queue struct {
	mu          sync.Mutex
	work, room  sync.Cond
	waiting     []Job
	bulk, taken int // the size of the waiting puzzles, and the number of jobs with workers
	last        bool
	stopped     bool
}

// maxBulk bounds the memory of puzzles that were read ahead.
const maxBulk = 40_000

func newQueue() *queue {
	q := &queue{}
	q.work.L, q.room.L = &q.mu, &q.mu
	return q
}

func bulkOf(jobs ...Job) (bulk int) {
	for _, job := range jobs {
		bulk += 10 + job.Puzzle.Size()
	}
	return bulk
}

// add reports whether more jobs are wanted.
func (q *queue) add(job Job) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting, q.bulk = append(q.waiting, job), q.bulk+bulkOf(job)
	q.work.Signal()
	for q.bulk > maxBulk && !q.stopped {
		q.room.Wait()
	}
	return !q.stopped
}

// take returns up to n jobs, and none when all are done.
func (q *queue) take(n int) []Job {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.waiting) == 0 && !q.stopped && (!q.last || q.taken > 0) {
		q.work.Wait()
	}
	if q.stopped {
		return nil
	}
	jobs := slices.Clone(q.waiting[:min(n, len(q.waiting))])
	q.waiting, q.bulk, q.taken = q.waiting[len(jobs):], q.bulk-bulkOf(jobs...), q.taken+len(jobs)
	if q.bulk < maxBulk/2 {
		q.room.Signal()
	}
	return jobs
}

// settle accounts for jobs that were taken, and puts those that are not done back in front.
func (q *queue) settle(taken int, undone []Job) {
	q.change(func() {
		q.waiting, q.bulk, q.taken = slices.Insert(q.waiting, 0, undone...), q.bulk+bulkOf(undone...), q.taken-taken
	})
}

func (q *queue) finish() { q.change(func() { q.last = true }) }

func (q *queue) stop() {
	q.change(func() { q.stopped = true })
	q.room.Signal()
}

func (q *queue) change(do func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	do()
	q.work.Broadcast()
}
