package satpb_test

import (
	"fmt"

	"pipscp/cpsat/satpb"
)

func ExampleSatParameters() {
	params := &satpb.SatParameters{NumWorkers: new(int32(1))}
	fmt.Println(params.GetNumWorkers(), params.GetCpModelPresolve())
	// Output: 1 true
}
