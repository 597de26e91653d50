package solver

import (
	"context"
	"errors"
	"math/big"

	"pipscp/internal/sys/activity"
	"pipscp/puzzle"
)

// CountOptions say what to count, and with what.
type CountOptions struct {
	Options
	// ByGrids takes solutions that show the same on every cell for one. Otherwise placements are counted.
	ByGrids bool
	// UpTo, if above 0, stops the count at that many.
	UpTo uint64
}

// A Tally is the outcome of counting. Its status says whether there is a solution at all.
type Tally struct {
	Result
	// Count is exact if Complete, and otherwise a lower bound.
	Count    *big.Int
	Complete bool
	// Second is another verified solution, if there are two or more.
	Second puzzle.Solution
}

// Count counts the solutions of p. Unlike in [Solve], the engine of the zero value is the search,
// unless the options extend the model.
func Count(ctx context.Context, p puzzle.Puzzle, options CountOptions) (Tally, error) {
	if options.Engine == "" && options.Extend == nil {
		options.Engine = Search
	}
	r, err := begin(ctx, p, options.Options)
	if err != nil {
		return Tally{}, err
	}
	defer r.cancel()
	tally, err := r.dispatch(func(r run, m method) (Tally, error) {
		c := counter{options: options}
		result, err := m.count(r, &c)
		if err == nil {
			c.finish(result)
		}
		return c.Tally, err
	})
	if err == nil && tally.Second != nil {
		err = r.verify(tally.Second)
	}
	return r.concludeCount(tally, err)
}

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
	wanted := true
	var wrong error
	result, complete, err := r.methods[0].list(r, options.ByGrids, func(solution puzzle.Solution) bool {
		wrong = r.verify(solution)
		if wrong != nil {
			return false
		}
		c.list(ctx, solution)
		wanted = (yield == nil || yield(solution)) && c.listed != options.UpTo
		return wanted
	})
	c.Count = new(big.Int).SetUint64(c.listed)
	c.Complete = complete
	c.finish(result)
	c.settled = c.settled || !wanted
	return r.concludeCount(c.Tally, errors.Join(err, wrong))
}

// concludeCount is [run.conclude] for a count. It also says why a count was cut short after its first solution.
func (r run) concludeCount(tally Tally, err error) (Tally, error) {
	tally.Result, err = r.conclude(tally.Result, err)
	if err != nil {
		return Tally{Result: tally.Result}, err
	}
	if !tally.settled {
		tally.Limit, tally.Reason = r.whyUndecided(tally.Result)
	}
	return tally, nil
}

// A counter is one engine's count in the making.
type counter struct {
	Tally
	options CountOptions
	first   puzzle.Solution
	listed  uint64
}

// list counts a solution that was found by itself.
func (c *counter) list(ctx context.Context, solution puzzle.Solution) {
	c.keep(solution)
	c.listed++
	activity.Found(ctx, new(big.Int).SetUint64(c.listed))
}

func (c *counter) keep(solution puzzle.Solution) {
	if c.first == nil {
		c.first = solution
	} else if c.Second == nil {
		c.Second = solution
	}
}

// finish takes the engine's result, gives it its status, and cuts the count down to UpTo.
func (c *counter) finish(result Result) {
	c.Result = result
	c.decide(c.first, c.Complete)
	c.settled = c.Complete
	enough := new(big.Int).SetUint64(c.options.UpTo)
	if c.options.UpTo > 0 && c.Count.Cmp(enough) >= 0 {
		c.Count = enough
		c.Complete = false
		c.settled = true
	}
}
