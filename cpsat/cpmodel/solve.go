package cpmodel

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
)

// SolveCpModel solves the model with CP-SAT's default parameters.
func SolveCpModel(model *satpb.CpModelProto) (*satpb.CpSolverResponse, error) {
	return SolveCpModelWithParameters(model, nil)
}

// SolveCpModelWithParameters solves the model with the OR-Tools that [cpsat.Find] finds.
// If CP-SAT rejects the model or the parameters, the status is MODEL_INVALID, which is no error.
// A log that was asked for is printed when the search has ended.
func SolveCpModelWithParameters(
	model *satpb.CpModelProto, params *satpb.SatParameters,
) (*satpb.CpSolverResponse, error) {
	return SolveCpModelInterruptibleWithParameters(model, params, nil)
}

// SolveCpModelInterruptibleWithParameters is [SolveCpModelWithParameters],
// but stops the search when interrupt is closed or sent to.
func SolveCpModelInterruptibleWithParameters(
	model *satpb.CpModelProto, params *satpb.SatParameters, interrupt <-chan struct{},
) (*satpb.CpSolverResponse, error) {
	library, err := cpsat.Find()
	if err != nil {
		return nil, err
	}
	ctx, cancel := until(interrupt)
	defer cancel()
	response, err := library.Solve(ctx, model, params)
	if errors.Is(err, cpsat.ErrInvalid) {
		reason := strings.TrimPrefix(err.Error(), cpsat.ErrInvalid.Error()+": ")
		return &satpb.CpSolverResponse{Status: satpb.CpSolverStatus_MODEL_INVALID, SolutionInfo: reason}, nil
	}
	if err != nil {
		return nil, err
	}
	if params.GetLogToStdout() {
		fmt.Print(response.GetSolveLog())
	}
	return response.CpSolverResponse, nil
}

// until returns a context that ends at the interrupt, and has ended already if that came before.
func until(interrupt <-chan struct{}) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	select {
	case <-interrupt:
		cancel()
	default:
		go func() {
			select {
			case <-interrupt:
				cancel()
			case <-ctx.Done():
			}
		}()
	}
	return ctx, cancel
}

// SolutionBooleanValue is [cpsat.Response.BoolValue].
func SolutionBooleanValue(r *satpb.CpSolverResponse, literal BoolVar) bool {
	return (&cpsat.Response{CpSolverResponse: r}).BoolValue(literal)
}

// SolutionIntegerValue is [cpsat.Response.Value].
func SolutionIntegerValue(r *satpb.CpSolverResponse, arg LinearArgument) int64 {
	return (&cpsat.Response{CpSolverResponse: r}).Value(arg)
}
