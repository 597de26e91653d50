package solver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"sync"

	"go.yaml.in/yaml/v3"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"pipscp/configs"
	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/model"
	"pipscp/puzzle"
)

func (r run) solveWithCPSAT() (Result, error) {
	var first puzzle.Solution
	result, complete, err := r.listWithCPSAT(false, func(s puzzle.Solution) bool {
		first = s
		return false
	})
	result.decide(first, complete)
	return result, err
}

// listWithCPSAT forbids each solution that it finds and solves again, while yield returns true.
func (r run) listWithCPSAT(byGrids bool, yield func(puzzle.Solution) bool) (result Result, complete bool, err error) {
	result = Result{Engine: CPSAT, ORTools: r.library.Version(), Stats: map[string]float64{}}
	m, err := model.Build(r.ctx, r.puzzle, r.ModelOptions())
	if err != nil {
		return result, false, r.unlessStopped(err)
	}
	for params := r.parameters(); ; {
		response, err := r.callCPSAT(m, params)
		if err != nil {
			return result, false, err
		}
		if addStats(result.Stats, response); !response.Feasible() || !yield(m.Solution(response)) {
			return result, response.Infeasible(), nil
		}
		m.Forbid(response, byGrids)
	}
}

func (o Options) memoryLimit() int64 { return cmp.Or(o.MemoryLimit, 4<<30) }

// ModelOptions returns the options with which the model is built.
func (o Options) ModelOptions() model.Options {
	return model.Options{Encoding: o.Encoding, NoRedundant: o.NoRedundant, MemoryLimit: o.MemoryLimit}
}

// unlessStopped drops the error of work that the time limit cut short.
func (r run) unlessStopped(err error) error {
	if err == r.ctx.Err() { //nolint:errorlint // it is passed on bare
		return nil
	}
	return err
}

func (r run) callCPSAT(m *model.Model, params *satpb.SatParameters) (*cpsat.Response, error) {
	message, err := m.Proto()
	if err != nil {
		return nil, err
	}
	params, err = expanding(params, message)
	if err != nil {
		return nil, err
	}
	response, err := r.library.Solve(r.ctx, message, params)
	if err != nil {
		return nil, err
	}
	if r.Log != nil {
		_, _ = io.WriteString(r.Log, response.GetSolveLog()) // a lost log is no reason to lose the answer
	}
	if response.Infeasible() && needsSecondOpinion(params) {
		params = proto.CloneOf(params)
		params.NumWorkers, params.NumSearchWorkers = new(int32(1)), nil
		return r.callCPSAT(m, params)
	}
	return response, nil
}

// parameters returns a copy that the run may change.
func (r run) parameters() *satpb.SatParameters {
	params := r.Parameters
	if params == nil {
		params = defaultParameters(r.puzzle.Kind())
	}
	if params = proto.CloneOf(params); params.RandomSeed == nil {
		params.RandomSeed = &r.Seed
	}
	if r.Log != nil {
		params.LogSearchProgress = new(true)
	}
	return params
}

var defaultsByKind sync.Map

// defaultParameters reads the sections "cpsat" and "KIND.cpsat" of the default settings.
func defaultParameters(kind string) *satpb.SatParameters {
	if params, ok := defaultsByKind.Load(kind); ok {
		return params.(*satpb.SatParameters)
	}
	check := func(err error) {
		if err != nil {
			panic(fmt.Sprintf("the embedded default settings are broken: %v", err))
		}
	}
	var settings map[string]any
	check(yaml.Unmarshal(configs.Default(), &settings))
	fields := map[string]any{}
	for _, section := range []any{settings, settings[kind]} {
		keys, _ := section.(map[string]any)
		more, _ := keys["cpsat"].(map[string]any)
		maps.Copy(fields, more)
	}
	text, err := json.Marshal(fields)
	check(err)
	params := &satpb.SatParameters{}
	check(protojson.Unmarshal(text, params))
	defaultsByKind.Store(kind, params)
	return params
}

func addStats(stats map[string]float64, r *cpsat.Response) {
	stats["conflicts"] += float64(r.GetNumConflicts())
	stats["branches"] += float64(r.GetNumBranches())
	stats["propagations"] += float64(r.GetNumBinaryPropagations() + r.GetNumIntegerPropagations())
	stats["restarts"] += float64(r.GetNumRestarts())
	stats["booleans"] = float64(r.GetNumBooleans())
	stats["deterministic_time"] += r.GetDeterministicTime()
	stats["cpsat_seconds"] += r.GetWallTime()
}
