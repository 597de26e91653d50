package cpsat

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
	"unsafe"

	"google.golang.org/protobuf/proto"

	"pipscp/cpsat/satpb"
)

// ErrInvalid means that CP-SAT rejected the model or the parameters.
var ErrInvalid = errors.New("CP-SAT rejects the model or its parameters")

// Solve runs CP-SAT on the model. Nil parameters are CP-SAT's defaults.
//
// When ctx ends, the search is stopped and the response holds what was known by then,
// usually the status UNKNOWN; that is not an error. Two parameters are always off:
// catch_sigint_signal, with which CP-SAT would take Ctrl-C away from Go, and log_to_stdout.
// With log_search_progress, the log comes back in the response. Parameters under which
// CP-SAT would crash or answer wrongly are changed or refused, as docs/binding.md lists.
func (l *Library) Solve(
	ctx context.Context, model *satpb.CpModelProto, params *satpb.SatParameters,
) (*Response, error) {
	if l == nil || l.solve == nil {
		return nil, errors.New("cpsat: OR-Tools is not loaded; get a Library from Find or Load")
	}
	if ctx == nil {
		ctx = context.Background()
	}
	params = embeddable(params)
	avoidCrashes(model, params)
	if err := ensureExpansion(model, params); err != nil {
		return nil, err
	}
	first, err := l.solveOnce(ctx, model, params)
	if !first.Infeasible() || !needsSecondOpinion(params) {
		return first, err
	}
	params.NumWorkers, params.NumSearchWorkers = new(int32(1)), nil
	second, err := l.solveOnce(ctx, model, params)
	if err != nil {
		return nil, err
	}
	second.DeterministicTime += first.GetDeterministicTime()
	second.WallTime += first.GetWallTime()
	second.SolveLog = first.GetSolveLog() + second.GetSolveLog()
	return second, nil
}

// solveOnce lowers the time limit in params to the deadline of ctx, and calls CP-SAT.
func (l *Library) solveOnce(
	ctx context.Context, model *satpb.CpModelProto, params *satpb.SatParameters,
) (*Response, error) {
	modelBytes, err := proto.Marshal(model)
	if err != nil {
		return nil, fmt.Errorf("cpsat: encoding the model: %w", err)
	}
	if len(modelBytes) > math.MaxInt32 {
		return nil, errors.New("cpsat: the model is larger than the 2 GiB that CP-SAT can read")
	}
	if deadline, ok := ctx.Deadline(); ok {
		params.MaxTimeInSeconds = new(min(params.GetMaxTimeInSeconds(), max(0, time.Until(deadline).Seconds())))
	}
	paramBytes, err := proto.Marshal(params)
	if err != nil {
		return nil, fmt.Errorf("cpsat: encoding the parameters: %w", err)
	}
	response := &satpb.CpSolverResponse{}
	if ctx.Err() != nil {
		return &Response{response}, nil //nolint:nilerr // a stop is no error
	}
	if err := l.call(ctx, modelBytes, paramBytes, response); err != nil {
		return nil, fmt.Errorf("cpsat: decoding the response: %w", err)
	}
	if response.GetStatus() == satpb.CpSolverStatus_MODEL_INVALID {
		return nil, fmt.Errorf("%w: %s", ErrInvalid, response.GetSolutionInfo())
	}
	return &Response{response}, nil
}

// embeddable returns a copy of params that is safe inside a Go program.
func embeddable(params *satpb.SatParameters) *satpb.SatParameters {
	safe := &satpb.SatParameters{}
	if params != nil {
		safe = proto.CloneOf(params)
	}
	safe.CatchSigintSignal, safe.LogToStdout = new(false), new(false)
	safe.LogToResponse = new(safe.GetLogSearchProgress())
	return safe
}

func (l *Library) call(ctx context.Context, model, params []byte, response *satpb.CpSolverResponse) error {
	env := l.newEnv()
	defer l.destroyEnv(env)
	stopped := make(chan struct{})
	cancelStop := context.AfterFunc(ctx, func() {
		l.stopSearch(env)
		close(stopped)
	})

	var out unsafe.Pointer
	var outLen int32
	l.solve(env, unsafe.SliceData(model), int32(len(model)),
		unsafe.SliceData(params), int32(len(params)), &out, &outLen)
	defer l.free(out)

	// A stop that has begun must end before its env is destroyed.
	if !cancelStop() {
		<-stopped
	}
	return proto.Unmarshal(unsafe.Slice((*byte)(out), outLen), response)
}

// A Response is CP-SAT's answer, with methods that read it through typed handles.
type Response struct {
	*satpb.CpSolverResponse
}

// message returns nil for a nil Response; the message's getters take that for an empty one.
func (r *Response) message() *satpb.CpSolverResponse {
	if r == nil {
		return nil
	}
	return r.CpSolverResponse
}

// GetStatus returns how the search ended, which is UNKNOWN for a nil Response.
func (r *Response) GetStatus() satpb.CpSolverStatus { return r.message().GetStatus() }

// Feasible reports whether r holds a solution. A model without an objective ends OPTIMAL.
func (r *Response) Feasible() bool {
	return r.GetStatus() == satpb.CpSolverStatus_OPTIMAL || r.GetStatus() == satpb.CpSolverStatus_FEASIBLE
}

// Infeasible reports whether CP-SAT proved that there is no solution.
func (r *Response) Infeasible() bool {
	return r.GetStatus() == satpb.CpSolverStatus_INFEASIBLE
}

// Value returns the value of arg in the solution. Ask [Response.Feasible] first:
// without a solution, the value is 0.
func (r *Response) Value(arg LinearArgument) int64 {
	solution := r.message().GetSolution()
	e := NewLinearExpr().Add(arg)
	for i, v := range e.vars {
		if int(v) >= len(solution) {
			return 0
		}
		e.offset += e.coeffs[i] * solution[v]
	}
	return e.offset
}

// BoolValue returns the value of a literal. Without a solution, every literal is false.
func (r *Response) BoolValue(literal BoolVar) bool {
	solution := r.message().GetSolution()
	index := int(literal.variable().index)
	return index < len(solution) && (solution[index] != 0) != literal.negated()
}

// Core returns, when r is [Response.Infeasible], the indices of some of the assumed literals
// that cannot all be true. It need not be minimal. With presolve, CP-SAT may blame a literal
// that was never assumed; such a core proves nothing, so then all indices are returned.
func (r *Response) Core(assumed []BoolVar) []int {
	blamed := map[int32]bool{}
	for _, ref := range r.message().GetSufficientAssumptionsForInfeasibility() {
		blamed[ref] = true
	}
	var all, core []int
	for i, literal := range assumed {
		all = append(all, i)
		if blamed[literal.index] {
			core = append(core, i)
			delete(blamed, literal.index)
		}
	}
	if len(blamed) > 0 {
		return all
	}
	return slices.Clip(core)
}
