// Package satpb holds the protocol buffer messages of CP-SAT 9.15: the model, the
// parameters and the response. Their fields are documented by OR-Tools, in
// cp_model.proto and sat_parameters.proto.
//
// The code is generated from the descriptors in Google's wheel, which Google
// publishes under the Apache License 2.0. To generate it again:
//
//	WHEEL=path/to/ortools-9.15.6755-....whl go generate ./cpsat/satpb
package satpb

//go:generate go run ../internal/genpb $WHEEL
