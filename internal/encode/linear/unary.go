package linear

import (
	"iter"
	"slices"
	"strconv"

	"pipscp/internal/encode/zeroone"
	"pipscp/internal/row"
	"pipscp/puzzle"
)

// A Unary writes each integer of a model as a ladder of 0/1 variables. Rung i says that the integer is more than i.
type Unary struct {
	model *Model
	first []Var // by integer: its lowest rung. The last entry is the number of all rungs.
}

// ZeroOne returns the model in 0/1 variables, as the exports need it. Its Parts are a [*Unary]. The model's
// rows keep their order, and are followed by the clauses that tie the rungs together.
func (m *Model) ZeroOne() *zeroone.Model {
	u := &Unary{model: m, first: make([]Var, len(m.Variables)+1)}
	z := &zeroone.Model{Puzzle: m.Puzzle, Below: map[Var]Var{}, Parts: u}
	var clauses []zeroone.Constraint
	for v, variable := range m.Variables {
		u.first[v+1] = u.first[v] + Var(variable.Most)
		for i := range variable.Most {
			name := variable.Name()
			if variable.Most > 1 {
				name += "_over_" + strconv.Itoa(i)
			}
			z.Names = append(z.Names, name)
			if rung := u.first[v] + Var(i); i > 0 {
				z.Below[rung] = rung - 1
				clauses = append(clauses, implication(rung, rung-1))
			}
		}
	}
	for _, r := range m.Rows {
		z.Constraints = append(z.Constraints, zeroone.Constraint{Row: u.inRungs(r.Row)})
		clauses = append(clauses, u.clausesOfSum(r)...)
	}
	z.Constraints = append(z.Constraints, clauses...)
	return z
}

func implication(premise, conclusion Var) zeroone.Constraint {
	return zeroone.Constraint{Row: row.Row{Terms: append(weigh(-1, premise), weigh(1, conclusion)...)}}
}

// inRungs returns a row with the sum of its rungs in the place of each integer.
func (u *Unary) inRungs(r row.Row) row.Row {
	terms := make([]Term, 0, len(r.Terms))
	for _, t := range r.Terms {
		for rung := u.first[t.Variable]; rung < u.first[t.Variable+1]; rung++ {
			terms = append(terms, Term{Coefficient: t.Coefficient, Variable: rung})
		}
	}
	r.Terms = terms
	return r
}

// clausesOfSum looks for a rule that makes one integer the sum of some parts. If one part is above 0 then so
// is the sum, but the rule alone would not propagate that on a ladder.
func (u *Unary) clausesOfSum(r Row) (clauses []zeroone.Constraint) {
	negative := func(t Term) bool { return t.Coefficient < 0 }
	last := len(r.Terms) - 1
	if r.Role != Rule || !r.Equal || r.Bound != 0 || last < 0 || slices.IndexFunc(r.Terms, negative) != last {
		return nil
	}
	sum := r.Terms[last].Variable
	for _, part := range r.Terms[:last] {
		if u.model.Variables[sum].Most > 1 && u.model.Variables[part.Variable].Most > 0 {
			clauses = append(clauses, implication(u.first[part.Variable], u.first[sum]))
		}
	}
	return clauses
}

// Solutions yields the placements that the values of the rungs stand for.
func (u *Unary) Solutions(values []bool) iter.Seq[puzzle.Solution] {
	return u.model.Parts.Solutions(func(v Var) (value int) {
		for rung := u.first[v]; rung < u.first[v+1] && values[rung]; rung++ {
			value++
		}
		return value
	})
}

// Solution returns the first of the [Unary.Solutions]. It may be nil if the values break the rows.
func (u *Unary) Solution(values []bool) puzzle.Solution {
	for solution := range u.Solutions(values) {
		return solution
	}
	return nil
}
