package search

import (
	"iter"

	"pipscp/internal/encode/linear"
	"pipscp/internal/engine/cdcl"
	"pipscp/puzzle"
)

// A core is clause learning on the strong model of any puzzle.
type core struct {
	*cdcl.Solver
	model *linear.Unary
}

func newCore(m *linear.Model) *core {
	c := &core{model: m.Unary()}
	c.Solver = cdcl.New(c.model.Size(), nil)
	c.PlainShare = 16 // without a proof to write, conflicts are cheap
	for _, row := range c.model.Rows {
		if row.Role != linear.Cut {
			c.Add(constraintOf(row))
		}
	}
	return c
}

func constraintOf(row linear.Row) cdcl.Constraint {
	return cdcl.Constraint{Terms: row.Terms, Bound: row.Bound, Equal: row.Equal}
}

// relax gives the solver the linear relaxations of the model.
func (c *core) relax(goOn func() bool) {
	rows := func(indices []int) (constraints []cdcl.Constraint) {
		for _, i := range indices {
			constraints = append(constraints, constraintOf(c.model.Rows[i]))
		}
		return constraints
	}
	for _, r := range c.model.Relaxations() {
		c.Relax(rows(r.Rows), rows(r.Lazy), goOn)
	}
}

// takeSolutions returns those that the solver's present values stand for, and rules them out.
func (c *core) takeSolutions() iter.Seq[puzzle.Solution] {
	values := make([]bool, c.model.Size())
	for v := range values {
		values[v] = c.Value(cdcl.Variable(v))
	}
	// Any other solution is lower or higher in some choice. If all have one sum, it is lower in some.
	differs := cdcl.Constraint{Bound: 1}
	for _, v := range c.model.Choices {
		value := c.model.Value(values, v)
		if value > 0 {
			differs.Terms = append(differs.Terms, cdcl.Term{Coefficient: -1, Variable: c.model.Rung(v, value-1)})
			differs.Bound--
		}
		if value < c.model.Variables[v].Most && !c.model.Even {
			differs.Terms = append(differs.Terms, cdcl.Term{Coefficient: 1, Variable: c.model.Rung(v, value)})
		}
	}
	c.Add(differs)
	return c.model.Solutions(values)
}

// assumptions returns the state of backtracking, unless that is plainly a dead end.
func (c *core) assumptions(tree learner) (literals []cdcl.Literal, possible bool) {
	known, possible := tree.decided(c.model.Model)
	for _, v := range known.absent {
		literals = append(literals, cdcl.Is(c.model.Rung(v, 0)).Not())
	}
	counts := map[linear.Var]int{}
	for _, v := range known.counted {
		if counts[v] == c.model.Variables[v].Most {
			return nil, false
		}
		literals = append(literals, cdcl.Is(c.model.Rung(v, counts[v])))
		counts[v]++
	}
	return literals, possible
}
