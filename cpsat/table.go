package cpsat

import (
	"fmt"
	"slices"

	"pipscp/cpsat/satpb"
)

// AddAllowedAssignments is the table constraint: vars take the values of one of the tuples.
func (b *Builder) AddAllowedAssignments(vars []IntVar, tuples [][]int64) Constraint {
	return b.addTable(vars, tuples, false)
}

// AddForbiddenAssignments requires that vars take the values of none of the tuples.
func (b *Builder) AddForbiddenAssignments(vars []IntVar, tuples [][]int64) Constraint {
	return b.addTable(vars, tuples, true)
}

func (b *Builder) addTable(vars []IntVar, tuples [][]int64, negated bool) Constraint {
	table := &satpb.TableConstraintProto{Exprs: expressions(b, vars), Negated: negated}
	for i, tuple := range tuples {
		if len(tuple) != len(vars) {
			b.fail(fmt.Errorf("cpsat: tuple %d has %d values for %d variables", i, len(tuple), len(vars)))
		}
		table.Values = append(table.Values, tuple...)
	}
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_Table{Table: table}})
}

// A TableConstraint wraps allowed or forbidden assignments, so that tuples can be added one by one.
type TableConstraint struct{ Constraint }

// AddTuple adds a row to the table, with a value for each variable.
func (c TableConstraint) AddTuple(tuple ...int64) {
	table := c.proto.GetTable()
	if table == nil || len(tuple) != len(table.Exprs) {
		c.owner.fail(fmt.Errorf("cpsat: constraint %d is not a table of %d variables, as a tuple for it assumes",
			c.index, len(tuple)))
		return
	}
	table.Values = append(table.Values, tuple...)
}

// An AutomatonConstraint is made by [Builder.AddAutomaton].
type AutomatonConstraint struct{ Constraint }

// AddAutomaton requires that the values of vars, read in order, lead from the state start
// to one of the final states. Add the transitions to the result.
func (b *Builder) AddAutomaton(vars []IntVar, start int64, final []int64) AutomatonConstraint {
	return AutomatonConstraint{b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_Automaton{
		Automaton: &satpb.AutomatonConstraintProto{
			Exprs: expressions(b, vars), StartingState: start, FinalStates: slices.Clone(final),
		},
	}})}
}

// AddTransition lets the value label lead from the state tail to the state head.
// A state has one transition at most for each label.
func (c AutomatonConstraint) AddTransition(tail, head, label int64) {
	if automaton := c.proto.GetAutomaton(); automaton != nil {
		automaton.TransitionTail = append(automaton.TransitionTail, tail)
		automaton.TransitionHead = append(automaton.TransitionHead, head)
		automaton.TransitionLabel = append(automaton.TransitionLabel, label)
	}
}
