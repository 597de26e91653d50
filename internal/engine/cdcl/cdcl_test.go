package cdcl_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pipscp/internal/engine/cdcl"
	"pipscp/internal/row"
)

func always() bool { return true }

func holds(r row.Row, values []int) bool {
	sum := int64(0)
	for _, t := range r.Terms {
		sum += t.Coefficient * int64(values[t.Variable])
	}
	return sum == r.Bound || sum > r.Bound && !r.Equal
}

func allHold(facts []cdcl.Fact, values []int) bool {
	return !slices.ContainsFunc(facts, func(f cdcl.Fact) bool { return !holds(f.Row, values) })
}

// randomProblem has Booleans, wide integers and constants. Each row holds at some point, so most are tight.
func randomProblem(rng *rand.Rand) (most []int, facts []cdcl.Fact) {
	for size := 1; size < 2000; {
		most = append(most, []int{0, 1, 1, 1, 2, 3, 6}[rng.IntN(7)])
		size *= most[len(most)-1] + 1
	}
	facts = make([]cdcl.Fact, 2+rng.IntN(5))
	for i := range facts {
		f := &facts[i]
		f.Equal = rng.IntN(3) == 0
		for v, n := range most {
			if coefficient := rng.Int64N(9) - 4; coefficient != 0 && rng.IntN(4) > 0 {
				f.Terms = append(f.Terms, row.Term{Coefficient: coefficient, Variable: row.Var(v)})
				f.Bound += coefficient * rng.Int64N(int64(n)+1)
			}
		}
	}
	return most, facts
}

// solutions tries all values.
func solutions(most []int, facts []cdcl.Fact) (all [][]int) {
	values := make([]int, len(most))
	for {
		if allHold(facts, values) {
			all = append(all, slices.Clone(values))
		}
		v := 0
		for ; v < len(most) && values[v] == most[v]; v++ {
			values[v] = 0
		}
		if v == len(most) {
			return all
		}
		values[v]++
	}
}

// A wrong reason gives a clause that cuts off solutions, so the solver must list them all.
func TestListsWhatEnumerationDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 1))
	var jumps, pivots, solvable int64
	for i := range 1000 {
		most, facts := randomProblem(rng)
		want := solutions(most, facts)
		s := cdcl.New(most, facts, uint64(i), nil)
		if i%3 > 0 {
			s.Relax(facts, nil, 1)
			s.TryRelaxations(always) // which leaves the relaxation its turn
		}
		v := rng.IntN(len(most))
		if k := rng.IntN(most[v] + 1); k > 0 {
			reached := slices.ContainsFunc(want, func(values []int) bool { return values[v] >= k })
			if got := s.Solve([]cdcl.Literal{s.AtLeast(row.Var(v), k)}, always); (got == cdcl.Satisfiable) != reached {
				t.Fatalf("status %d with variable %d at %d or more, for %v and %v", got, v, k, most, facts)
			}
		}
		listed := 0
		for ; s.Solve(nil, always) == cdcl.Satisfiable && listed <= len(want); listed++ {
			if values := exclude(s, most); !allHold(facts, values) {
				t.Fatalf("%v is no solution of %v", values, facts)
			}
		}
		if listed != len(want) {
			t.Fatalf("%d solutions, want %d, for %v and %v", listed, len(want), most, facts)
		}
		jumps, pivots, solvable = jumps+s.Jumps, pivots+s.Pivots, solvable+int64(min(listed, 1))
	}
	if jumps < 1000 || pivots < 1000 || solvable < 200 || solvable > 800 {
		t.Errorf("too little was reached: %d jumps, %d pivots, %d solvable", jumps, pivots, solvable)
	}
}

// exclude rules out the solver's solution, and returns it.
func exclude(s *cdcl.Solver, most []int) (values []int) {
	var differs []cdcl.Literal
	for v, n := range most {
		value := s.Value(row.Var(v))
		values = append(values, value)
		if value > 0 {
			differs = append(differs, s.AtLeast(row.Var(v), value).Not())
		}
		if value < n {
			differs = append(differs, s.AtLeast(row.Var(v), value+1))
		}
	}
	s.AddClause(differs)
	return values
}

// Rungs that knew nothing of each other would need a search for this.
func TestARowBoundsAnInteger(t *testing.T) {
	sum := cdcl.Fact{Row: row.Row{Terms: []row.Term{{Coefficient: -1, Variable: 4}}, Equal: true}}
	facts := []cdcl.Fact{{Row: row.Row{Terms: sum.Terms, Bound: -2}}}
	for v := range row.Var(4) {
		sum.Terms = append(sum.Terms, row.Term{Coefficient: 1, Variable: v})
		facts = append(facts, cdcl.Fact{Row: row.Row{Terms: sum.Terms[v+1:], Bound: int64(min(v, 1))}})
	}
	if s := cdcl.New([]int{1, 1, 1, 1, 4}, append(facts, sum), 0, nil); !s.Refuted() {
		t.Error("three true parts fit a sum of 2")
	}
}

// Clause learning needs a proof of exponential length that 13 pigeons do not fit 12 holes.
func TestTheRelaxationCountsPigeons(t *testing.T) {
	const holes = 12
	constraints := make([]cdcl.Fact, 2*holes+1)
	for v := range row.Var(holes * (holes + 1)) {
		hole := &constraints[v%holes]
		pigeon := &constraints[holes+v/holes]
		hole.Terms = append(hole.Terms, row.Term{Coefficient: -1, Variable: v})
		hole.Bound = -1
		pigeon.Terms = append(pigeon.Terms, row.Term{Coefficient: 1, Variable: v})
		pigeon.Bound = 1
	}
	s := cdcl.New(slices.Repeat([]int{1}, holes*(holes+1)), constraints, 0, nil)
	if got := s.Solve(nil, func() bool { return s.Conflicts < 2000 }); got != cdcl.Undecided {
		t.Errorf("without the relaxation: %d", got)
	}
	s.Relax(constraints, nil, 1)
	s.TryRelaxations(always)
	if !s.Refuted() {
		t.Error("the relaxation did not refute it")
	}
}

// Each corner of a graph is to touch one chosen edge, but their number is odd. Fractions of edges would do,
// so a relaxation sees that only by a cut.
func TestZeroHalfCutsSeeParity(t *testing.T) {
	const corners = 9
	constraints := make([]cdcl.Fact, corners)
	for edge := range row.Var(2 * corners) {
		from := edge / 2
		for _, corner := range []row.Var{from, (from + 1 + edge%2) % corners} {
			c := &constraints[corner]
			c.Row = row.Row{Terms: append(c.Terms, row.Term{Coefficient: 1, Variable: edge}), Bound: 1, Equal: true}
		}
	}
	s := cdcl.New(slices.Repeat([]int{1}, 2*corners), constraints, 0, nil)
	s.Relax(constraints, nil, 1)
	s.TryRelaxations(always)
	if !s.Refuted() || s.Decisions > 0 {
		t.Errorf("refuted: %v, after %d decisions", s.Refuted(), s.Decisions)
	}
}
