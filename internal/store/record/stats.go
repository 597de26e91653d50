package record

import (
	"slices"

	"pipscp/solver"
)

// stats lists the numbers that each engine can put into the record of a solving run: those that grow with its work,
// and the others. The portfolio has none of its own.
var stats = map[solver.Engine]struct{ costs, others []string }{
	solver.CPSAT: {
		[]string{"deterministic_time", "conflicts", "branches", "propagations", "restarts", "cpsat_seconds"},
		[]string{"booleans", "stage"},
	},
	solver.Search: {
		[]string{"effort", "nodes", "conflicts", "restarts", "learnt", "pivots"},
		nil,
	},
}

// Costs lists the stats in which an engine measures its own run.
func Costs(engine solver.Engine) []string { return stats[engine].costs }

// StatsOf lists all stats of an engine.
func StatsOf(engine solver.Engine) []string {
	return slices.Concat(stats[engine].costs, stats[engine].others)
}
