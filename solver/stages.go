package solver

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/internal/sys/activity"
	"pipscp/internal/sys/defaults"
	"pipscp/model"
)

// A Stage is one way to run CP-SAT. No one way is best for all puzzles, so stages take turns: each
// runs until it has used its budget, and after the last they start again with twice as much.
type Stage struct {
	Encoding model.Encoding
	// Parameters are all that CP-SAT gets. Their random_seed, if set, wins over the seed of the options.
	Parameters *satpb.SatParameters
	// Budget is in CP-SAT's deterministic seconds, and 0 means no limit. It is meant for a puzzle of up to 20 dominoes or
	// slots. Beyond that it grows with the cube of the size, as the work on easy puzzles does.
	Budget float64
}

const (
	budgetGrowth = 2
	budgetSize   = 20
)

// plan returns the stages that the options ask for. There is always at least one.
func (o Options) plan(kind string) []Stage {
	switch {
	case len(o.Stages) > 0:
		return o.overlaidStages()
	case o.Parameters != nil:
		return []Stage{{Encoding: o.Encoding, Parameters: o.Parameters}}
	}
	return defaultPlan(kind, o.Encoding)
}

// overlaidStages returns the stages with the encoding and the parameters of the options on top of each.
func (o Options) overlaidStages() []Stage {
	stages := slices.Clone(o.Stages)
	for i := range stages {
		stage := &stages[i]
		stage.Encoding = cmp.Or(o.Encoding, stage.Encoding)
		for field, value := range o.Parameters.ProtoReflect().Range {
			stage.Parameters = proto.CloneOf(cmp.Or(stage.Parameters, &satpb.SatParameters{}))
			stage.Parameters.ProtoReflect().Set(field, value)
		}
	}
	return stages
}

var defaultPlans sync.Map

// defaultPlan returns the stages of configs/default.yaml. An encoding that is named holds in all of them.
func defaultPlan(kind string, encoding model.Encoding) []Stage {
	key := [2]string{kind, string(encoding)}
	if plan, known := defaultPlans.Load(key); known {
		return plan.([]Stage)
	}
	plan := defaults.Plan[Stage](defaults.StagesFor(kind, string(encoding)))
	defaultPlans.Store(key, plan)
	return plan
}

// A rotation is the state of the stages while they take turns. Stages with the same encoding share one model.
type rotation struct {
	run
	Result
	plan   []Stage
	models map[model.Encoding]*model.Model
	turn   int
	// ownVariables says that an extension has made variables in some model.
	ownVariables bool
}

func (r run) newRotation() *rotation {
	stats := map[string]float64{"deterministic_time": 0, "cpsat_seconds": 0}
	for name := range workerCounts(nil) {
		stats[name] = 0
	}
	return &rotation{
		run:    r,
		Result: Result{Engine: CPSAT, ORTools: r.library.Version(), Stats: stats},
		plan:   r.plan(r.puzzle.Kind()),
		models: map[model.Encoding]*model.Model{},
	}
}

// A query is one thing to ask CP-SAT.
type query struct {
	// adjust, if there is one, changes a stage's parameters.
	adjust func(*satpb.SatParameters, *satpb.CpModelProto)
	// answers takes each response, and reports whether the query is now answered.
	answers func(*model.Model, *cpsat.Response) bool
}

// ask gives the stages their turns until one answers the query or a limit is reached. It starts with the stage that
// gave the last answer. It passes over a stage whose model is too large for memory, or cannot be loaded in the time
// that is left.
func (t *rotation) ask(q query) error {
	start := time.Now()
	workBefore := t.Work
	var tooLarge error
	// If no stage of a round comes near its budget, some other limit has ended them, and would end the next round too.
	for cutShort := 0; cutShort < len(t.plan) && t.ctx.Err() == nil && !t.outOfWork(); t.turn++ {
		cutShort++
		stage := t.plan[t.turn%len(t.plan)]
		activity.Stage(t.ctx, "CP-SAT in stage %d of %d, round %d", t.turn%len(t.plan)+1, len(t.plan), t.round()+1)
		m, message, err := t.modelOf(stage)
		if errors.Is(err, model.ErrTooLarge) {
			tooLarge = err
			continue
		}
		if err != nil && err == t.ctx.Err() { //nolint:errorlint // it is passed on bare
			return nil // the time limit ended the building of the model, which is no failure
		}
		if err != nil {
			return err
		}
		if !loadsInTime(t.ctx, message) {
			t.shortOfTime = true
			continue
		}
		params := t.parametersOf(stage, time.Since(start), t.Work-workBefore)
		followStrategy(params, message)
		if q.adjust != nil {
			q.adjust(params, message)
		}
		response, err := t.library.Solve(t.ctx, message, params)
		if err != nil {
			return err
		}
		if t.Log != nil {
			_, _ = io.WriteString(t.Log, response.GetSolveLog()) // a lost log is no reason to lose the answer
		}
		t.addStats(response, params)
		if q.answers(m, response) {
			if len(t.plan) > 1 {
				t.Stats["stage"] = float64(t.turn%len(t.plan) + 1)
			}
			return nil
		}
		if response.GetDeterministicTime() > t.budget(stage)/2 {
			cutShort = 0
		}
	}
	if len(t.models) == 0 {
		return tooLarge
	}
	return nil
}

