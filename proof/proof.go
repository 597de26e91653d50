// Package proof is about certificates of unsatisfiability. A certificate is two files: the rules
// of a puzzle as 0/1 constraints in the OPB format, and a proof in VeriPB's format 3.0 that they
// contradict each other. Package prove finds such a proof, and package check replays one.
// docs/proofs.md says what that proves.
package proof

import (
	"context"

	"pipscp/internal/encode/zeroone"
	"pipscp/puzzle"
)

// The names of a certificate's files.
const (
	ModelFile = "model.opb"
	ProofFile = "proof.pbp"
	// SolutionsFile is only in a certificate of a count, and lists the solutions that its model excludes.
	SolutionsFile = "solutions.list"
)

// Model returns the 0/1 model of a puzzle as OPB, with readable names. It has exactly one
// solution for each placement.
func Model(p puzzle.Puzzle) ([]byte, error) {
	m, err := zeroone.Build(context.Background(), p, 0)
	if err != nil {
		return nil, err
	}
	return m.OPB(context.Background(), false)
}
