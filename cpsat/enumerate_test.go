package cpsat_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
)

type (
	builder = *cpsat.Builder
	ints    = []cpsat.IntVar
	bools   = []cpsat.BoolVar
)

// A meaning pairs a constraint with a Go function that says when it holds.
// Both see the integer variables first, and then the literals as 0 or 1.
type meaning struct {
	ranges   [][2]int64
	literals int
	add      func(b builder, x ints, p bools) cpsat.Constraint
	holds    func(v []int64) bool
}

func same(n int, lo, hi int64) [][2]int64 { return slices.Repeat([][2]int64{{lo, hi}}, n) }

func apart(start1, size1, start2, size2 int64) bool {
	return start1+size1 <= start2 || start2+size2 <= start1
}

// The graph of the circuit tests: three nodes, with all arcs between them and a loop at node 2.
var arcs = [][2]int32{{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}, {2, 2}}

func among(v []int64, rows ...[]int64) bool {
	return slices.ContainsFunc(rows, func(row []int64) bool { return slices.Equal(row, v) })
}

var tours = [][]int64{{1, 0, 0, 1, 1, 0, 0}, {0, 1, 1, 0, 0, 1, 0}, {1, 0, 1, 0, 0, 0, 1}}

var meanings = map[string]meaning{
	"or": {nil, 3,
		func(b builder, _ ints, p bools) cpsat.Constraint { return b.AddAtLeastOne(p...) },
		func(v []int64) bool { return v[0]+v[1]+v[2] >= 1 }},
	"and": {nil, 2,
		func(b builder, _ ints, p bools) cpsat.Constraint {
			return b.AddBoolAnd(p[0], p[1], b.TrueVar(), b.FalseVar().Not())
		},
		func(v []int64) bool { return v[0]+v[1] == 2 }},
	"xor": {nil, 3,
		func(b builder, _ ints, p bools) cpsat.Constraint { return b.AddBoolXor(p...) },
		func(v []int64) bool { return (v[0]+v[1]+v[2])%2 == 1 }},
	"at most one": {nil, 3,
		func(b builder, _ ints, p bools) cpsat.Constraint { return b.AddAtMostOne(p...) },
		func(v []int64) bool { return v[0]+v[1]+v[2] <= 1 }},
	"exactly one": {nil, 3,
		func(b builder, _ ints, p bools) cpsat.Constraint { return b.AddExactlyOne(p...) },
		func(v []int64) bool { return v[0]+v[1]+v[2] == 1 }},
	"linear": {same(2, -2, 2), 1,
		func(b builder, x ints, p bools) cpsat.Constraint {
			sum := cpsat.NewLinearExpr().AddSum(x[0], b.NewConstant(1))
			sum.AddWeightedSum([]cpsat.LinearArgument{x[1], p[0]}, []int64{-2, 3})
			return b.AddLinearConstraint(sum, 0, 2)
		},
		func(v []int64) bool { return slices.Contains([]int64{0, 1, 2}, v[0]+1-2*v[1]+3*v[2]) }},
	"max": {same(3, -2, 2), 0,
		func(b builder, x ints, _ bools) cpsat.Constraint { return b.AddMaxEquality(x[0], x[1], x[2]) },
		func(v []int64) bool { return v[0] == max(v[1], v[2]) }},
	"min": {same(2, -2, 2), 1,
		func(b builder, x ints, p bools) cpsat.Constraint { return b.AddMinEquality(x[0], x[1], p[0]) },
		func(v []int64) bool { return v[0] == min(v[1], v[2]) }},
	"abs": {same(2, -3, 3), 0,
		func(b builder, x ints, _ bools) cpsat.Constraint {
			return b.AddAbsEquality(x[0], cpsat.Sum(x[1]).AddConstant(1))
		},
		func(v []int64) bool { return v[0] == max(v[1]+1, -v[1]-1) }},
	"product": {same(3, -2, 2), 1,
		func(b builder, x ints, p bools) cpsat.Constraint {
			return b.AddMultiplicationEquality(x[0], x[1], x[2], p[0])
		},
		func(v []int64) bool { return v[0] == v[1]*v[2]*v[3] }},
	"division": {[][2]int64{{-3, 3}, {-5, 5}, {1, 3}}, 0,
		func(b builder, x ints, _ bools) cpsat.Constraint { return b.AddDivisionEquality(x[0], x[1], x[2]) },
		func(v []int64) bool { return v[0] == v[1]/v[2] }},
	"modulo": {[][2]int64{{-3, 3}, {-5, 5}, {1, 3}}, 0,
		func(b builder, x ints, _ bools) cpsat.Constraint { return b.AddModuloEquality(x[0], x[1], x[2]) },
		func(v []int64) bool { return v[0] == v[1]%v[2] }},
	"all different": {same(2, 0, 2), 1,
		func(b builder, x ints, p bools) cpsat.Constraint {
			return b.AddAllDifferentExprs(x[0], cpsat.Sum(x[1]).AddConstant(1), p[0])
		},
		func(v []int64) bool { return v[0] != v[1]+1 && v[0] != v[2] && v[1]+1 != v[2] }},
	"element": {same(4, 0, 1), 0,
		func(b builder, x ints, _ bools) cpsat.Constraint { return b.AddVariableElement(x[0], x[1:3], x[3]) },
		func(v []int64) bool { return v[1+v[0]] == v[3] }},
	"table": {same(2, 0, 2), 0,
		func(b builder, x ints, _ bools) cpsat.Constraint {
			table := cpsat.TableConstraint{Constraint: b.AddAllowedAssignments(x, [][]int64{{0, 1}})}
			table.AddTuple(2, 0)
			return table.Constraint
		},
		func(v []int64) bool { return among(v, []int64{0, 1}, []int64{2, 0}) }},
	"empty table": {same(2, 0, 2), 0,
		func(b builder, x ints, _ bools) cpsat.Constraint { return b.AddAllowedAssignments(x, nil) },
		func([]int64) bool { return false }},
	"inverse": {same(6, 0, 2), 0,
		func(b builder, x ints, _ bools) cpsat.Constraint { return b.AddInverseConstraint(x[:3], x[3:]) },
		func(v []int64) bool { return v[3+v[0]] == 0 && v[3+v[1]] == 1 && v[3+v[2]] == 2 }},
	"automaton": {same(3, 0, 2), 0,
		func(b builder, x ints, _ bools) cpsat.Constraint {
			remainder := b.AddAutomaton(x, 1, []int64{0})
			for state := range int64(3) {
				remainder.AddTransition(state, 2*state%3, 0)
				remainder.AddTransition(state, (2*state+1)%3, 1)
			}
			return remainder.Constraint
		},
		func(v []int64) bool { return slices.Max(v) < 2 && (8+4*v[0]+2*v[1]+v[2])%3 == 0 }},
	"circuit": {nil, len(arcs),
		func(b builder, _ ints, p bools) cpsat.Constraint {
			circuit := b.AddCircuitConstraint()
			for i, arc := range arcs {
				circuit.AddArc(arc[0], arc[1], p[i])
			}
			return circuit.Constraint
		},
		func(v []int64) bool { return among(v, tours...) }},
	"routes": {nil, len(arcs),
		func(b builder, _ ints, p bools) cpsat.Constraint {
			routes := b.AddMultipleCircuitConstraint()
			for i, arc := range arcs {
				routes.AddRoute(arc[0], arc[1], p[i])
			}
			return routes.Constraint
		},
		func(v []int64) bool { return among(v, tours...) || among(v, []int64{1, 1, 1, 0, 1, 0, 0}) }},
	"interval": {same(3, 0, 2), 1,
		func(b builder, x ints, p bools) cpsat.Constraint {
			b.NewOptionalIntervalVar(x[0], x[1], x[2], p[0])
			return cpsat.Constraint{}
		},
		func(v []int64) bool { return v[3] == 0 || v[0]+v[1] == v[2] }},
	"no overlap": {same(2, 0, 3), 1,
		func(b builder, x ints, p bools) cpsat.Constraint {
			first := b.NewIntervalVar(x[0], cpsat.Constant(2), cpsat.Sum(x[0]).AddConstant(2))
			return b.AddNoOverlap(first, b.NewOptionalFixedSizeIntervalVar(x[1], 1, p[0]))
		},
		func(v []int64) bool { return v[2] == 0 || apart(v[0], 2, v[1], 1) }},
	"no overlap 2D": {same(4, 0, 2), 0,
		func(b builder, x ints, _ bools) cpsat.Constraint {
			rectangles := b.AddNoOverlap2D()
			rectangles.AddRectangle(b.NewFixedSizeIntervalVar(x[0], 2), b.NewFixedSizeIntervalVar(x[1], 1))
			rectangles.AddRectangle(b.NewFixedSizeIntervalVar(x[2], 1), b.NewFixedSizeIntervalVar(x[3], 2))
			return rectangles.Constraint
		},
		func(v []int64) bool { return apart(v[0], 2, v[2], 1) || apart(v[1], 1, v[3], 2) }},
	"cumulative": {same(4, 0, 2), 0,
		func(b builder, x ints, _ bools) cpsat.Constraint {
			load := b.AddCumulative(x[3])
			load.AddDemand(b.NewFixedSizeIntervalVar(x[0], 2), cpsat.Constant(1))
			load.AddDemand(b.NewFixedSizeIntervalVar(x[1], 1), x[2])
			return load.Constraint
		},
		func(v []int64) bool { return 1+v[2] <= v[3] || apart(v[0], 2, v[1], 1) && max(1, v[2]) <= v[3] }},
	"reservoir": {same(2, 0, 2), 1,
		func(b builder, x ints, p bools) cpsat.Constraint {
			level := b.AddReservoirConstraint(0, 2)
			level.AddEvent(x[0], cpsat.Constant(2))
			level.AddOptionalEvent(x[1], cpsat.Constant(-1), p[0])
			return level.Constraint
		},
		func(v []int64) bool { return v[2] == 0 || v[0] <= v[1] }},
}

