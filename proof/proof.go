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
	return ModelWith(context.Background(), p, ModelOptions{})
}

// NumberedModel is [Model] with the variables x1, x2 and so on, which some solvers insist on.
func NumberedModel(p puzzle.Puzzle) ([]byte, error) {
	return ModelWith(context.Background(), p, ModelOptions{Numbered: true})
}

// ModelOptions say how to write a model.
type ModelOptions struct {
	// Numbered asks for [NumberedModel].
	Numbered bool
	// MemoryLimit, in bytes, refuses a model that would take more to prove and check. 0 means none.
	MemoryLimit int64
}

// ModelWith is [Model] within limits. If ctx ends first, it returns the error of ctx.
func ModelWith(ctx context.Context, p puzzle.Puzzle, options ModelOptions) ([]byte, error) {
	m, err := zeroone.Build(ctx, p, options.MemoryLimit)
	if err != nil {
		return nil, err
	}
	return m.OPB(ctx, options.Numbered)
}
