package model

import (
	"context"
	"errors"
	"fmt"

	"pipscp/cpsat"
	"pipscp/internal/encode/linear"
	"pipscp/puzzle"
	"pipscp/puzzle/implied"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// A Relaxation is a model in which each rule of the puzzle holds only if a literal of its own
// is true. Nothing else in it depends on a rule, so any set of them can be switched off.
type Relaxation struct {
	*Model
	holds []cpsat.BoolVar // by rule
}

// Relax models a valid puzzle in the boolean encoding, with a literal for each rule.
func Relax(ctx context.Context, p puzzle.Puzzle, options Options) (*Relaxation, error) {
	if options.Extend != nil {
		return nil, errors.New("a relaxation cannot be extended; leave Extend out")
	}
	options.Encoding = Boolean
	m, err := newModel(p, options)
	if err != nil {
		return nil, err
	}
	r := &Relaxation{Model: m}
	for range p.Rules() {
		r.holds = append(r.holds, r.b.NewBoolVar())
	}
	switch p := p.(type) {
	case *pips.Puzzle:
		return r, r.relaxPips(ctx, p)
	case *magnets.Puzzle:
		return r, r.relaxMagnets(ctx, p)
	}
	return nil, fmt.Errorf("no model for a puzzle of %s", p.Kind())
}

func (r *Relaxation) relaxPips(ctx context.Context, p *pips.Puzzle) error {
	m := newPipsModel(r.Model, p)
	if !m.coverable() {
		return errImpossible
	}
	if err := m.addExactCover(ctx, nil); err != nil {
		return err
	}
	m.addPipCounts()
	// The total of all pips is stated over the regions' sums, which makes it true under any rules.
	total := cpsat.NewLinearExpr()
	inRegion := make([]bool, len(p.Cells))
	for i, region := range m.regions {
		sum := r.b.NewIntVar(0, int64(len(region.Cells)*(len(m.halves)-1)))
		r.b.AddEquality(sum, cpsat.Sum(pick(m.value, region.Cells)...))
		total.Add(sum)
		if region.Op.HasTarget() {
			addSumRule(r.b, region.Op, sum, cpsat.Constant(region.Target)).OnlyEnforceIf(r.holds[i])
		} else {
			m.addBooleanRule(region, r.holds[i])
		}
		for _, cell := range region.Cells {
			inRegion[cell] = true
		}
	}
	for cell, value := range m.value {
		if !inRegion[cell] {
			total.Add(value)
		}
	}
	r.b.AddEquality(total, cpsat.Constant(p.Total()))
	return nil
}

func (r *Relaxation) relaxMagnets(ctx context.Context, p *magnets.Puzzle) error {
	r.options.Omit = implied.All
	if err := r.translate(ctx, p); err != nil {
		return err
	}
	for i, row := range r.strong.Parts.(*linear.MagnetsParts).Clues {
		r.strong.constraints[row].OnlyEnforceIf(r.holds[i])
	}
	return nil
}

// AssumeAll asks for a solution with every rule, or else for a core.
func (r *Relaxation) AssumeAll() { r.b.AddAssumptions(r.holds...) }

// Core returns, from an infeasible response, rules that cannot hold together. It need not be minimal.
func (r *Relaxation) Core(response *cpsat.Response) []int { return response.Core(r.holds) }

// DropFewest asks for a solution that drops as few rules as possible. The caller knows that it must drop atLeast.
func (r *Relaxation) DropFewest(atLeast int) {
	dropped := cpsat.NewLinearExpr()
	for _, holds := range r.holds {
		dropped.Add(holds.Not())
	}
	r.b.ClearAssumptions()
	r.b.AddGreaterOrEqual(dropped, cpsat.Constant(atLeast))
	r.b.Minimize(dropped)
}

// Dropped returns the rules that a feasible response does without.
func (r *Relaxation) Dropped(response *cpsat.Response) (rules []int) {
	for i, holds := range r.holds {
		if !response.BoolValue(holds) {
			rules = append(rules, i)
		}
	}
	return rules
}