// assignments lists all the ways to take one value from each range.
func assignments(ranges [][2]int64) [][]int64 {
	if len(ranges) == 0 {
		return [][]int64{nil}
	}
	var all [][]int64
	for _, rest := range assignments(ranges[1:]) {
		for first := ranges[0][0]; first <= ranges[0][1]; first++ {
			all = append(all, append([]int64{first}, rest...))
		}
	}
	return all
}

// solutions returns the values of args in all of CP-SAT's solutions, sorted.
func solutions(b builder, args []cpsat.LinearArgument) ([][]int64, error) {
	params := oneWorker()
	params.EnumerateAllSolutions, params.FillAdditionalSolutionsInResponse = new(true), new(true)
	params.SolutionPoolSize = new(int32(5000))
	response, err := solve(context.Background(), b, params)
	if err != nil {
		return nil, err
	}
	if !response.Infeasible() && response.GetStatus() != satpb.CpSolverStatus_OPTIMAL {
		return nil, fmt.Errorf("the enumeration ended %v", response.GetStatus())
	}
	var all [][]int64
	for _, solution := range response.GetAdditionalSolutions() {
		one := cpsat.Response{CpSolverResponse: &satpb.CpSolverResponse{Solution: solution.GetValues()}}
		var values []int64
		for _, arg := range args {
			values = append(values, one.Value(arg))
		}
		all = append(all, values)
	}
	slices.SortFunc(all, slices.Compare)
	return slices.CompactFunc(all, slices.Equal), nil
}

