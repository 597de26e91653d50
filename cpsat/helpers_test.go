package cpsat_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pipscp/cpsat"
	"pipscp/cpsat/cpmodel"
	"pipscp/cpsat/satpb"
	"pipscp/internal/puzzletest"
)

func TestMethodsTakeNilAndZeroValues(t *testing.T) {
	b := cpsat.NewCpModelBuilder()
	for _, receiver := range []any{
		b, new(cpsat.Builder), (*cpsat.Builder)(nil), new(cpmodel.Builder), (*cpmodel.Builder)(nil),
		puzzletest.ORTools(t), new(cpsat.Library), (*cpsat.Library)(nil),
		new(cpsat.LinearExpr), (*cpsat.LinearExpr)(nil), cpsat.Domain{}, cpsat.ClosedInterval{},
		cpsat.IntVar{}, cpsat.BoolVar{}, cpsat.IntervalVar{}, &cpsat.Response{},
		cpsat.TableConstraint{}, cpsat.AutomatonConstraint{}, cpsat.CircuitConstraint{}, cpsat.CumulativeConstraint{},
		cpsat.MultipleCircuitConstraint{}, cpsat.NoOverlap2DConstraint{}, cpsat.ReservoirConstraint{},
		b.AddCumulative(nil), b.AddReservoirConstraint(0, 0), b.AddNoOverlap2D(), b.AddCircuitConstraint(),
	} {
		for method, call := range reflect.ValueOf(receiver).Methods() {
			if method.Name == "Reset" { // of the generated message
				continue
			}
			var args []reflect.Value
			for in := range call.Type().Ins() {
				args = append(args, reflect.Zero(in))
			}
			if last := len(args) - 1; call.Type().IsVariadic() {
				args[last] = reflect.Zero(args[last].Type().Elem())
			}
			func() {
				defer func() {
					if cause := recover(); cause != nil {
						t.Errorf("%T.%s: %v", receiver, method.Name, cause)
					}
				}()
				call.Call(args)
			}()
		}
	}
}

func TestNoResponseHoldsNoAnswer(t *testing.T) {
	p := cpsat.NewCpModelBuilder().NewBoolVar().Not()
	var r *cpsat.Response
	if r.Feasible() || r.Infeasible() || r.BoolValue(p) || r.Value(p) != 0 || r.Core(bools{p}) != nil {
		t.Error("a nil response has an answer")
	}
}

func TestANilModelIsTheEmptyModel(t *testing.T) {
	r, err := puzzletest.ORTools(t).Solve(t.Context(), nil, nil)
	if err != nil || !r.Feasible() {
		t.Errorf("got %v, %v", r, err)
	}
}

