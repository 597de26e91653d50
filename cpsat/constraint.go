package cpsat

import (
	"fmt"
	"math"

	"pipscp/cpsat/satpb"
)

// A Constraint is a handle on a constraint of a model.
type Constraint struct {
	owner *Builder
	proto *satpb.ConstraintProto
}

// OnlyEnforceIf makes c hold only when all the literals are true.
func (c Constraint) OnlyEnforceIf(literals ...BoolVar) Constraint {
	c.proto.EnforcementLiteral = append(c.proto.EnforcementLiteral, c.owner.references(literals)...)
	return c
}

// WithName names c in the model, for people who read it.
func (c Constraint) WithName(name string) Constraint {
	c.proto.Name = name
	return c
}

func (b *Builder) add(c *satpb.ConstraintProto) Constraint {
	b.model.Constraints = append(b.model.Constraints, c)
	return Constraint{b, c}
}

// AddLinearConstraintForDomain requires the value of arg to lie in d.
func (b *Builder) AddLinearConstraintForDomain(arg LinearArgument, d Domain) Constraint {
	return b.addLinear(NewLinearExpr().Add(arg), d)
}

// AddLinearConstraint requires lo <= arg <= hi.
func (b *Builder) AddLinearConstraint(arg LinearArgument, lo, hi int64) Constraint {
	return b.AddLinearConstraintForDomain(arg, NewDomain(lo, hi))
}

// AddEquality requires x == y.
func (b *Builder) AddEquality(x, y LinearArgument) Constraint {
	return b.compare(x, y, 0, 0)
}

// AddNotEqual requires x != y.
func (b *Builder) AddNotEqual(x, y LinearArgument) Constraint {
	return b.compare(x, y, math.MinInt64, -1, 1, math.MaxInt64)
}

// AddLessOrEqual requires x <= y.
func (b *Builder) AddLessOrEqual(x, y LinearArgument) Constraint {
	return b.compare(x, y, math.MinInt64, 0)
}

// AddLessThan requires x < y.
func (b *Builder) AddLessThan(x, y LinearArgument) Constraint {
	return b.compare(x, y, math.MinInt64, -1)
}

// AddGreaterOrEqual requires x >= y.
func (b *Builder) AddGreaterOrEqual(x, y LinearArgument) Constraint {
	return b.compare(x, y, 0, math.MaxInt64)
}

// AddGreaterThan requires x > y.
func (b *Builder) AddGreaterThan(x, y LinearArgument) Constraint {
	return b.compare(x, y, 1, math.MaxInt64)
}

func (b *Builder) compare(x, y LinearArgument, difference ...int64) Constraint {
	return b.addLinear(NewLinearExpr().Add(x).AddTerm(y, -1), Domain{difference})
}

// addLinear takes e over. The message has no constant term, so that moves into the domain.
func (b *Builder) addLinear(e *LinearExpr, d Domain) Constraint {
	bounds := make([]int64, len(d.bounds))
	for i, bound := range d.bounds {
		if bounds[i] = bound; !unbounded(bound) {
			bounds[i] = e.add(bound, e.multiply(e.offset, -1))
		}
	}
	b.checkExpr(e)
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_Linear{
		Linear: &satpb.LinearConstraintProto{Vars: e.vars, Coeffs: e.coeffs, Domain: bounds},
	}})
}

// AddElement requires values[index] == target.
func (b *Builder) AddElement(index IntVar, values []int64, target LinearArgument) Constraint {
	constants := make([]satpb.LinearExpressionProto, len(values))
	exprs := make([]*satpb.LinearExpressionProto, len(values))
	for i, value := range values {
		constants[i].Offset = value
		exprs[i] = &constants[i]
	}
	return b.addElement(index, exprs, target)
}

// AddVariableElement requires vars[index] == target.
func (b *Builder) AddVariableElement(index IntVar, vars []IntVar, target LinearArgument) Constraint {
	return b.addElement(index, b.expressions(vars), target)
}

func (b *Builder) addElement(index IntVar, exprs []*satpb.LinearExpressionProto, target LinearArgument) Constraint {
	if len(exprs) == 0 {
		b.fail(fmt.Errorf("cpsat: element constraint %d has nothing to choose from", len(b.model.Constraints)))
	}
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_Element{
		Element: &satpb.ElementConstraintProto{
			LinearIndex: b.expression(index), Exprs: exprs, LinearTarget: b.expression(target),
		},
	}})
}

// AddAllDifferent requires that no two of vars are equal.
func (b *Builder) AddAllDifferent(vars ...IntVar) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_AllDiff{
		AllDiff: &satpb.AllDifferentConstraintProto{Exprs: b.expressions(vars)},
	}})
}

// AddAllowedAssignments is the table constraint: vars take the values of one of the tuples.
func (b *Builder) AddAllowedAssignments(vars []IntVar, tuples [][]int64) Constraint {
	return b.addTable(vars, tuples, false)
}

// AddForbiddenAssignments requires that vars take the values of none of the tuples.
func (b *Builder) AddForbiddenAssignments(vars []IntVar, tuples [][]int64) Constraint {
	return b.addTable(vars, tuples, true)
}

func (b *Builder) addTable(vars []IntVar, tuples [][]int64, negated bool) Constraint {
	table := &satpb.TableConstraintProto{Exprs: b.expressions(vars), Negated: negated}
	for i, tuple := range tuples {
		if len(tuple) != len(vars) {
			b.fail(fmt.Errorf("cpsat: tuple %d has %d values for %d variables", i, len(tuple), len(vars)))
		}
		table.Values = append(table.Values, tuple...)
	}
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_Table{Table: table}})
}

// AddBoolOr requires at least one of the literals to be true.
func (b *Builder) AddBoolOr(literals ...BoolVar) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_BoolOr{BoolOr: b.booleans(literals)}})
}

// AddBoolAnd requires all the literals to be true.
func (b *Builder) AddBoolAnd(literals ...BoolVar) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_BoolAnd{BoolAnd: b.booleans(literals)}})
}

// AddAtMostOne requires at most one of the literals to be true.
func (b *Builder) AddAtMostOne(literals ...BoolVar) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_AtMostOne{AtMostOne: b.booleans(literals)}})
}

// AddExactlyOne requires exactly one of the literals to be true.
func (b *Builder) AddExactlyOne(literals ...BoolVar) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_ExactlyOne{ExactlyOne: b.booleans(literals)}})
}

// AddImplication requires y to be true when x is.
func (b *Builder) AddImplication(x, y BoolVar) Constraint {
	return b.AddBoolOr(x.Not(), y)
}

func (b *Builder) booleans(literals []BoolVar) *satpb.BoolArgumentProto {
	return &satpb.BoolArgumentProto{Literals: b.references(literals)}
}