func (m meaning) variables(b builder) (x ints, p bools) {
	for _, r := range m.ranges {
		x = append(x, b.NewIntVar(r[0], r[1]))
	}
	for range m.literals {
		p = append(p, b.NewBoolVar().Not())
	}
	return x, p
}

// check compares CP-SAT's solutions with all assignments. If conditional, one more literal enforces the constraint.
func (m meaning) check(t *testing.T, conditional bool) {
	b := cpsat.NewCpModelBuilder()
	x, p := m.variables(b)
	var args []cpsat.LinearArgument
	for _, v := range x {
		args = append(args, v)
	}
	for _, literal := range p {
		args = append(args, literal)
	}
	ranges := slices.Concat(m.ranges, same(m.literals, 0, 1))
	n := len(ranges)
	constraint := m.add(b, x, p)
	if conditional {
		condition := b.NewBoolVar()
		constraint.OnlyEnforceIf(condition)
		args = append(args, condition)
		ranges = append(ranges, [2]int64{0, 1})
	}
	want := slices.DeleteFunc(assignments(ranges), func(v []int64) bool {
		return (!conditional || v[n] == 1) && !m.holds(v[:n])
	})
	slices.SortFunc(want, slices.Compare)
	got, err := solutions(b, args)
	if err != nil || !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %d solutions, want %d: %v\n%v\n%v", len(got), len(want), err, got, want)
	}
}

func TestConstraintsAgreeWithEnumeration(t *testing.T) {
	for name, m := range meanings {
		t.Run(name, func(t *testing.T) { m.check(t, false) })
		// An interval's presence is its condition, and the other two refuse one.
		if name != "interval" && name != "division" && name != "modulo" {
			t.Run(name+" if", func(t *testing.T) { m.check(t, true) })
		}
	}
}

// CP-SAT calls a model infeasible if it cannot load one of its constraints.
func TestWithoutExpansionAConstraintIsSolvedOrRefused(t *testing.T) {
	for name, m := range meanings {
		b := cpsat.NewCpModelBuilder()
		x, p := m.variables(b)
		m.add(b, x, p)
		solvable := slices.ContainsFunc(assignments(slices.Concat(m.ranges, same(m.literals, 0, 1))), m.holds)
		params := oneWorker()
		params.MaxPresolveIterations = new(int32(0))
		if r, err := solve(t.Context(), b, params); err != nil || r.Feasible() != solvable {
			t.Errorf("%s with no iteration of presolve: %v, %v", name, r.GetStatus(), err)
		}
		params.DisableConstraintExpansion = new(true)
		if r, err := solve(t.Context(), b, params); r.Feasible() != solvable && !errors.Is(err, cpsat.ErrInvalid) {
			t.Errorf("%s without expansion: %v, %v", name, r.GetStatus(), err)
		}
	}
}

func TestEveryKindOfConstraintIsEnumerated(t *testing.T) {
	b := cpsat.NewCpModelBuilder()
	for _, m := range meanings {
		m.add(b, slices.Repeat(ints{b.NewIntVar(0, 1)}, len(m.ranges)), slices.Repeat(bools{b.TrueVar()}, m.literals))
	}
	model, err := b.Model()
	if err != nil {
		t.Fatal(err)
	}
	kinds := new(satpb.ConstraintProto).ProtoReflect().Descriptor().Oneofs().ByName("constraint")
	seen := map[string]bool{"dummy_constraint": true} // for CP-SAT's own presolve
	for _, c := range model.GetConstraints() {
		seen[c.ProtoReflect().WhichOneof(kinds).TextName()] = true
	}
	if len(seen) != kinds.Fields().Len() {
		t.Errorf("of %d kinds, only %v", kinds.Fields().Len(), seen)
	}
}
