package cpsat_test

import (
	"context"
	"fmt"
	"log"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
)

// Pack the most valuable things that weigh 10 at most.
func Example() {
	b := cpsat.NewCpModelBuilder()
	weight, worth := cpsat.NewLinearExpr(), cpsat.NewLinearExpr()
	var packed []cpsat.BoolVar
	for _, thing := range [][2]int64{{6, 30}, {5, 21}, {5, 20}, {3, 9}} {
		x := b.NewBoolVar()
		weight.AddTerm(x, thing[0])
		worth.AddTerm(x, thing[1])
		packed = append(packed, x)
	}
	b.AddLessOrEqual(weight, cpsat.Constant(10))
	b.Maximize(worth)

	model, err := b.Model()
	if err != nil {
		log.Fatal(err)
	}
	library, err := cpsat.Find()
	if err != nil {
		log.Fatal(err)
	}
	response, err := library.Solve(context.Background(), model, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(response.GetStatus(), response.GetObjectiveValue(),
		response.Value(weight), response.BoolValue(packed[0]))
	// Output: OPTIMAL 41 10 false
}

// A row of Magnets with five cells, two plus poles and two minus poles, where like poles never touch.
// The automaton's state is the cell that it read last.
func ExampleBuilder_AddAutomaton() {
	const blank, plus, minus = 0, 1, 2
	b := cpsat.NewCpModelBuilder()
	row := make([]cpsat.IntVar, 5)
	pluses, minuses := cpsat.NewLinearExpr(), cpsat.NewLinearExpr()
	for i := range row {
		isPlus, isMinus := b.NewBoolVar(), b.NewBoolVar()
		row[i] = b.NewIntVar(blank, minus)
		b.AddEquality(row[i], cpsat.NewLinearExpr().AddTerm(isPlus, plus).AddTerm(isMinus, minus))
		pluses.Add(isPlus)
		minuses.Add(isMinus)
	}
	b.AddEquality(pluses, cpsat.Constant(2))
	b.AddEquality(minuses, cpsat.Constant(2))
	b.AddEquality(row[0], cpsat.Constant(plus))
	b.AddEquality(row[1], cpsat.Constant(minus))
	b.AddEquality(row[4], cpsat.Constant(blank))

	cells := []int64{blank, plus, minus}
	automaton := b.AddAutomaton(row, blank, cells)
	for _, last := range cells {
		for _, next := range cells {
			if next == blank || next != last {
				automaton.AddTransition(last, next, next)
			}
		}
	}

	response, err := solve(context.Background(), b, nil) // Model, Find and Solve, as in the package's example
	if err != nil || !response.Feasible() {
		log.Fatal(response.GetStatus(), err)
	}
	for _, cell := range row {
		fmt.Printf("%c", ".+-"[response.Value(cell)])
	}
	// Output: +-+-.
}

// Give each of three dominoes a slot of its own. The strategy gives each in turn the last slot that it can have.
func ExampleBuilder_AddInverseConstraint() {
	b := cpsat.NewCpModelBuilder()
	var slotOf, dominoIn []cpsat.IntVar
	for range 3 {
		slotOf = append(slotOf, b.NewIntVar(0, 2))
		dominoIn = append(dominoIn, b.NewIntVar(0, 2))
	}
	b.AddInverseConstraint(slotOf, dominoIn)
	b.AddNotEqual(dominoIn[2], cpsat.Constant(0))
	b.AddDecisionStrategy(slotOf,
		satpb.DecisionStrategyProto_CHOOSE_FIRST, satpb.DecisionStrategyProto_SELECT_MAX_VALUE)

	params := &satpb.SatParameters{
		SearchBranching: satpb.SatParameters_FIXED_SEARCH.Enum(),
		NumWorkers:      new(int32(1)),
		CpModelPresolve: new(false), // presolve may drop the solution that the strategy would reach first
	}
	response, err := solve(context.Background(), b, params) // Model, Find and Solve, as in the package's example
	if err != nil || !response.Feasible() {
		log.Fatal(response.GetStatus(), err)
	}
	fmt.Println(response.Value(slotOf[0]), response.Value(slotOf[1]), response.Value(slotOf[2]))
	// Output: 1 2 0
}
