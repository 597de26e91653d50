package cpsat

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

var (
	errOverflow = errors.New("cpsat: a linear expression overflows 64 bits")
	errNilExpr  = errors.New("cpsat: a linear expression is nil; start one with NewLinearExpr")
)

// A LinearArgument is an [IntVar], a [BoolVar] or a [*LinearExpr].
type LinearArgument interface {
	addTo(e *LinearExpr, coeff int64)
}

// A LinearExpr is a weighted sum of variables plus a constant. Its methods change it
// and return it, so that calls can be chained.
type LinearExpr struct {
	owner  *Builder
	vars   []int32
	coeffs []int64
	offset int64
	err    error // reported by the Builder that is given the expression
}

// NewLinearExpr returns the expression 0.
func NewLinearExpr() *LinearExpr { return &LinearExpr{} }

// Constant returns an expression without variables.
func Constant[T ~int | ~int64](c T) *LinearExpr { return &LinearExpr{offset: int64(c)} }

// Sum returns the sum of its arguments.
func Sum[T LinearArgument](args ...T) *LinearExpr {
	e := &LinearExpr{vars: make([]int32, 0, len(args)), coeffs: make([]int64, 0, len(args))}
	for _, arg := range args {
		if any(arg) == nil {
			e.err = errNilExpr
			continue
		}
		arg.addTo(e, 1)
	}
	return e
}

// Add adds arg to e.
func (e *LinearExpr) Add(arg LinearArgument) *LinearExpr { return e.AddTerm(arg, 1) }

// AddTerm adds coeff times arg to e.
func (e *LinearExpr) AddTerm(arg LinearArgument, coeff int64) *LinearExpr {
	if e == nil || arg == nil {
		return e.spoil(errNilExpr)
	}
	arg.addTo(e, coeff)
	return e
}

// AddSum adds all of args to e.
func (e *LinearExpr) AddSum(args ...LinearArgument) *LinearExpr {
	for _, arg := range args {
		e = e.Add(arg)
	}
	return e
}

// AddWeightedSum adds coeffs[i] times args[i] to e, for every i.
func (e *LinearExpr) AddWeightedSum(args []LinearArgument, coeffs []int64) *LinearExpr {
	if len(args) != len(coeffs) {
		return e.spoil(fmt.Errorf("cpsat: a weighted sum has %d terms and %d coefficients", len(args), len(coeffs)))
	}
	for i, arg := range args {
		e = e.AddTerm(arg, coeffs[i])
	}
	return e
}

// spoil returns e, or a new expression if e is nil, with an error for the Builder that is given it.
func (e *LinearExpr) spoil(err error) *LinearExpr {
	if e == nil {
		return &LinearExpr{err: err}
	}
	e.err = err
	return e
}

// AddConstant adds c to e.
func (e *LinearExpr) AddConstant(c int64) *LinearExpr {
	if e == nil {
		return e.spoil(errNilExpr)
	}
	e.offset = e.add(e.offset, c)
	return e
}

func (e *LinearExpr) addTo(sum *LinearExpr, coeff int64) {
	if e == nil {
		sum.err = errNilExpr
		return
	}
	if e.err != nil {
		sum.err = e.err
	}
	if len(e.vars) > 0 {
		sum.adopt(e.owner)
	}
	sum.coeffs = slices.Grow(sum.coeffs, len(e.coeffs))
	for _, c := range e.coeffs {
		sum.coeffs = append(sum.coeffs, sum.multiply(c, coeff))
	}
	sum.vars = append(sum.vars, e.vars...)
	sum.AddConstant(sum.multiply(e.offset, coeff))
}

func (e *LinearExpr) adopt(owner *Builder) {
	if len(e.vars) > 0 && e.owner != owner {
		e.err = ErrMixedModels
	}
	e.owner = owner
}

func (e *LinearExpr) add(a, b int64) int64 {
	if (a+b > a) != (b > 0) {
		e.err = errOverflow
	}
	return a + b
}

func (e *LinearExpr) multiply(a, b int64) int64 {
	if b != 0 && b != 1 && (a*b/b != a || a == math.MinInt64) {
		e.err = errOverflow
	}
	return a * b
}
