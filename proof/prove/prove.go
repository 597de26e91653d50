// Package prove finds proofs that a puzzle has no solution, in pure Go. It runs the core of the search
// on the strong model, and logs that as a derivation from the bare rules.
package prove

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"pipscp/internal/encode/linear"
	"pipscp/internal/encode/regional"
	"pipscp/internal/encode/zeroone"
	"pipscp/internal/engine/cdcl"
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
	bare, err := zeroone.Build(ctx, p, 0)
	if err != nil {
		return nil, err
	}
	if err := bare.Exclude(solutions); err != nil {
		return nil, err
	}
	// One solution of the strong model stands for many placements, so excluding some needs a variable for each.
	options := linear.Options{Options: regional.Options{ForProof: true, EachSlot: len(solutions) > 0}}
	model, err := linear.Build(ctx, p, options)
	if err != nil {
		return nil, err
	}
	d := newDerivation(newWriter(ctx, cmp.Or(w, io.Discard), bare.Names, bare.LastID()), bare, model)
	switch parts := bare.Parts.(type) {
	case *zeroone.PipsParts:
		bridgePips(d, parts)
	case *zeroone.MagnetsParts:
		bridgeMagnets(d, parts)
	}
	core := d.start(len(solutions))
	switch core.Solve(nil, func() bool { return d.err == nil && ctx.Err() == nil }) {
	case cdcl.Unsatisfiable:
		return nil, cmp.Or(ctx.Err(), d.finish())
	case cdcl.Undecided:
		return nil, cmp.Or(ctx.Err(), d.err)
	default:
	}
	for solution := range model.Parts.Solutions(core.Value) {
		if err = p.Verify(solution); err == nil {
			return solution, nil
		}
	}
	return nil, fmt.Errorf("the prover's solution breaks the rules: %w", err)
}

// start returns the core for the strong model. The last bare rules, as many as excluded says, each rule out a known
// solution, and the core gets those too.
func (d *derivation) start(excluded int) *cdcl.Solver {
	l := &log{derivation: d}
	// For a box without dominoes, the bare model has a rule that nothing meets, and no rules on what the cells show.
	if id := slices.IndexFunc(d.rules, isAbsurd); id > 0 {
		d.number(implied(constraint{degree: 1}, d.given(id)[0]))
		d.refuted = true
	}
	core := d.model.Solver(0, l)
	strongOf := make([]linear.Var, len(d.names))
	for v := range linear.Var(len(d.variables)) {
		if d.isBare(v) {
			strongOf[d.variables[v].meaning.terms[0].Variable] = v
		}
	}
	for id := len(d.rules) - excluded; id < len(d.rules); id++ {
		exclusion := cdcl.Fact{Row: d.rules[id].Row, ID: l.add(d.given(id)[0], 0)}
		exclusion.Terms = slices.Clone(exclusion.Terms)
		for i, t := range exclusion.Terms {
			exclusion.Terms[i].Variable = strongOf[t.Variable]
		}
		core.Add(exclusion)
	}
	for i := 0; i < len(d.model.Screened) && d.ctx.Err() == nil; i++ {
		core.Probe(core.AtLeast(d.model.Screened[i], 1))
	}
	d.model.Relax(core)
	return core
}

func isAbsurd(c *zeroone.Constraint) bool { return c != nil && len(c.Terms) == 0 && c.Bound > 0 }
