package model

import (
	"context"
	"iter"
	"math"

	"pipscp/cpsat"
	"pipscp/internal/encode/linear"
	"pipscp/internal/sys/defaults"
	"pipscp/puzzle"
	"pipscp/puzzle/implied"
)

// A translation is the strong model of any puzzle, in CP-SAT's terms.
type translation struct {
	*linear.Model
	vars        []cpsat.IntVar
	constraints []cpsat.Constraint // by row
}

// translate adds the strong model.
func (m *Model) translate(ctx context.Context, p puzzle.Puzzle) error {
	options := linear.Options{
		Omit:        m.options.Omit | implied.All&^m.options.Encoding.Families(),
		MemoryLimit: defaults.MemoryLimit(m.options.MemoryLimit),
	}
	strong, err := linear.Build(ctx, p, options)
	if err != nil {
		return err
	}
	t := &translation{Model: strong, constraints: make([]cpsat.Constraint, len(strong.Rows))}
	for _, v := range strong.Variables {
		x := m.b.NewIntVar(0, int64(v.Most))
		if m.options.Names {
			x.WithName(v.Name())
		}
		t.vars = append(t.vars, x)
	}
	for i, row := range strong.Rows {
		if ctx.Err() == nil {
			t.constraints[i] = t.add(m.b, row)
		}
	}
	for _, v := range strong.Choices {
		if strong.Variables[v].Most == 1 {
			m.placement = append(m.placement, t.literal(v))
		} else {
			m.placement = append(m.placement, t.vars[v])
		}
	}
	m.strong = t
	m.grid = m.placement
	m.decode = func(r *cpsat.Response) iter.Seq[puzzle.Solution] {
		return strong.Parts.Solutions(func(v linear.Var) int { return int(r.Value(t.vars[v])) })
	}
	return ctx.Err()
}

func (t *translation) literal(v linear.Var) cpsat.BoolVar { return cpsat.BoolVar(t.vars[v]) }

// add adds a row. A row that asks for one true literal becomes a Boolean constraint, which CP-SAT loads faster.
func (t *translation) add(b *cpsat.Builder, row linear.Row) cpsat.Constraint {
	if literals, isClause := t.oneOf(row); isClause && !row.Equal {
		return b.AddBoolOr(literals...)
	} else if isClause {
		return b.AddExactlyOne(literals...)
	}
	sum := cpsat.NewLinearExpr()
	for _, term := range row.Terms {
		sum.AddTerm(t.vars[term.Variable], term.Coefficient)
	}
	if row.Equal {
		return b.AddLinearConstraint(sum, row.Bound, row.Bound)
	}
	return b.AddLinearConstraint(sum, row.Bound, math.MaxInt64)
}

// oneOf returns the literals of a row that says that at least one of them is true, or exactly one.
func (t *translation) oneOf(row linear.Row) (literals []cpsat.BoolVar, isClause bool) {
	bound := row.Bound
	literals = make([]cpsat.BoolVar, 0, len(row.Terms))
	for _, term := range row.Terms {
		switch {
		case t.Variables[term.Variable].Most != 1:
			return nil, false
		case term.Coefficient == 1:
			literals = append(literals, t.literal(term.Variable))
		case term.Coefficient == -1: // as -x = (not x) - 1
			literals = append(literals, t.literal(term.Variable).Not())
			bound++
		default:
			return nil, false
		}
	}
	return literals, bound == 1
}
