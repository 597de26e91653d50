package solver

import (
	"context"
	"errors"
	"math/big"

	"pipscp/puzzle"
	"pipscp/search"
)

// All gives each solution of p, verified, to yield, until that returns false or the count is at
// UpTo. It returns how many there were. The portfolio lists with the search, since two engines
// cannot share one stream.
func All(ctx context.Context, p puzzle.Puzzle, options CountOptions, yield func(puzzle.Solution) bool) (Tally, error) {
	r, err := begin(ctx, p, options.Options)
	if err != nil {
		return Tally{}, err
	}
	defer r.cancel()
	c, n, wanted := counter{options: options}, uint64(0), true
	var wrong error
	each := func(solution puzzle.Solution) bool {
		if wrong = r.verify(solution); wrong != nil {
			return false
		}
		c.keep(solution)
		n++
		wanted = yield(solution) && n != c.options.UpTo
		return wanted
	}
	result := Result{Engine: Search}
	if r.Engine == Search || r.Engine == Portfolio {
		var outcome search.Outcome
		outcome, err = search.Solutions(r.ctx, p, r.searchOptions(c.options.ByGrids), each)
		result.Stats, c.Complete = statsOfSearch(outcome), outcome.Complete
	} else {
		result, c.Complete, err = r.listWithCPSAT(c.options.ByGrids, each)
	}
	c.Count = new(big.Int).SetUint64(n)
	c.finish(&result)
	if c.Result, err = r.conclude(result, errors.Join(err, wrong)); err != nil {
		return Tally{Result: c.Result}, err
	}
	if wanted && !c.Complete {
		c.Reason = r.whyUndecided()
	}
	return c.Tally, nil
}
