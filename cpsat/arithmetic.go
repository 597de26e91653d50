package cpsat

import "pipscp/cpsat/satpb"

// AddMaxEquality requires target to be the greatest of args.
func (b *Builder) AddMaxEquality(target LinearArgument, args ...LinearArgument) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_LinMax{LinMax: b.operands(target, args...)}})
}

// AddMinEquality requires target to be the least of args.
func (b *Builder) AddMinEquality(target LinearArgument, args ...LinearArgument) Constraint {
	opposites := make([]LinearArgument, len(args))
	for i, arg := range args {
		opposites[i] = opposite(arg)
	}
	return b.AddMaxEquality(opposite(target), opposites...)
}

// AddAbsEquality requires target to be the absolute value of arg.
func (b *Builder) AddAbsEquality(target, arg LinearArgument) Constraint {
	return b.AddMaxEquality(target, arg, opposite(arg))
}

// AddMultiplicationEquality requires target to be the product of args.
func (b *Builder) AddMultiplicationEquality(target LinearArgument, args ...LinearArgument) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_IntProd{
		IntProd: b.operands(target, args...),
	}})
}

// AddDivisionEquality requires target == x / y, rounded towards zero as in Go. The domain of y must not hold 0.
func (b *Builder) AddDivisionEquality(target, x, y LinearArgument) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_IntDiv{IntDiv: b.operands(target, x, y)}})
}

// AddModuloEquality requires target == x % y, with the sign of x as in Go. The domain of y must be positive.
func (b *Builder) AddModuloEquality(target, x, y LinearArgument) Constraint {
	return b.add(&satpb.ConstraintProto{Constraint: &satpb.ConstraintProto_IntMod{IntMod: b.operands(target, x, y)}})
}

func (b *Builder) operands(target LinearArgument, args ...LinearArgument) *satpb.LinearArgumentProto {
	return &satpb.LinearArgumentProto{Target: b.expression(target), Exprs: expressions(b, args)}
}

func opposite(arg LinearArgument) *LinearExpr {
	return NewLinearExpr().AddTerm(arg, -1)
}
