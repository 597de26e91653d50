package cpsat_test

import (
	"regexp"
	"testing"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
)

// A tour adds a constraint on arcs, and returns it with the function that adds an arc.
type tour func(b builder) (cpsat.Constraint, func(tail, head int32, chosen cpsat.BoolVar))

func circuit(b builder) (cpsat.Constraint, func(int32, int32, cpsat.BoolVar)) {
	c := b.AddCircuitConstraint()
	return c.Constraint, c.AddArc
}

func routes(b builder) (cpsat.Constraint, func(int32, int32, cpsat.BoolVar)) {
	c := b.AddMultipleCircuitConstraint()
	return c.Constraint, c.AddRoute
}

// couriers has each courier take two roads at least, and one of them tour the whole town. A step to the next
// stop costs 1 and any other road more, so the optimum is one for each stop and two for each other courier.
func couriers(add tour) (b builder, optimum float64) {
	const people, stops = 5, 9
	b = cpsat.NewCpModelBuilder()
	cost := cpsat.NewLinearExpr()
	var onDuty bools
	for person := range people {
		constraint, addArc := add(b)
		taken := cpsat.NewLinearExpr()
		for from := range int32(stops) {
			for step := int32(1); step < stops; step++ {
				road := b.NewBoolVar()
				addArc(from, (from+step)%stops, road)
				taken.Add(road)
				cost.AddTerm(road, int64(1+(step-1)*(2+from+int32(person))))
			}
		}
		onDuty = append(onDuty, b.NewBoolVar())
		constraint.OnlyEnforceIf(onDuty[person])
		b.AddGreaterOrEqual(taken, cpsat.Constant(2))
	}
	b.AddBoolOr(onDuty...)
	b.Minimize(cost)
	return b, stops + 2*(people-1)
}

var unsafeWorkers = regexp.MustCompile(`(first solution|interleaved) subsolvers?: \[.*\b(fj|ls|routing)`)

func TestAConditionalTourDoesNotCrash(t *testing.T) {
	for kind, add := range map[string]tour{"circuit": circuit, "routes": routes} {
		b, optimum := couriers(add)
		for name, params := range map[string]*satpb.SatParameters{
			"many workers":      {NumWorkers: new(int32(16))},
			"interleaved":       {NumWorkers: new(int32(1)), InterleaveSearch: new(true)},
			"more local search": {NumWorkers: new(int32(8)), NumViolationLs: new(int32(4))},
			"no neighbourhoods": {NumWorkers: new(int32(8)), UseLns: new(false)},
			"only local search": {NumWorkers: new(int32(8)), UseLsOnly: new(true)},
		} {
			t.Run(kind+" with "+name, func(t *testing.T) {
				params.LogSearchProgress = new(true)
				r, err := solve(t.Context(), b, params)
				if err != nil || r.GetStatus() != satpb.CpSolverStatus_OPTIMAL || r.GetObjectiveValue() != optimum {
					t.Fatalf("%v, %v; want OPTIMAL %v", r, err, optimum)
				}
				// Whether the crash comes depends on which worker is quickest, so none of these may start.
				if line := unsafeWorkers.FindString(r.GetSolveLog()); line != "" {
					t.Errorf("a worker that can crash was started: %s", line)
				}
			})
		}
	}
}
