package cpsat

import (
	"errors"
	"fmt"
	"math"

	"pipscp/cpsat/satpb"
)

// A Constraint is a handle on a constraint of a model.
type Constraint struct {
	owner *Builder
	proto *satpb.ConstraintProto
	index ConstrIndex
}

// A ConstrIndex is a position in the model's list of constraints.
type ConstrIndex int32

// Index returns the position of c in the model.
func (c Constraint) Index() ConstrIndex { return c.index }

// Name returns what [Constraint.WithName] set.
func (c Constraint) Name() string { return c.proto.GetName() }

// OnlyEnforceIf makes c hold only when all the literals are true.
// It is an error on a division or a remainder, of which CP-SAT 9.15 then misses solutions.
func (c Constraint) OnlyEnforceIf(literals ...BoolVar) Constraint {
	if len(literals) > 0 && (c.proto.GetIntDiv() != nil || c.proto.GetIntMod() != nil) {
		c.owner.fail(fmt.Errorf("cpsat: constraint %d is a conditional division or remainder, of which CP-SAT "+
			"misses solutions; give the result a variable of its own, and make an equality with that conditional",
			c.index))
	}
	if c.proto != nil {
		c.proto.EnforcementLiteral = append(c.proto.EnforcementLiteral, c.owner.references(literals)...)
	}
	return c
}

// WithName names c in the model, for people who read it.
func (c Constraint) WithName(name string) Constraint {
	if c.proto != nil {
		c.proto.Name = name
	}
	return c
}

func (b *Builder) add(c *satpb.ConstraintProto) Constraint {
	model := b.message()
	model.Constraints = append(model.Constraints, c)
	return Constraint{b, c, ConstrIndex(len(model.Constraints) - 1)}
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

// addLinear keeps the slices of e, so the caller must not use e again. The message has no constant term, so the
// constant moves into the domain.
func (b *Builder) addLinear(e *LinearExpr, d Domain) Constraint {
	bounds := make([]int64, len(d.bounds))
	for i, bound := range d.bounds {
		if !unbounded(bound) {
			bound = e.add(bound, e.multiply(e.offset, -1))
		}
		bounds[i] = bound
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
	return b.addElement(index, expressions(b, vars), target)
}

func (b *Builder) addElement(index IntVar, exprs []*satpb.LinearExpressionProto, target LinearArgument) Constraint {
	if len(exprs) == 0 {
		b.fail(fmt.Errorf("cpsat: element constraint %d has nothing to choose from", len(b.message().Constraints)))
	}
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_Element{
		Element: &satpb.ElementConstraintProto{
			LinearIndex: b.expression(index), Exprs: exprs, LinearTarget: b.expression(target),
		},
	}})
}

// AddAllDifferent requires that no two of vars are equal.
func (b *Builder) AddAllDifferent(vars ...IntVar) Constraint {
	return b.addAllDifferent(expressions(b, vars))
}

// AddAllDifferentExprs requires that no two of args are equal.
func (b *Builder) AddAllDifferentExprs(args ...LinearArgument) Constraint {
	return b.addAllDifferent(expressions(b, args))
}

func (b *Builder) addAllDifferent(exprs []*satpb.LinearExpressionProto) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_AllDiff{
		AllDiff: &satpb.AllDifferentConstraintProto{Exprs: exprs},
	}})
}

// AddInverseConstraint requires that vars[i] == j just when inverse[j] == i.
// Each list is then a permutation of the other's positions.
func (b *Builder) AddInverseConstraint(vars, inverse []IntVar) Constraint {
	if len(vars) != len(inverse) {
		b.fail(fmt.Errorf("cpsat: an inverse constraint has %d variables on one side and %d on the other",
			len(vars), len(inverse)))
	}
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_Inverse{
		Inverse: &satpb.InverseConstraintProto{FDirect: b.indices(vars), FInverse: b.indices(inverse)},
	}})
}

func (b *Builder) indices(vars []IntVar) []int32 {
	indices := make([]int32, len(vars))
	for i, v := range vars {
		b.checkOwner(v.owner)
		if BoolVar(v).negated() {
			b.fail(errors.New("cpsat: an inverse constraint cannot take a negation; give that a variable of its own"))
		}
		indices[i] = v.index
	}
	return indices
}

// AddBoolOr requires at least one of the literals to be true.
func (b *Builder) AddBoolOr(literals ...BoolVar) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_BoolOr{BoolOr: b.booleans(literals)}})
}

// AddBoolAnd requires all the literals to be true.
func (b *Builder) AddBoolAnd(literals ...BoolVar) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_BoolAnd{BoolAnd: b.booleans(literals)}})
}

// AddBoolXor requires an odd number of the literals to be true.
func (b *Builder) AddBoolXor(literals ...BoolVar) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_BoolXor{BoolXor: b.booleans(literals)}})
}

// AddAtLeastOne is another name for [Builder.AddBoolOr].
func (b *Builder) AddAtLeastOne(literals ...BoolVar) Constraint {
	return b.AddBoolOr(literals...)
}

// AddAtMostOne requires at most one of the literals to be true.
func (b *Builder) AddAtMostOne(literals ...BoolVar) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_AtMostOne{AtMostOne: b.booleans(literals)}})
}

// AddExactlyOne requires exactly one of the literals to be true.
func (b *Builder) AddExactlyOne(literals ...BoolVar) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_ExactlyOne{
		ExactlyOne: b.booleans(literals),
	}})
}

// AddImplication requires y to be true when x is.
func (b *Builder) AddImplication(x, y BoolVar) Constraint {
	return b.AddBoolOr(x.Not(), y)
}

func (b *Builder) booleans(literals []BoolVar) *satpb.BoolArgumentProto {
	return &satpb.BoolArgumentProto{Literals: b.references(literals)}
}
