package solver_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/internal/puzzletest"
	"pipscp/internal/store/config"
	"pipscp/internal/task/explain"
	"pipscp/model"
	"pipscp/solver"
)

var samples = []string{"pips.txt", "magnets.txt"}

func TestUnexpandedElementsAreNoProof(t *testing.T) {
	for _, name := range samples {
		p := puzzletest.Sample(t, name)
		for _, encoding := range model.Encodings() {
			options := solver.Options{Encoding: encoding}
			options.Parameters = &satpb.SatParameters{NumWorkers: new(int32(1)), MaxPresolveIterations: new(int32(0))}
			if got := solve(t, p, options); got.Status != solver.Solved {
				t.Errorf("%s, %s, no presolve iterations: %+v", name, encoding, got)
			}
			options.Parameters = &satpb.SatParameters{NumWorkers: new(int32(1)), DisableConstraintExpansion: new(true)}
			got, err := solver.Solve(t.Context(), p, options)
			refused := errors.Is(err, cpsat.ErrInvalid) && strings.Contains(err.Error(), "disable_constraint_expansion")
			if refused != (encoding == model.Element) || !refused && got.Status != solver.Solved {
				t.Errorf("%s, %s, no expansion: %+v, %v", name, encoding, got, err)
			}
		}
	}
}

func TestAllCoresOfTheMachineNeedASecondOpinion(t *testing.T) {
	for workers, want := range map[int32]int{0: 2, 1: 1, 10: 2} {
		var log strings.Builder
		params := &satpb.SatParameters{NumWorkers: &workers, CpModelPresolve: new(false)}
		got := solve(t, puzzletest.Sample(t, "slip.txt"), solver.Options{Parameters: params, Log: &log})
		if runs := strings.Count(log.String(), "Starting CP-SAT solver"); got.Status != solver.Infeasible || runs != want {
			t.Errorf("%d workers: %s after %d runs, want %d", workers, got.Status, runs, want)
		}
	}
}

// tellingValues returns the values of a field at which CP-SAT is most likely to take another path.
func tellingValues(field protoreflect.FieldDescriptor) (values []protoreflect.Value) {
	add := func(all ...any) {
		for _, v := range all {
			values = append(values, protoreflect.ValueOf(v))
		}
	}
	switch field.Kind() {
	case protoreflect.BoolKind:
		add(false, true)
	case protoreflect.Int32Kind:
		add(int32(-1), int32(0), int32(1), int32(2), int32(12))
	case protoreflect.Int64Kind:
		add(int64(-1), int64(0), int64(1), int64(math.MaxInt64))
	case protoreflect.DoubleKind:
		add(-1.0, 0.0, 0.5, 1.0, 1e9)
	case protoreflect.EnumKind:
		for i := range field.Enum().Values().Len() {
			add(field.Enum().Values().Get(i).Number())
		}
	case protoreflect.StringKind:
		add("", "default_lp")
	default:
		add((&satpb.SatParameters{Name: new("mine"), MaxPresolveIterations: new(int32(0))}).ProtoReflect())
	}
	return values
}

// A change is one field of the parameters with one value.
type change struct {
	field protoreflect.FieldDescriptor
	value protoreflect.Value
}

func (c change) on(base *satpb.SatParameters) *satpb.SatParameters {
	params := proto.CloneOf(base)
	if c.field.IsList() {
		params.ProtoReflect().Mutable(c.field).List().Append(c.value)
	} else {
		params.ProtoReflect().Set(c.field, c.value)
	}
	return params
}

func allChanges() (changes []change) {
	fields := (&satpb.SatParameters{}).ProtoReflect().Descriptor().Fields()
	for i := range fields.Len() {
		for _, value := range tellingValues(fields.Get(i)) {
			changes = append(changes, change{fields.Get(i), value})
		}
	}
	return changes
}