func TestMisuseIsTheBuildersError(t *testing.T) {
	one := cpsat.Constant(1)
	for _, c := range []struct {
		want   string
		misuse func(b builder)
	}{
		{"is nil", func(b builder) { b.Minimize(nil) }},
		{"is nil", func(b builder) { b.Minimize((*cpsat.LinearExpr)(nil)) }},
		{"is nil", func(b builder) { b.Minimize(cpsat.Sum[cpsat.LinearArgument](nil)) }},
		{"0 terms and 1", func(b builder) { b.Minimize(cpsat.NewLinearExpr().AddWeightedSum(nil, []int64{1})) }},
		{"1 variables on one side", func(b builder) { b.AddInverseConstraint(ints{b.NewConstant(0)}, nil) }},
		{"conditional", func(b builder) { b.AddDivisionEquality(one, one, one).OnlyEnforceIf(b.NewBoolVar()) }},
		{"conditional", func(b builder) { b.AddModuloEquality(one, one, one).OnlyEnforceIf(b.NewBoolVar()) }},
		{"not a table", func(b builder) { cpsat.TableConstraint{Constraint: b.AddBoolOr()}.AddTuple(1) }},
		{"another model", func(b builder) { b.AddNoOverlap(cpsat.IntervalVar{}) }},
		{"another model", func(b builder) { b.AddCircuitConstraint().AddArc(0, 1, cpsat.BoolVar{}) }},
		{"another model", func(b builder) { b.AddInverseConstraint(ints{{}}, ints{{}}) }},
		{"another model", func(b builder) { b.AddDecisionStrategy(ints{{}}, 0, 0) }},
	} {
		b := cpsat.NewCpModelBuilder()
		c.misuse(b)
		if _, err := b.Model(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestDomains(t *testing.T) {
	d, err := cpsat.FromFlatIntervals([]int64{7, math.MaxInt64, 3, 4, 6, 5, 0, 2, 1, 1, 9, 12})
	lo, _ := d.Min()
	hi, _ := d.Max()
	if err != nil || lo != 0 || hi != math.MaxInt64 || !slices.Equal(d.FlattenedIntervals(), []int64{0, 4, 7, hi}) {
		t.Error(d, err)
	}
	if _, err := cpsat.FromFlatIntervals([]int64{1}); err == nil {
		t.Error("half an interval was accepted")
	}
	if _, found := cpsat.NewEmptyDomain().Min(); found {
		t.Error("the empty domain has a least member")
	}
	for _, c := range [][5]int64{
		{1, 2, -3, -2, -1},
		{math.MinInt64, math.MaxInt64 - 1, 5, math.MinInt64, math.MaxInt64},
		{-1, 1, math.MinInt64, math.MinInt64, math.MinInt64 + 1},
	} {
		if got := (cpsat.ClosedInterval{Start: c[0], End: c[1]}).Offset(c[2]); got.Start != c[3] || got.End != c[4] {
			t.Error(c, got)
		}
	}
}

func TestHandlesAndHints(t *testing.T) {
	var b cpsat.Builder
	p, x := b.NewBoolVar().Not().WithName("p"), b.NewIntVarFromDomain(cpsat.NewSingleDomain(4)).WithName("x")
	d, err := x.Domain()
	if err != nil || !slices.Equal(d.FlattenedIntervals(), []int64{4, 4}) || x.Index() != 1 || p.Index() != -1 {
		t.Error(d, err, x.Index(), p.Index())
	}
	b.AddHint(x, 9)
	b.SetHint(&cpsat.Hint{Ints: map[cpsat.IntVar]int64{x: 4}, Bools: map[cpsat.BoolVar]bool{p: true}})
	span := b.NewFixedSizeIntervalVar(x, 1).WithName("span")
	model, err := b.Model()
	hint := model.GetSolutionHint()
	if err != nil || !slices.Equal(hint.GetVars(), []int32{0, 1}) || !slices.Equal(hint.GetValues(), []int64{0, 4}) {
		t.Fatal(hint, err)
	}
	if p.Name()+x.Name()+span.Name() != "pxspan" || model.GetConstraints()[span.Index()].GetName() != "span" {
		t.Error(model)
	}
	if b.NewConstant(1).Index() != b.TrueVar().Index() {
		t.Error("a constant has two variables")
	}
}

func TestCpmodelEndsAsGooglesWrapperDoes(t *testing.T) {
	b, params := pigeonhole()
	model, err := b.Model()
	if err != nil {
		t.Fatal(err)
	}
	for _, delay := range []time.Duration{0, 20 * time.Millisecond} {
		interrupt := make(chan struct{})
		time.AfterFunc(delay, func() { close(interrupt) })
		r, err := cpmodel.SolveCpModelInterruptibleWithParameters(model, params, interrupt)
		if err != nil || r.GetStatus() != satpb.CpSolverStatus_UNKNOWN {
			t.Error(r, err)
		}
	}
	r, err := cpmodel.SolveCpModelWithParameters(model, &satpb.SatParameters{NumWorkers: new(int32(-3))})
	if err != nil || r.GetStatus() != satpb.CpSolverStatus_MODEL_INVALID || r.GetSolutionInfo() == "" {
		t.Error(r, err)
	}
	mixed := cpmodel.NewCpModelBuilder()
	mixed.AddAssumption(b.NewBoolVar())
	if _, err := mixed.Model(); !errors.Is(err, cpmodel.ErrMixedModels) {
		t.Error(err)
	}
}
