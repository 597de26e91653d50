package solver

import (
	"context"
	"errors"
	"math/big"

	"pipscp/internal/sys/activity"
	"pipscp/puzzle"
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
	c := counter{options: options}
	n := uint64(0)
	wanted := true
	var wrong error
	each := func(solution puzzle.Solution) bool {
		wrong = r.verify(solution)
		if wrong != nil {
			return false
		}
		c.keep(solution)
		n++
		activity.Found(ctx, new(big.Int).SetUint64(n))
		wanted = (yield == nil || yield(solution)) && n != c.options.UpTo
		return wanted
	}
	result, complete, err := r.methods[0].list(r, options.ByGrids, each)
	c.Count = new(big.Int).SetUint64(n)
	c.Complete = complete
	c.finish(result)
	c.Result, err = r.conclude(c.Result, errors.Join(err, wrong))
	if err != nil {
		return Tally{Result: c.Result}, err
	}
	if wanted && !c.Complete {
		c.Limit, c.Reason = r.whyUndecided(result)
	}
	return c.Tally, nil
}
