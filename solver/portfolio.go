package solver

import (
	"context"
	"errors"
	"sync"
	"time"

	"pipscp/model"
)

// headStart is about what it costs to load OR-Tools. The search decides most puzzles well within it.
const headStart = 25 * time.Millisecond

// race runs the search, and after its head start CP-SAT beside it. The first to finish the job stops the other.
func (r run) race(bySearch, byCPSAT method) (Result, error) {
	var stop context.CancelFunc
	r.ctx, stop = context.WithCancel(r.ctx)
	defer stop()

	var rival Result
	var rivalErr error
	var solving sync.Mutex // held while CP-SAT works, but not while it loads, which cannot be stopped
	timer := time.AfterFunc(headStart, func() {
		library, err := r.Library()
		solving.Lock()
		defer solving.Unlock()
		if r.ctx.Err() != nil {
			return
		}
		if rivalErr = err; err == nil {
			withLibrary := r
			withLibrary.library = library
			rivalErr = withLibrary.tryParameters()
			if rivalErr == nil {
				rival, rivalErr = byCPSAT(withLibrary)
			}
		}
		if errors.Is(rivalErr, model.ErrTooLarge) {
			rivalErr = nil // the search goes on alone
		}
		if rival.settled || rivalErr != nil {
			stop()
		}
	})
	result, err := bySearch(r)
	timer.Stop()
	stop()
	solving.Lock()
	defer solving.Unlock()

	if err = errors.Join(err, rivalErr); result.settled || !rival.settled {
		result.ORTools = rival.ORTools
		return result, err
	}
	return rival, err
}
