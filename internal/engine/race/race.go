// Package race runs several ways to do one job side by side, until one of them has done it.
package race

import (
	"context"
	"sync"
	"time"
)

// An Entrant is one way to do the job.
type Entrant struct {
	// Delay is the head start that it gives the first entrant.
	Delay time.Duration
	// Load, if there is one, comes before Run. It cannot be stopped, so the race does not wait for it.
	Load func()
	// Run works until ctx ends, and reports whether the others should stop.
	Run func(ctx context.Context) (over bool)
}

// Run returns when one entrant says that the race is over, or all have given up. By then no Run is
// under way, and none will start. The first entrant starts at once, in the caller's goroutine, so
// that a short race costs next to nothing.
func Run(ctx context.Context, first Entrant, others ...Entrant) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var running sync.RWMutex // read-locked by each of the others while it runs
	gaveUp := make(chan struct{}, len(others))
	for _, e := range others {
		timer := time.AfterFunc(e.Delay, func() {
			if e.Load != nil {
				e.Load()
			}
			running.RLock()
			defer running.RUnlock()
			if ctx.Err() == nil && e.Run(ctx) {
				stop()
			}
			gaveUp <- struct{}{}
		})
		defer timer.Stop()
	}
	if first.Run(ctx) {
		stop()
	}
	for range others {
		select {
		case <-gaveUp:
		case <-ctx.Done():
		}
	}
	stop()
	running.Lock()
	defer running.Unlock()
}