// Some values make CP-SAT abort, which is no false answer. So the sweep runs in a child process,
// which is started again after the change that ended it.
func TestNoParameterGivesAFalseAnswer(t *testing.T) {
	puzzletest.Long(t)
	changes := allChanges()
	if from, err := strconv.Atoi(os.Getenv("TEST_SWEEP_FROM")); err == nil {
		for i := from; i < len(changes); i++ {
			fmt.Println("change", i)
			sweep(t, changes[i])
		}
		return
	}
	aborts := 0
	for from := -1; from+1 < len(changes); {
		from++
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
		child.Env = append(os.Environ(), fmt.Sprint("TEST_SWEEP_FROM=", from))
		out, err := child.Output()
		for line := range strings.Lines(string(out)) {
			if strings.HasPrefix(line, "false answer") {
				t.Error(line)
			}
			_, _ = fmt.Sscanf(line, "change %d", &from) // other lines leave it as it is
		}
		if err != nil {
			t.Logf("%s = %v aborts", changes[from].field.Name(), changes[from].value)
			aborts++
		}
	}
	if aborts > len(changes)/50 {
		t.Errorf("%d of %d changes aborted, so the sweep shows little", aborts, len(changes))
	}
}

// loose has puzzles with more solutions than are found one at a time, some of which presolve could drop.
var loose = []string{"4x3:....,2..,....,...,LRTTLRBBLRLR", "A.\n..\n..\n\nA <3\n\n12 34 00"}

// sweep counts, lists and explains under one change, with presolve on and off.
func sweep(t *testing.T, c change) {
	for _, presolve := range []bool{false, true} {
		for _, encoding := range []model.Encoding{model.Element, model.Regional} {
			base := &satpb.SatParameters{NumWorkers: new(int32(1))}
			if encoding == model.Element {
				base = proto.CloneOf(config.Default().Options(io.Discard)["pips"].Stages[0].Parameters)
			}
			base.CpModelPresolve = &presolve
			options := solver.Options{Engine: solver.CPSAT, Encoding: encoding, Parameters: c.on(base), TimeLimit: time.Second}
			for _, fault := range falseAnswers(t, options) {
				fmt.Printf("false answer: %s = %v, %s, presolve %v: %s\n", c.field.Name(), c.value, encoding, presolve, fault)
			}
		}
	}
}

// falseAnswers holds CP-SAT to brute force. An error or an undecided run is no false answer.
func falseAnswers(t *testing.T, options solver.Options) (faults []string) {
	for _, text := range loose {
		p := puzzletest.Parse(t, text)
		want := len(puzzletest.BruteForce(p))
		got, err := solver.Count(t.Context(), p, solver.CountOptions{Options: options})
		if err == nil && got.Complete && got.Count.Int64() != int64(want) {
			faults = append(faults, fmt.Sprintf("it counts %v of %d for %s", got.Count, want, p.Kind()))
		}
		if err != nil || got.Status == solver.Unknown {
			return faults // each further run would take its whole limit
		}
	}
	for _, name := range samples {
		p := puzzletest.Sample(t, name)
		want := count(t, p, solver.CountOptions{}).Count
		got, err := solver.All(t.Context(), p, solver.CountOptions{Options: options}, nil)
		if err == nil && got.Complete && got.Count.Cmp(want) != 0 {
			faults = append(faults, fmt.Sprintf("it lists %v of %v for %s", got.Count, want, name))
		}
	}
	slip := puzzletest.Parse(t, "AB\nC.\n\nA 1\nB 3\nC 4\n\n12 34")
	x, err := explain.Explain(t.Context(), slip, options, 0)
	if err != nil || x.Status == solver.Unknown {
		return faults
	}
	if x.Status != solver.Infeasible || len(puzzletest.BruteForce(slip.Keep(x.Conflict))) > 0 {
		faults = append(faults, fmt.Sprintf("it says %s, with the conflict %v", x.Status, x.Conflict))
	}
	return faults
}

func TestPresolveDropsNoSolutionFromACount(t *testing.T) {
	for _, encoding := range model.Encodings() {
		for _, params := range []*satpb.SatParameters{
			{NumWorkers: new(int32(1)), KeepAllFeasibleSolutionsInPresolve: new(false)},
			{NumWorkers: new(int32(1)), FillTightenedDomainsInResponse: new(true)},
		} {
			for _, fault := range falseAnswers(t, solver.Options{Engine: solver.CPSAT, Encoding: encoding, Parameters: params}) {
				t.Errorf("%s, %v: %s", encoding, params, fault)
			}
		}
	}
}
