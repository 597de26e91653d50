package cpsat_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/internal/puzzletest"
)

func TestMain(m *testing.M) { puzzletest.Main(m) }

func oneWorker() *satpb.SatParameters { return &satpb.SatParameters{NumWorkers: new(int32(1))} }

func solve(ctx context.Context, b *cpsat.Builder, params *satpb.SatParameters) (*cpsat.Response, error) {
	library, err := cpsat.Find()
	if err != nil {
		return nil, err
	}
	model, err := b.Model()
	if err != nil {
		return nil, err
	}
	return library.Solve(ctx, model, params)
}

func mustSolve(t rapid.TB, b *cpsat.Builder) *cpsat.Response {
	t.Helper()
	response, err := solve(context.Background(), b, oneWorker())
	if err != nil {
		t.Fatal(err)
	}
	return response
}

// Each constraint, on variables that are fixed, must be feasible just when Go says that it holds.
func TestConstraintsMeanWhatTheySay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SliceOfN(rapid.Int64Range(0, 2), 3, 3).Draw(t, "integers")
		f := rapid.SliceOfN(rapid.Bool(), 2, 2).Draw(t, "booleans")
		for i := range 18 {
			b := cpsat.NewCpModelBuilder()
			x, y, z := b.NewIntVar(n[0], n[0]), b.NewIntVar(n[1], n[1]), b.NewIntVar(n[2], n[2])
			p, q := b.NewBoolVar(), b.NewBoolVar().Not()
			b.AddBoolAnd(map[bool]cpsat.BoolVar{true: p, false: p.Not()}[f[0]],
				map[bool]cpsat.BoolVar{true: q, false: q.Not()}[f[1]])
			one := map[bool]int64{true: 1}
			c := []struct {
				add   func()
				holds bool
			}{
				{func() { b.AddEquality(cpsat.Sum(x, y).AddConstant(-1), z) }, n[0]+n[1]-1 == n[2]},
				{func() { b.AddNotEqual(x, cpsat.Constant(1)) }, n[0] != 1},
				{func() { b.AddLessThan(x, y) }, n[0] < n[1]},
				{func() { b.AddLessOrEqual(x, q) }, n[0] <= one[f[1]]},
				{func() { b.AddGreaterThan(cpsat.NewLinearExpr().AddTerm(q, 2), y) }, 2*one[f[1]] > n[1]},
				{func() { b.AddGreaterOrEqual(x, y).OnlyEnforceIf(p, q) }, n[0] >= n[1] || !f[0] || !f[1]},
				{func() { b.AddLinearConstraint(cpsat.Sum(x, y).AddConstant(3), 4, 5) },
					n[0]+n[1] >= 1 && n[0]+n[1] <= 2},
				{func() { b.AddLinearConstraintForDomain(cpsat.Sum(x, y), cpsat.FromValues([]int64{4, 0, 1, 0})) },
					n[0]+n[1] < 2 || n[0]+n[1] == 4},
				{func() { b.AddElement(x, []int64{2, 0, 1}, y) }, (n[0]+2)%3 == n[1]},
				{func() { b.AddVariableElement(x, []cpsat.IntVar{y, x, z}, z) },
					[]int64{n[1], n[0], n[2]}[n[0]] == n[2]},
				{func() { b.AddAllDifferent(x, y, z) }, n[0] != n[1] && n[1] != n[2] && n[0] != n[2]},
				{func() { b.AddAllowedAssignments([]cpsat.IntVar{x, y}, [][]int64{{0, 1}, {1, 2}}) },
					n[0]+1 == n[1]},
				{func() { b.AddForbiddenAssignments([]cpsat.IntVar{x, y}, [][]int64{{0, 1}, {1, 2}}) }, n[0]+1 != n[1]},
				{func() { b.AddBoolOr(p, q) }, f[0] || f[1]},
				{func() { b.AddBoolAnd(p, q.Not()) }, f[0] && !f[1]},
				{func() { b.AddAtMostOne(p, q) }, !f[0] || !f[1]},
				{func() { b.AddExactlyOne(p, q) }, f[0] != f[1]},
				{func() { b.AddImplication(p, q) }, !f[0] || f[1]},
			}[i]
			c.add()
			if r := mustSolve(t, b); r.Feasible() != c.holds || r.Infeasible() == c.holds {
				t.Fatalf("constraint %d: %v, but it holds: %v", i, r.GetStatus(), c.holds)
			}
		}
	})
}

