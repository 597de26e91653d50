package tune

import (
	"context"
	"sync/atomic"
	"time"

	"pipscp/internal/store/record"
)

// A clock says how much of the budget is spent.
type clock interface {
	// now is the reading that the tuner goes by. It moves only with what is in the journal.
	now() time.Duration
	// running is the reading at this instant.
	running() time.Duration
	// set makes now a reading from the journal, and lets the clock run on from there.
	set(spent time.Duration)
	// within returns a context that ends at the reading until, if the clock runs by itself.
	within(ctx context.Context, until time.Duration) (context.Context, context.CancelFunc)
	// spend accounts for some work, and reports whether the work was done before the reading until.
	spend(work, until time.Duration) bool
}

type wallClock struct {
	start   time.Time
	ahead   atomic.Int64 // how much of the budget was spent before this process started
	reading time.Duration
}

func (c *wallClock) now() time.Duration { return c.reading }

func (c *wallClock) running() time.Duration {
	return time.Since(c.start) + time.Duration(c.ahead.Load())
}

func (c *wallClock) set(spent time.Duration) {
	c.reading = spent
	c.ahead.Store(int64(spent - time.Since(c.start)))
}

func (c *wallClock) within(ctx context.Context, until time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, until-c.running())
}

func (*wallClock) spend(_, _ time.Duration) bool { return true }

// A workClock moves only by the work that is done, whatever the speed or the load of the machine.
type workClock struct{ spent atomic.Int64 }

func (c *workClock) now() time.Duration { return time.Duration(c.spent.Load()) }

func (c *workClock) running() time.Duration { return c.now() }

// set has nothing to do, since the work of a run is spent again when it is replayed.
func (*workClock) set(time.Duration) {}

func (*workClock) within(ctx context.Context, _ time.Duration) (context.Context, context.CancelFunc) {
	return context.WithCancel(ctx)
}

// spend stops at until, as if the work had been broken off there.
func (c *workClock) spend(work, until time.Duration) bool {
	end := c.now() + work
	c.spent.Store(int64(max(c.now(), min(end, until))))
	return end <= until
}

// The engines do not count what it takes to set a puzzle up. Without these prices, which are for each
// domino or slot, a budget would last for ever on easy puzzles.
const (
	searchSetUp = 20 * time.Microsecond
	cpsatSetUp  = 300 * time.Microsecond
)

// tightPrice is about the work of generating one tight puzzle.
const tightPrice = 200 * time.Millisecond

// priceOf returns the work with which a run counts against the budget.
func priceOf(r *record.Record, usesCPSAT bool) time.Duration {
	setUp := searchSetUp
	if usesCPSAT {
		setUp = cpsatSetUp
	}
	return time.Duration(r.WorkDone()*float64(time.Second)) + setUp*time.Duration(r.Size+1)
}
