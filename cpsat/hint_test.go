package cpsat_test

import (
	"testing"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/internal/puzzletest"
)

// The abort needs the search to end at one moment, hence the many solves.
func TestAskingToRepairAHintDoesNotAbort(t *testing.T) {
	library := puzzletest.ORTools(t)
	const n = 14
	b := cpsat.NewCpModelBuilder()
	total := cpsat.NewLinearExpr()
	places := make([]cpsat.IntVar, n)
	var want float64
	for i := range int64(n) {
		places[i] = b.NewIntVar(0, n)
		total.AddTerm(places[i], n-i)
		want += float64(i * (n - i)) // the heaviest goes first
		if i < n/2 {
			b.AddHint(places[i], i)
		}
	}
	b.AddAllDifferent(places...)
	b.Minimize(total)
	model, err := b.Model()
	if err != nil {
		t.Fatal(err)
	}
	for i := range 150 {
		params := &satpb.SatParameters{RepairHint: new(true), FixVariablesToTheirHintedValue: new(true)}
		params.NumWorkers = new(int32(8))
		r, err := library.Solve(t.Context(), model, params)
		if err != nil || r.GetStatus() != satpb.CpSolverStatus_OPTIMAL || r.GetObjectiveValue() != want {
			t.Fatalf("%v, %v; want OPTIMAL %v", r, err, want)
		}
		params.NumWorkers, params.MaxTimeInSeconds = new(int32(1)), new(float64(i)*2e-5)
		if r, err := library.Solve(t.Context(), model, params); err != nil || r.Infeasible() {
			t.Fatalf("under a time limit: %v, %v", r, err)
		}
	}
}
