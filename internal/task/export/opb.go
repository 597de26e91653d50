package export

import (
	"context"

	"pipscp/model"
	"pipscp/proof"
	"pipscp/puzzle"
)

func opbWriter(numbered bool) func(context.Context, puzzle.Puzzle, model.Options) ([]byte, error) {
	return func(ctx context.Context, p puzzle.Puzzle, options model.Options) ([]byte, error) {
		return proof.ModelWith(ctx, p, proof.ModelOptions{Numbered: numbered, MemoryLimit: options.MemoryLimit})
	}
}
