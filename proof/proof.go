// Package proof is about certificates of unsatisfiability. A certificate is two files: the rules
// of a puzzle as 0/1 constraints in the OPB format, and a proof in VeriPB's format 3.0 that they
// contradict each other. Package prove finds such a proof, and package check replays one.
// docs/proofs.md says what that proves.
package proof

import (
	"pipscp/proof/internal/zeroone"
	"pipscp/puzzle"
)

// The names of a certificate's files.
const (
	ModelFile = "model.opb"
	ProofFile = "proof.pbp"
)

// Model returns the 0/1 model of a puzzle as OPB, with readable names. It has exactly one
// solution for each placement.
func Model(p puzzle.Puzzle) ([]byte, error) { return opb(p, false) }

// NumberedModel is [Model] with the variables x1, x2 and so on, which some solvers insist on.
func NumberedModel(p puzzle.Puzzle) ([]byte, error) { return opb(p, true) }

func opb(p puzzle.Puzzle, numbered bool) ([]byte, error) {
	m, err := zeroone.Build(p)
	if err != nil {
		return nil, err
	}
	return m.OPB(numbered), nil
}
