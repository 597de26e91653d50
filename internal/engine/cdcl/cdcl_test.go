package cdcl_test

import (
	"math/rand/v2"
	"testing"

	"pipscp/internal/engine/cdcl"
)

func always() bool { return true }

func holds(c cdcl.Constraint, value func(cdcl.Variable) bool) bool {
	sum := int64(0)
	for _, t := range c.Terms {
		if value(t.Variable) {
			sum += t.Coefficient
		}
	}
	return sum == c.Bound || sum > c.Bound && !c.Equal
}

func allHold(constraints []cdcl.Constraint, assumed []cdcl.Literal, value func(cdcl.Variable) bool) bool {
	for _, l := range assumed {
		if value(l.Variable()) == l.Negated() {
			return false
		}
	}
	for _, c := range constraints {
		if !holds(c, value) {
			return false
		}
	}
	return true
}

const variables = 12

// randomConstraints often give two neighbours the same coefficient, so that they share a column.
func randomConstraints(rng *rand.Rand) []cdcl.Constraint {
	constraints := make([]cdcl.Constraint, 2+rng.IntN(7))
	for i := range constraints {
		c := &constraints[i]
		c.Equal = rng.IntN(4) == 0
		var coefficient int64
		for v := range cdcl.Variable(variables) {
			if v%3 != 1 {
				coefficient = rng.Int64N(9) - 4
			}
			if coefficient != 0 {
				c.Terms = append(c.Terms, cdcl.Term{Coefficient: coefficient, Variable: v})
				c.Bound += coefficient * rng.Int64N(2)
			}
		}
	}
	return constraints
}

func TestAgreesWithEnumeration(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 1))
	seen := map[cdcl.Status]int{}
	for i := range 600 {
		constraints := randomConstraints(rng)
		s := cdcl.New(variables, nil)
		for _, c := range constraints {
			s.Add(c)
		}
		if i%3 > 0 {
			s.Relax(constraints, nil, always)
		}
		for range 4 {
			var assumed []cdcl.Literal
			for range rng.IntN(4) {
				assumed = append(assumed, cdcl.Literal(rng.IntN(2*variables)))
			}
			want := cdcl.Unsatisfiable
			for bits := range 1 << variables {
				if allHold(constraints, assumed, func(v cdcl.Variable) bool { return bits>>v&1 == 1 }) {
					want = cdcl.Satisfiable
					break
				}
			}
			got := s.Solve(assumed, always)
			if got != want || got == cdcl.Satisfiable && !allHold(constraints, assumed, s.Value) {
				t.Fatalf("status %d, want %d, for %v under %v", got, want, constraints, assumed)
			}
			seen[got]++
		}
	}
	if seen[cdcl.Satisfiable] < 500 || seen[cdcl.Unsatisfiable] < 500 {
		t.Errorf("too few of one kind were compared: %v", seen)
	}
}

// Clause learning needs a proof of exponential length that 13 pigeons do not fit 12 holes.
func TestTheRelaxationCountsPigeons(t *testing.T) {
	const holes = 12
	constraints := make([]cdcl.Constraint, 2*holes+1)
	for v := range cdcl.Variable(holes * (holes + 1)) {
		hole := &constraints[v%holes]
		pigeon := &constraints[holes+v/holes]
		hole.Terms = append(hole.Terms, cdcl.Term{Coefficient: -1, Variable: v})
		hole.Bound = -1
		pigeon.Terms = append(pigeon.Terms, cdcl.Term{Coefficient: 1, Variable: v})
		pigeon.Bound = 1
	}
	s := cdcl.New(holes*(holes+1), nil)
	for _, c := range constraints {
		s.Add(c)
	}
	if got := s.Solve(nil, func() bool { return s.Conflicts < 2000 }); got != cdcl.Undecided {
		t.Errorf("without the relaxation: %d", got)
	}
	s.Relax(constraints, nil, always)
	if !s.Refuted() {
		t.Error("the relaxation did not refute it")
	}
}

// Each corner of a graph is to touch one chosen edge, but their number is odd. Fractions of edges would do,
// so a relaxation sees that only by a cut.
func TestZeroHalfCutsSeeParity(t *testing.T) {
	const corners = 9
	constraints := make([]cdcl.Constraint, corners)
	for edge := range cdcl.Variable(2 * corners) {
		from := edge / 2
		for _, corner := range []cdcl.Variable{from, (from + 1 + edge%2) % corners} {
			c := &constraints[corner]
			*c = cdcl.Constraint{Terms: append(c.Terms, cdcl.Term{Coefficient: 1, Variable: edge}), Bound: 1, Equal: true}
		}
	}
	s := cdcl.New(2*corners, nil)
	for _, c := range constraints {
		s.Add(c)
	}
	s.Relax(constraints, nil, always)
	if !s.Refuted() || s.Decisions > 0 {
		t.Errorf("refuted: %v, after %d decisions", s.Refuted(), s.Decisions)
	}
}
