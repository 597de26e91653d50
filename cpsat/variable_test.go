package cpsat_test

import (
	"testing"

	"pipscp/cpsat/cpmodel"
	"pipscp/cpsat/satpb"
	"pipscp/internal/puzzletest"
)

func TestALiteralConvertsToAnIntVar(t *testing.T) {
	puzzletest.ORTools(t)
	for hinted := range int64(2) {
		b := cpmodel.NewCpModelBuilder()
		p, x := b.NewBoolVar().WithName("p"), b.NewIntVar(0, 9)
		plain, negated := cpmodel.IntVar(p), cpmodel.IntVar(p.Not())
		b.AddEquality(x, cpmodel.NewLinearExpr().AddTerm(plain, 3).AddTerm(negated, 7))
		b.SetHint(&cpmodel.Hint{Ints: map[cpmodel.IntVar]int64{negated: hinted}})
		model, err := b.Model()
		if err != nil {
			t.Fatal(err)
		}
		r, err := cpmodel.SolveCpModelWithParameters(model, &satpb.SatParameters{FixVariablesToTheirHintedValue: new(true)})
		if err != nil || cpmodel.SolutionIntegerValue(r, x) != 3+4*hinted ||
			cpmodel.SolutionIntegerValue(r, negated) != hinted || negated.Name() != "p" {
			t.Errorf("with the negation at %d: %v, %v", hinted, r, err)
		}
		b.AddInverseConstraint([]cpmodel.IntVar{negated}, []cpmodel.IntVar{x})
		if _, err := b.Model(); err == nil {
			t.Error("an inverse constraint took a negation")
		}
	}
}
