package worker

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"pipscp/internal/store/record"
)

const (
	// maxAttempts bounds the tries of a job, since a job that is longer than a scheduler's time slice is suspended every
	// time.
	maxAttempts = 4

	beat = 10 * time.Millisecond
	// longPause is more than a busy machine keeps a process waiting.
	longPause = time.Second
	// A job may stand still for its time divided by tolerance, so that a short pause does not undo an hour's work.
	tolerance = 100
)

// A pauseWatch tells whether the worker was suspended during a job. Stopping only the parent spoils no job.
//
// It looks at the clock at every beat. A gap between two looks in which the process did not compute is a
// stall. Stalls also come from a busy machine, so they count only if SIGCONT has come or one of them is
// long: a laptop's sleep and a frozen container send no signal.
type pauseWatch struct {
	continued chan os.Signal

	mu               sync.Mutex
	began, last      time.Time     // by the time of day, since the monotonic clock stops during sleep
	cpu              time.Duration // at the last look
	stalled, longest time.Duration // since the job began
}

func watchPauses() *pauseWatch {
	w := &pauseWatch{continued: make(chan os.Signal, 1)}
	signal.Notify(w.continued, syscall.SIGCONT)
	w.begin()
	go func() {
		for range time.Tick(beat) {
			w.look()
		}
	}()
	return w
}

// begin forgets all that happened before the job that starts now.
func (w *pauseWatch) begin() {
	select {
	case <-w.continued:
	default:
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.began = time.Now().Round(0)
	w.last, w.cpu = w.began, cpuTime()
	w.stalled, w.longest = 0, 0
}

// look returns whether the stalls so far are more than the job can bear, and the longest of them.
func (w *pauseWatch) look() (tooMuch bool, longest time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	now, cpu := time.Now().Round(0), cpuTime()
	stall := now.Sub(w.last) - (cpu - w.cpu)
	if stall > 2*beat {
		w.stalled += stall
		w.longest = max(w.longest, stall)
	}
	w.last, w.cpu = now, cpu
	return w.stalled > now.Sub(w.began).Abs()/tolerance, w.longest
}

// spoilt reports whether a suspension has taken a part of the job's time that matters.
func (w *pauseWatch) spoilt() bool {
	tooMuch, longest := w.look()
	if !tooMuch || longest >= longPause {
		return tooMuch
	}
	select {
	case <-w.continued:
		return true
	case <-time.After(2 * beat): // a job can end before the signal is passed on
		return false
	}
}

// markSuspended makes the record of a suspended job fit to keep, in case it is the last attempt.
// An answer stands, but a timeout was not measured.
func markSuspended(r *record.Record) {
	const why = "every attempt was suspended, so none had all of its time"
	switch {
	case r.Certificate != nil && !r.Certificate.Checked:
		r.Certificate.Reason += "; " + why
	case r.Certificate != nil:
		r.Certificate.Suspended = true
	case r.Status == record.Unknown:
		r.Status, r.Reason = record.Error, why
	case r.Decided():
		r.Stats["suspended"] = 1
	}
}
