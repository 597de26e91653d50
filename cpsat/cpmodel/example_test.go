package cpmodel_test

import (
	"fmt"
	"log"
	"testing"

	"pipscp/cpsat/cpmodel"
	"pipscp/internal/puzzletest"
)

func TestMain(m *testing.M) { puzzletest.Main(m) }

// Choose the heaviest of three dominoes that is no double.
func Example() {
	b := cpmodel.NewCpModelBuilder()
	left, right := b.NewIntVar(0, 6), b.NewIntVar(0, 6)
	dominoes := b.AddAllowedAssignments(left, right)
	dominoes.AddTuple(6, 6)
	dominoes.AddTuple(2, 5)
	dominoes.AddTuple(1, 3)
	b.AddAllDifferent(left, right)
	b.Maximize(cpmodel.NewLinearExpr().AddSum(left, right))

	model, err := b.Model()
	if err != nil {
		log.Fatal(err)
	}
	response, err := cpmodel.SolveCpModel(model)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(response.GetStatus())
	fmt.Println(cpmodel.SolutionIntegerValue(response, left), cpmodel.SolutionIntegerValue(response, right))
	// Output:
	// OPTIMAL
	// 2 5
}
