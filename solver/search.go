package solver

import (
	"pipscp/puzzle"
	"pipscp/search"
)

func (r run) searchOptions(byGrids bool) search.Options {
	return search.Options{Off: r.Without, Seed: uint64(r.Seed), ByGrids: byGrids, MemoryLimit: r.MemoryLimit}
}

func (r run) solveWithSearch() (Result, error) {
	var first puzzle.Solution
	outcome, err := search.Solutions(r.ctx, r.puzzle, r.searchOptions(false), func(s puzzle.Solution) bool {
		first = s
		return false
	})
	result := Result{Engine: Search, Stats: statsOfSearch(outcome)}
	result.decide(first, outcome.Complete)
	return result, err
}

func statsOfSearch(o search.Outcome) map[string]float64 {
	stats := map[string]float64{"nodes": float64(o.Nodes), "conflicts": float64(o.Failures), "restarts": float64(o.Restarts)}
	if o.CacheHits > 0 {
		stats["cache_hits"] = float64(o.CacheHits)
	}
	if o.Moves > 0 {
		stats["walk_moves"] = float64(o.Moves)
	}
	return stats
}