func (t *rotation) outOfWork() bool { return t.WorkLimit > 0 && t.Work >= t.WorkLimit }

func (t *rotation) round() int { return t.turn / len(t.plan) }

func (t *rotation) budget(stage Stage) float64 {
	if stage.Budget <= 0 || len(t.plan) == 1 {
		return math.Inf(1)
	}
	size := max(1, float64(t.puzzle.Size())/budgetSize)
	return stage.Budget * size * size * size * math.Pow(budgetGrowth, float64(t.round()))
}

var errObjective = errors.New("the extension sets an objective, but the solver only decides and counts; " +
	"to optimise, solve the model of model.Build yourself")

func (t *rotation) modelOf(stage Stage) (*model.Model, *satpb.CpModelProto, error) {
	m := t.models[stage.Encoding]
	if m == nil {
		options := t.ModelOptions()
		options.Encoding = stage.Encoding
		var err error
		m, err = model.Build(t.ctx, t.puzzle, options)
		if err != nil {
			return nil, nil, err
		}
		t.models[stage.Encoding] = m
		t.ownVariables = t.ownVariables || m.HasOwnVariables()
	}
	message, err := m.Proto()
	if message.GetObjective() != nil || message.GetFloatingPointObjective() != nil {
		err = errObjective
	}
	return m, message, err
}

// parametersOf returns a stage's parameters for this turn. The limits in those parameters count for all turns of a
// query together, so it takes off the time and the work that the earlier turns have used.
func (t *rotation) parametersOf(stage Stage, elapsed time.Duration, work float64) *satpb.SatParameters {
	params := &satpb.SatParameters{}
	proto.Merge(params, stage.Parameters)
	if params.RandomSeed == nil {
		// With the same seed, a later round would first repeat the earlier one.
		params.RandomSeed = new(t.Seed ^ int32(t.round()<<16))
	}
	if t.Log != nil {
		params.LogSearchProgress = new(true)
	}
	if own := params.GetMaxTimeInSeconds(); own > 0 {
		params.MaxTimeInSeconds = new(max(0, own-elapsed.Seconds()))
	}
	limit := params.GetMaxDeterministicTime()
	if limit > 0 {
		limit = max(0, limit-work)
	}
	if t.WorkLimit > 0 {
		limit = min(limit, t.WorkLimit-t.Work)
	}
	params.MaxDeterministicTime = new(min(limit, t.budget(stage)))
	return params
}

// followStrategy has CP-SAT keep to an extension's decision strategy, which its automatic search would pass over.
func followStrategy(params *satpb.SatParameters, message *satpb.CpModelProto) {
	if len(message.GetSearchStrategy()) > 0 && params.GetSearchBranching() == satpb.SatParameters_AUTOMATIC_SEARCH {
		params.SearchBranching = satpb.SatParameters_FIXED_SEARCH.Enum()
	}
}

// addStats adds a turn to the totals. CP-SAT's times cover all its workers, but its counts only one.
// So after a turn with several workers, the counts are left out for good.
func (t *rotation) addStats(r *cpsat.Response, params *satpb.SatParameters) {
	t.Work += r.GetDeterministicTime()
	t.Stats["deterministic_time"] = t.Work
	t.Stats["cpsat_seconds"] += r.GetWallTime()
	t.Stats["booleans"] = 0 // it is the size of the last turn's model, and no total
	_, whole := t.Stats["conflicts"]
	for name, count := range workerCounts(r.CpSolverResponse) {
		t.Stats[name] += float64(count)
		if !whole || hasSeveralWorkers(params) {
			delete(t.Stats, name)
		}
	}
}

func workerCounts(r *satpb.CpSolverResponse) map[string]int64 {
	return map[string]int64{
		"conflicts":    r.GetNumConflicts(),
		"branches":     r.GetNumBranches(),
		"propagations": r.GetNumBinaryPropagations() + r.GetNumIntegerPropagations(),
		"restarts":     r.GetNumRestarts(),
		"booleans":     r.GetNumBooleans(),
	}
}

// hasSeveralWorkers reports whether CP-SAT may run several searches, even if they take turns on one thread.
func hasSeveralWorkers(p *satpb.SatParameters) bool {
	return cmp.Or(p.GetNumWorkers(), p.GetNumSearchWorkers()) != 1 ||
		p.GetInterleaveSearch() || p.GetUseLsOnly() || len(p.GetSubsolvers())+len(p.GetFilterSubsolvers()) > 0
}