func TestBuilderKeepsItsFirstError(t *testing.T) {
	other := cpsat.NewCpModelBuilder()
	x, p := other.NewIntVar(0, 1), other.NewBoolVar()
	for name, misuse := range map[string]func(*cpsat.Builder){
		"linear":     func(b *cpsat.Builder) { b.AddEquality(x, cpsat.Constant(1)) },
		"mixed sum":  func(b *cpsat.Builder) { b.Minimize(cpsat.Sum(x, b.NewIntVar(0, 1))) },
		"enforce":    func(b *cpsat.Builder) { b.AddBoolOr().OnlyEnforceIf(p) },
		"assumption": func(b *cpsat.Builder) { b.AddAssumptions(p) },
		"hint":       func(b *cpsat.Builder) { b.AddBoolHint(p, true) },
		"zero value": func(b *cpsat.Builder) { b.AddAllDifferent(cpsat.IntVar{}) },
	} {
		b := cpsat.NewCpModelBuilder()
		misuse(b)
		b.NewIntVar(1, 0)
		if _, err := b.Model(); !errors.Is(err, cpsat.ErrMixedModels) {
			t.Errorf("%s: %v", name, err)
		}
	}
	b := cpsat.NewCpModelBuilder()
	b.AddEquality(cpsat.Constant(int64(math.MaxInt64)).AddConstant(1), b.NewIntVar(0, 1))
	if _, err := b.Model(); err == nil || !strings.Contains(err.Error(), "overflows") {
		t.Errorf("overflow: %v", err)
	}
}

func TestCoreAndHint(t *testing.T) {
	b := cpsat.NewCpModelBuilder()
	assumed := []cpsat.BoolVar{b.NewBoolVar(), b.NewBoolVar(), b.NewBoolVar().Not()}
	x := b.NewIntVar(0, 99)
	b.AddLessThan(x, cpsat.Constant(50)).OnlyEnforceIf(assumed[0])
	b.AddGreaterThan(x, cpsat.Constant(60)).OnlyEnforceIf(assumed[2])
	b.AddAssumptions(assumed...)
	if core := mustSolve(t, b).Core(assumed); !slices.Contains(core, 0) || !slices.Contains(core, 2) {
		t.Errorf("core %v", core)
	}
	b.ClearAssumptions()
	b.AddHint(x, 77)
	b.AddBoolHint(assumed[2], true)
	params := oneWorker()
	params.FixVariablesToTheirHintedValue = new(true)
	if r, err := solve(t.Context(), b, params); err != nil || r.Value(x) != 77 || !r.BoolValue(assumed[2]) {
		t.Errorf("hinted: %v, %v", r, err)
	}
}

func TestBadParameterIsAnError(t *testing.T) {
	_, err := solve(t.Context(), cpsat.NewCpModelBuilder(), &satpb.SatParameters{NumWorkers: new(int32(-3))})
	if !errors.Is(err, cpsat.ErrInvalid) || !strings.Contains(err.Error(), "num_workers") {
		t.Error(err)
	}
}

func TestLoadRefusesOtherFiles(t *testing.T) {
	if _, err := cpsat.Load("cpsat_test.go"); err == nil || !strings.Contains(err.Error(), "cpsat_test.go") {
		t.Error(err)
	}
}

// pigeonhole is infeasible, and out of reach for clause learning alone.
func pigeonhole() (*cpsat.Builder, *satpb.SatParameters) {
	b, holes := cpsat.NewCpModelBuilder(), make([][]cpsat.BoolVar, 20)
	for range len(holes) + 1 {
		var places []cpsat.BoolVar
		for h := range holes {
			places = append(places, b.NewBoolVar())
			holes[h] = append(holes[h], places[h])
		}
		b.AddBoolOr(places...)
	}
	for _, hole := range holes {
		b.AddAtMostOne(hole...)
	}
	params := oneWorker()
	params.CpModelPresolve, params.SymmetryLevel, params.LinearizationLevel = new(false), new(int32(0)), new(int32(0))
	return b, params
}

func TestCancelStopsSolvesInManyGoroutines(t *testing.T) {
	var wg sync.WaitGroup
	for i := range 16 {
		wg.Go(func() {
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(time.Duration(i)*3*time.Millisecond, cancel)
			b, params := pigeonhole()
			if r, err := solve(ctx, b, params); err != nil || r.GetStatus() != satpb.CpSolverStatus_UNKNOWN {
				t.Errorf("%v, %v", r, err)
			}
		})
	}
	wg.Wait()
}

func TestSolvesLeakNoNativeMemory(t *testing.T) {
	puzzletest.Long(t)
	resident := func() (pages int) {
		debug.FreeOSMemory()
		text, err := os.ReadFile("/proc/self/statm")
		if err != nil {
			t.Skip("no /proc to read memory use from")
		}
		if _, err := fmt.Sscan(string(text), &pages, &pages); err != nil {
			t.Fatal(err)
		}
		return pages
	}
	b := cpsat.NewCpModelBuilder()
	b.NewIntVar(0, 9)
	model, _ := b.Model()
	library := puzzletest.ORTools(t)
	run := func(n int) {
		for range n {
			if r, err := library.Solve(t.Context(), model, oneWorker()); err != nil || !r.Feasible() {
				t.Fatal(r, err)
			}
		}
	}
	const solves = 100_000
	run(2000)
	before := resident()
	run(solves)
	// The response alone takes over 100 bytes.
	if grown := (resident() - before) * os.Getpagesize(); grown > 60*solves {
		t.Errorf("%d solves took %d more bytes", solves, grown)
	}
}
