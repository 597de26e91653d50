// Package prove finds proofs that a puzzle has no solution, in pure Go. It searches with clause learning,
// and adds constraints up where a linear relaxation shows how.
package prove

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"pipscp/internal/encode/linear"
	"pipscp/internal/encode/zeroone"
	"pipscp/proof/prove/internal/cdcl"
	"pipscp/puzzle"
)

// Prove writes to w a proof that p has no solution, for the model that proof.Model returns.
// If p has a solution, it returns one, verified; if ctx ends or w fails, it returns that error. In those
// cases what was written is no proof.
func Prove(ctx context.Context, p puzzle.Puzzle, w io.Writer) (puzzle.Solution, error) {
	return Without(ctx, p, nil, w)
}

// Without is [Prove] for the model without some solutions: it proves that p has no other, or returns one.
func Without(ctx context.Context, p puzzle.Puzzle, solutions []puzzle.Solution, w io.Writer) (puzzle.Solution, error) {
	m, err := zeroone.Build(ctx, p, 0)
	if err != nil {
		return nil, err
	}
	if err := m.Exclude(solutions); err != nil {
		return nil, err
	}
	if w == nil {
		w = io.Discard
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	watched := &watchedWriter{Writer: w, stop: stop}
	log := newProofLog(watched, m.Names, m.LastID())
	d := newDerivation(ctx, m, log)
	if err := d.prepare(m); err != nil {
		return nil, cmp.Or(watched.err, err)
	}
	switch d.Solve(nil, d.goOn) {
	case cdcl.Unsatisfiable:
		return nil, log.finish()
	case cdcl.Undecided:
		return nil, cmp.Or(watched.err, ctx.Err())
	default:
	}
	values := make([]bool, len(m.Names))
	for v := range values {
		values[v] = d.Value(cdcl.Variable(v))
	}
	solution := m.Parts.Solution(values)
	if err := p.Verify(solution); err != nil {
		return nil, fmt.Errorf("the prover's solution breaks the rules: %w", err)
	}
	return solution, nil
}

// prepare gives the solver all that the strong model knows.
func (d *derivation) prepare(m *zeroone.Model) error {
	if d.over() {
		return nil
	}
	// A proof has only the variables of the bare rules.
	strong, err := linear.Build(d.ctx, m.Puzzle, linear.Options{AllSlots: true, NoIntegers: true, NoBlanks: true})
	if err != nil {
		return err
	}
	switch bare := m.Parts.(type) {
	case *zeroone.PipsParts:
		preparePips(d, bare, strong)
	case *zeroone.MagnetsParts:
		prepareMagnets(d, bare, strong)
	}
	return nil
}
