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
	model *linear.Model
}

// takeSolutions returns the solutions that the solver's present values stand for, and rules those values out.
func (c *core) takeSolutions() iter.Seq[puzzle.Solution] {
	values := make([]int, len(c.model.Variables))
	for v := range values {
		values[v] = c.Value(linear.Var(v))
	}
	// Any other solution is lower or higher in some choice. If the choices always have the same sum, it is enough to say
	// that some choice is lower.
	var differs []cdcl.Literal
	for _, v := range c.model.Choices {
		if values[v] > 0 {
			differs = append(differs, c.AtLeast(v, values[v]).Not())
		}
		if values[v] < c.model.Variables[v].Most && !c.model.Even {
			differs = append(differs, c.AtLeast(v, values[v]+1))
		}
	}
	c.AddClause(differs)
	return c.model.Parts.Solutions(func(v linear.Var) int { return values[v] })
}

// assumptions returns what backtracking has decided as literals of the core, unless the model plainly rules it out.
func (c *core) assumptions(tree learner) (literals []cdcl.Literal, possible bool) {
	known, possible := tree.decided(c.model)
	for _, v := range known.absent {
		literals = append(literals, c.AtLeast(v, 1).Not())
	}
	counts := map[linear.Var]int{}
	for _, v := range known.counted {
		if counts[v] == c.model.Variables[v].Most {
			return nil, false
		}
		counts[v]++
		literals = append(literals, c.AtLeast(v, counts[v]))
	}
	return literals, possible
}
