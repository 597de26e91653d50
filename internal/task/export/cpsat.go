package export

import (
	"context"
	"fmt"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/solver"
)

// A protobuf is a way to store CP-SAT's messages: a CpModelProto going out, and a CpSolverResponse coming back.
type protobuf struct {
	marshal   func(proto.Message) ([]byte, error)
	unmarshal func([]byte, proto.Message) error
}

var (
	cpsatText = protobuf{
		prototext.MarshalOptions{Multiline: true}.Marshal,
		prototext.UnmarshalOptions{DiscardUnknown: true}.Unmarshal,
	}
	cpsatBinary = protobuf{proto.Marshal, proto.Unmarshal}
)

func buildCPSAT(ctx context.Context, p puzzle.Puzzle, o model.Options) (*model.Model, *satpb.CpModelProto, error) {
	o.Names = true
	m, err := model.Build(ctx, p, o)
	if err != nil {
		return nil, nil, err
	}
	message, err := m.Proto()
	return m, message, err
}

func (b protobuf) write(ctx context.Context, p puzzle.Puzzle, options model.Options) ([]byte, error) {
	_, message, err := buildCPSAT(ctx, p, options)
	if err != nil {
		return nil, err
	}
	return b.marshal(message)
}

func (b protobuf) read(ctx context.Context, p puzzle.Puzzle, options model.Options, output []byte) (Answer, error) {
	response := &satpb.CpSolverResponse{}
	if err := b.unmarshal(output, response); err != nil {
		return Answer{}, fmt.Errorf("it is no CpSolverResponse: %w", err)
	}
	if response.Status == satpb.CpSolverStatus_INFEASIBLE {
		return Answer{Status: solver.Infeasible}, nil
	}
	if response.Status != satpb.CpSolverStatus_FEASIBLE && response.Status != satpb.CpSolverStatus_OPTIMAL {
		return Answer{Status: solver.Unknown}, nil
	}
	m, message, err := buildCPSAT(ctx, p, options)
	if err != nil {
		return Answer{}, err
	}
	if !withinDomains(response.Solution, message.Variables) {
		return Answer{}, fmt.Errorf(
			"its %d values do not fit the model's %d variables; give the --model and --set of convert",
			len(response.Solution), len(message.Variables))
	}
	return Answer{solver.Solved, m.Solution(&cpsat.Response{CpSolverResponse: response})}, nil
}

func withinDomains(values []int64, variables []*satpb.IntegerVariableProto) bool {
	if len(values) != len(variables) {
		return false
	}
	for i, v := range variables {
		if len(v.Domain) == 0 || values[i] < v.Domain[0] || values[i] > v.Domain[len(v.Domain)-1] {
			return false
		}
	}
	return true
}
