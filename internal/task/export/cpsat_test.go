package export

import (
	"testing"

	"pipscp/cpsat/satpb"
	"pipscp/internal/puzzletest"
	"pipscp/model"
)

func TestCPSATsResponseIsReadBack(t *testing.T) {
	library := puzzletest.ORTools(t)
	p := puzzletest.Sample(t, "pips.txt")
	for name, storage := range map[string]protobuf{"cpsat": cpsatText, "cpsat-binary": cpsatBinary} {
		form, message := Named(name, Plain), &satpb.CpModelProto{}
		if err := storage.unmarshal(must(form.Write(t.Context(), p, model.Options{})), message); err != nil {
			t.Fatal(err)
		}
		response := must(library.Solve(t.Context(), message, &satpb.SatParameters{}))
		output := must(storage.marshal(response.CpSolverResponse))
		if err := p.Verify(must(form.Read(t.Context(), p, model.Options{}, output)).Solution); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if _, err := form.Read(t.Context(), p, model.Options{Encoding: model.Boolean}, output); err == nil {
			t.Errorf("%s took the response to another model", name)
		}
	}
}
