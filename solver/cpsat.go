package solver

import (
	"math/big"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/internal/sys/defaults"
	"pipscp/model"
	"pipscp/puzzle"
)

func (r run) listWithCPSAT(byGrids bool, yield func(puzzle.Solution) bool) (_ Result, complete bool, err error) {
	t := r.newRotation()
	complete, err = t.list(byGrids, yield)
	return t.Result, complete, err
}

// list forbids each solution that it finds and solves again, while yield returns true.
func (t *rotation) list(byGrids bool, yield func(puzzle.Solution) bool) (complete bool, err error) {
	listed := map[string]bool{} // a later stage has another model, which finds these again
	for more := true; more && err == nil; {
		more = false
		err = t.ask(query{answers: func(m *model.Model, response *cpsat.Response) bool {
			complete = response.Infeasible()
			if !response.Feasible() {
				return complete
			}
			for solution := range m.Solutions(response) {
				identity := puzzle.SolutionKey(t.puzzle, solution, byGrids)
				if !listed[identity] && !yield(solution) || t.ctx.Err() != nil {
					return true
				}
				listed[identity] = true
			}
			m.Forbid(response, byGrids)
			more = true
			return true
		}})
	}
	return complete, err
}

// fewSolutions is how many solutions CP-SAT finds with one solve each, before it is asked to enumerate them all. A
// model with variables of the user's own is never enumerated, since a placement would come once for each of their
// values.
const fewSolutions = 16

func (r run) countWithCPSAT(c *counter) (Result, error) {
	t := r.newRotation()
	complete, err := t.list(c.options.ByGrids, func(solution puzzle.Solution) bool {
		c.list(r.ctx, solution)
		return c.listed != c.options.UpTo && (c.listed < fewSolutions || t.ownVariables)
	})
	var enumerated uint64
	if err == nil && c.listed == fewSolutions && c.listed != c.options.UpTo && !t.ownVariables {
		// The models forbid the solutions that were listed, so the enumeration needs new models.
		t.models, t.turn = map[model.Encoding]*model.Model{}, 0
		enumerated, complete, err = t.enumerate(c.options)
	}
	c.Count = new(big.Int).SetUint64(max(c.listed, enumerated))
	c.Complete = complete
	return t.Result, err
}

// enumerate counts in one solve. Without callbacks, CP-SAT can only keep the solutions in a pool
// and return that. If the pool fills up, some were left out, and the count is a lower bound.
func (t *rotation) enumerate(options CountOptions) (n uint64, complete bool, err error) {
	var room int64
	var stopsEarly bool
	var wrong error
	adjust := func(params *satpb.SatParameters, message *satpb.CpModelProto) {
		// The pool is copied several times on its way out, and CP-SAT searches it for each new solution.
		room = min(defaults.MemoryLimit(t.MemoryLimit)/int64(40*len(message.GetVariables())+1), 1<<20)
		if options.UpTo > 0 && !options.ByGrids {
			room = int64(min(uint64(room), options.UpTo))
		}
		params.EnumerateAllSolutions = new(true)
		params.CpModelPresolve = new(false) // under some parameters it drops solutions
		params.KeepAllFeasibleSolutionsInPresolve = new(true)
		params.FillAdditionalSolutionsInResponse = new(true)
		params.NumWorkers = new(int32(1))
		params.NumSearchWorkers = nil
		params.SolutionPoolSize = new(int32(max(room, 1)))
		stopsEarly = params.GetStopAfterFirstSolution()
	}
	answers := func(m *model.Model, response *cpsat.Response) bool {
		counted := map[string]bool{}
		defer func() { n = max(n, uint64(len(counted))) }()
		for solution := range m.Solutions(response) {
			wrong = t.verify(solution)
			counted[puzzle.SolutionKey(t.puzzle, solution, options.ByGrids)] = true
			room--
			if wrong != nil || room <= 0 || t.ctx.Err() != nil && len(counted) > len(response.GetAdditionalSolutions()) {
				return true
			}
		}
		complete = response.GetStatus() == satpb.CpSolverStatus_OPTIMAL && !stopsEarly
		return complete
	}
	err = t.ask(query{adjust, answers})
	if wrong != nil {
		return 0, false, wrong
	}
	return n, complete, err
}
