// Package prove finds proofs that a puzzle has no solution, in pure Go. It derives facts of counting
// by adding constraints up, and then searches with clause learning.
package prove

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"

	"pipscp/proof/internal/zeroone"
	"pipscp/puzzle"
)

// Prove writes to w a proof that p has no solution, for the model that proof.Model returns.
// If p has a solution, it returns one, verified; if ctx ends or w fails, it returns that error. In those
// cases what was written is no proof.
func Prove(ctx context.Context, p puzzle.Puzzle, w io.Writer) (puzzle.Solution, error) {
	m, err := zeroone.Build(ctx, p, 0)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	watched := &watchedWriter{Writer: w, stop: stop}
	log := &proofLog{Writer: bufio.NewWriterSize(watched, 1<<16), names: m.Names}
	log.text("pseudo-Boolean proof version 3.0")
	d := newDerivation(ctx, m, log)
	switch parts := m.Parts.(type) {
	case *zeroone.PipsParts:
		derivePipsFacts(d, parts)
	case *zeroone.MagnetsParts:
		deriveMagnetsFacts(d, parts)
	}
	values, err := d.solver.solve(ctx)
	if err != nil {
		return nil, cmp.Or(watched.err, err)
	}
	if values != nil {
		solution := m.Parts.Solution(values)
		if err := p.Verify(solution); err != nil {
			return nil, fmt.Errorf("the prover's solution breaks the rules: %w", err)
		}
		return solution, nil
	}
	log.text("output NONE ;\nconclusion UNSAT ;\nend pseudo-Boolean proof ;")
	return nil, log.Flush()
}
