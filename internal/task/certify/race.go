package certify

import (
	"context"

	"pipscp/internal/engine/race"
	"pipscp/internal/sys/activity"
	"pipscp/puzzle"
	"pipscp/solver"
)

// WriteOrSolve is [Write] within the limits of the options. The search runs beside the prover, since it
// is far quicker to find a solution.
func WriteOrSolve(ctx context.Context, p puzzle.Puzzle, dir string, options solver.Options) (puzzle.Solution, error) {
	var byProver, bySearch puzzle.Solution
	var err error
	options.Engine = solver.Search
	prover := race.Entrant{Run: func(ctx context.Context) bool {
		byProver, err = Write(ctx, p, dir, Limits{Time: options.TimeLimit, Memory: options.MemoryLimit})
		return err == nil
	}}
	search := race.Entrant{Run: func(ctx context.Context) bool {
		result, _ := solver.Solve(activity.Quiet(ctx), p, options) // without a solution, the prover has the last word
		bySearch = result.Solution
		return bySearch != nil
	}}
	race.Run(ctx, prover, search)
	if bySearch != nil {
		return bySearch, nil
	}
	return byProver, err
}
