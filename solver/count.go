package solver

import (
	"context"
	"math/big"
	"strings"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/search"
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

// Count counts the solutions of p. Unlike in [Solve], the engine of the zero value is the search.
func Count(ctx context.Context, p puzzle.Puzzle, options CountOptions) (Tally, error) {
	if options.Engine == "" {
		options.Engine = Search
	}
	r, err := begin(ctx, p, options.Options)
	if err != nil {
		return Tally{}, err
	}
	defer r.cancel()
	bySearch, byCPSAT := counter{options: options}, counter{options: options}
	result, err := r.dispatch(bySearch.withSearch, byCPSAT.withCPSAT)
	c := &bySearch
	if result.Engine == CPSAT {
		c = &byCPSAT
	}
	if err == nil && c.Second != nil {
		err = r.verify(c.Second)
	}
	if c.Result, err = r.conclude(result, err); err != nil {
		return Tally{Result: c.Result}, err
	}
	if !result.settled {
		c.Reason = r.whyUndecided()
	}
	return c.Tally, nil
}

// A counter is one engine's count in the making.
type counter struct {
	Tally
	options CountOptions
	first   puzzle.Solution
}

func (c *counter) keep(solution puzzle.Solution) {
	if c.first == nil {
		c.first = solution
	} else if c.Second == nil {
		c.Second = solution
	}
}

// finish cuts the count down to UpTo, and gives the result its status.
func (c *counter) finish(result *Result) {
	result.decide(c.first, c.Complete)
	result.settled = c.Complete
	if enough := new(big.Int).SetUint64(c.options.UpTo); c.options.UpTo > 0 && c.Count.Cmp(enough) >= 0 {
		c.Count, c.Complete, result.settled = enough, false, true
	}
}

func (c *counter) withSearch(r run) (Result, error) {
	count, outcome, err := search.Count(r.ctx, r.puzzle, r.searchOptions(c.options.ByGrids), c.options.UpTo, c.keep)
	result := Result{Engine: Search, Stats: statsOfSearch(outcome)}
	if c.Count, c.Complete = count, outcome.Complete; err == nil {
		c.finish(&result)
	}
	return result, err
}

// fewSolutions is how many CP-SAT finds one solve at a time, before it is asked to enumerate.
const fewSolutions = 16

func (c *counter) withCPSAT(r run) (Result, error) {
	var n uint64
	result, complete, err := r.listWithCPSAT(c.options.ByGrids, func(solution puzzle.Solution) bool {
		c.keep(solution)
		n++
		return n != c.options.UpTo && n < fewSolutions
	})
	if err == nil && n == fewSolutions && n != c.options.UpTo {
		var all uint64
		all, complete, err = r.enumerate(c.options, result.Stats)
		n = max(n, all)
	}
	c.Count, c.Complete = new(big.Int).SetUint64(n), complete
	c.finish(&result)
	return result, err
}

// enumerate counts in one solve. CP-SAT has no callbacks here, so it keeps the solutions
// in a pool, and a pool that has filled up gives only a lower bound.
func (r run) enumerate(options CountOptions, stats map[string]float64) (n uint64, complete bool, err error) {
	m, err := model.Build(r.ctx, r.puzzle, r.ModelOptions())
	if err != nil {
		return 0, false, r.unlessStopped(err)
	}
	message, err := m.Proto()
	if err != nil {
		return 0, false, err
	}
	// The pool is copied several times on its way out, and CP-SAT searches it for each new solution.
	size := min(r.memoryLimit()/int64(40*len(message.GetVariables())), 1<<20)
	if options.UpTo > 0 && !options.ByGrids {
		size = int64(min(uint64(size), options.UpTo))
	}
	params := r.parameters()
	params.EnumerateAllSolutions, params.FillAdditionalSolutionsInResponse = new(true), new(true)
	params.NumWorkers, params.NumSearchWorkers, params.SolutionPoolSize = new(int32(1)), nil, new(int32(max(size, 1)))
	response, err := r.callCPSAT(m, params)
	if err != nil {
		return 0, false, err
	}
	addStats(stats, response)
	distinct := map[string]bool{}
	for _, pooled := range response.GetAdditionalSolutions() {
		solution := m.Solution(&cpsat.Response{CpSolverResponse: &satpb.CpSolverResponse{Solution: pooled.GetValues()}})
		if err := r.verify(solution); err != nil {
			return 0, false, err
		}
		distinct[r.identity(solution, options.ByGrids)] = true
	}
	finished := response.GetStatus() == satpb.CpSolverStatus_OPTIMAL && !params.GetStopAfterFirstSolution()
	return uint64(len(distinct)), finished && int64(len(response.GetAdditionalSolutions())) < size, nil
}

// identity returns a text that is the same for solutions that count as one.
func (r run) identity(solution puzzle.Solution, byGrids bool) string {
	if !byGrids {
		return solution.String()
	}
	var grid strings.Builder
	for _, face := range r.puzzle.Diagram(solution).Faces {
		grid.WriteString(face.Text + " ")
	}
	return grid.String()
}
