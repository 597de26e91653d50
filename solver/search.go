package solver

import (
	"math"

	"pipscp/puzzle"
	"pipscp/search"
)

// effortPerSecond turns the search's effort into deterministic seconds.
const effortPerSecond = 1e9

func (r run) searchOptions(byGrids bool) search.Options {
	return search.Options{
		Off: r.Without, Omit: r.Omit, Seed: uint64(r.Seed), ByGrids: byGrids, MemoryLimit: r.MemoryLimit,
		Effort: int64(math.Ceil(min(r.WorkLimit*effortPerSecond, 1<<62))),
	}
}

func (r run) listWithSearch(byGrids bool, yield func(puzzle.Solution) bool) (Result, bool, error) {
	outcome, err := search.Solutions(r.ctx, r.puzzle, r.searchOptions(byGrids), yield)
	return resultOfSearch(outcome), outcome.Complete, err
}

func (r run) countWithSearch(c *counter) (Result, error) {
	count, outcome, err := search.Count(r.ctx, r.puzzle, r.searchOptions(c.options.ByGrids), c.options.UpTo, c.keep)
	c.Count = count
	c.Complete = outcome.Complete
	result := resultOfSearch(outcome)
	result.Stats["cache_hits"] = float64(outcome.CacheHits)
	return result, err
}

func resultOfSearch(o search.Outcome) Result {
	work := float64(o.Effort) / effortPerSecond
	stats := map[string]float64{
		"nodes": float64(o.Nodes), "conflicts": float64(o.Failures + o.Learnt),
		"restarts": float64(o.Restarts), "effort": work,
		"learnt": float64(o.Learnt), "pivots": float64(o.Pivots),
	}
	return Result{Engine: Search, Stats: stats, Work: work}
}
