package linear

import (
	"iter"
	"slices"
	"strconv"

	"pipscp/internal/encode/zeroone"
	"pipscp/puzzle"
)

// A Unary is a model in 0/1 variables. Each integer is a ladder, whose rung i says that it is more than i.
type Unary struct {
	*Model
	// Rows are those of the model, in their order, and then the clauses that tie rungs together.
	Rows []Row

	first []Var // by integer: its lowest rung, and last the number of all rungs
}

// Unary returns the model in 0/1 variables.
func (m *Model) Unary() *Unary {
	u := &Unary{Model: m, Rows: slices.Clone(m.Rows), first: make([]Var, len(m.Variables)+1)}
	for v, variable := range m.Variables {
		u.first[v+1] = u.first[v] + Var(variable.Most)
		for i := 1; i < variable.Most; i++ {
			u.imply(u.Rung(Var(v), i), u.Rung(Var(v), i-1), Rule)
		}
	}
	for i, row := range m.Rows {
		terms := make([]Term, 0, len(row.Terms))
		for _, t := range row.Terms {
			for rung := u.first[t.Variable]; rung < u.first[t.Variable+1]; rung++ {
				terms = append(terms, Term{Coefficient: t.Coefficient, Variable: rung})
			}
		}
		u.Rows[i].Terms = terms
		u.implySum(row)
	}
	return u
}

// Size returns the number of 0/1 variables.
func (u *Unary) Size() int { return int(u.first[len(u.Variables)]) }

// Rung returns the variable that says that v is more than i, which must be under its Most.
func (u *Unary) Rung(v Var, i int) Var { return u.first[v] + Var(i) }

func (u *Unary) imply(premise, conclusion Var, role Role) {
	u.Rows = append(u.Rows, inequality(role, 0, append(weigh(-1, premise), weigh(1, conclusion)...)))
}

// implySum adds what a rule of the form "these add up to that" implies, but would not propagate on a
// ladder: if one part is above 0, so is the sum.
func (u *Unary) implySum(row Row) {
	negative := func(t Term) bool { return t.Coefficient < 0 }
	last := len(row.Terms) - 1
	if row.Role != Rule || !row.Equal || row.Bound != 0 || last < 0 || slices.IndexFunc(row.Terms, negative) != last {
		return
	}
	sum := row.Terms[last].Variable
	for _, part := range row.Terms[:last] {
		if u.Variables[sum].Most > 1 && u.Variables[part.Variable].Most > 0 {
			u.imply(u.Rung(part.Variable, 0), u.Rung(sum, 0), Implied)
		}
	}
}

// Value reads an integer from the values of the rungs.
func (u *Unary) Value(values []bool, v Var) (value int) {
	for value < u.Variables[v].Most && values[u.Rung(v, value)] {
		value++
	}
	return value
}

// Solutions yields the placements that values of the rungs stand for.
func (u *Unary) Solutions(values []bool) iter.Seq[puzzle.Solution] {
	return u.Parts.Solutions(func(v Var) int { return u.Value(values, v) })
}

// Solution returns the first of those. It may be nil if the values break the rows.
func (u *Unary) Solution(values []bool) puzzle.Solution {
	for solution := range u.Solutions(values) {
		return solution
	}
	return nil
}

// ZeroOne returns the model in the form that the exports take.
func (u *Unary) ZeroOne() *zeroone.Model {
	z := &zeroone.Model{Puzzle: u.Puzzle, Below: map[Var]Var{}, Parts: u}
	for v, variable := range u.Variables {
		for i := range variable.Most {
			name := variable.Name()
			if variable.Most > 1 {
				name += "_over_" + strconv.Itoa(i)
			}
			z.Names = append(z.Names, name)
			if i > 0 {
				z.Below[u.Rung(Var(v), i)] = u.Rung(Var(v), i-1)
			}
		}
	}
	for _, row := range u.Rows {
		z.Constraints = append(z.Constraints, zeroone.Constraint{Row: row.Row})
	}
	return z
}
