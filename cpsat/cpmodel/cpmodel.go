// Package cpmodel has the signatures of Google's Go wrapper for CP-SAT, on top of [cpsat].
//
// A program for that wrapper runs with only its imports changed: this package stands for
// ortools/sat/go/cpmodel, and [pipscp/cpsat/satpb] for both of its proto packages.
// The types are those of cpsat, where they are documented.
package cpmodel

import "pipscp/cpsat"

// ErrMixedModels is [cpsat.ErrMixedModels].
var ErrMixedModels = cpsat.ErrMixedModels

// These types are the same as their namesakes in [cpsat].
//
//nolint:revive // each is documented there
type (
	AutomatonConstraint       = cpsat.AutomatonConstraint
	BoolVar                   = cpsat.BoolVar
	CircuitConstraint         = cpsat.CircuitConstraint
	ClosedInterval            = cpsat.ClosedInterval
	ConstrIndex               = cpsat.ConstrIndex
	Constraint                = cpsat.Constraint
	CumulativeConstraint      = cpsat.CumulativeConstraint
	Domain                    = cpsat.Domain
	Hint                      = cpsat.Hint
	IntVar                    = cpsat.IntVar
	IntervalVar               = cpsat.IntervalVar
	LinearArgument            = cpsat.LinearArgument
	LinearExpr                = cpsat.LinearExpr
	MultipleCircuitConstraint = cpsat.MultipleCircuitConstraint
	NoOverlap2DConstraint     = cpsat.NoOverlap2DConstraint
	ReservoirConstraint       = cpsat.ReservoirConstraint
	TableConstraint           = cpsat.TableConstraint
	VarIndex                  = cpsat.VarIndex
)

// NewLinearExpr returns the expression 0.
func NewLinearExpr() *LinearExpr { return cpsat.NewLinearExpr() }

// NewConstant returns an expression without variables.
func NewConstant(c int64) *LinearExpr { return cpsat.Constant(c) }

// NewEmptyDomain is [cpsat.NewEmptyDomain].
func NewEmptyDomain() Domain { return cpsat.NewEmptyDomain() }

// NewSingleDomain is [cpsat.NewSingleDomain].
func NewSingleDomain(value int64) Domain { return cpsat.NewSingleDomain(value) }

// NewDomain is [cpsat.NewDomain].
func NewDomain(lo, hi int64) Domain { return cpsat.NewDomain(lo, hi) }

// FromValues is [cpsat.FromValues].
func FromValues(values []int64) Domain { return cpsat.FromValues(values) }

// FromIntervals is [cpsat.FromIntervals].
func FromIntervals(intervals []ClosedInterval) Domain { return cpsat.FromIntervals(intervals) }

// FromFlatIntervals is [cpsat.FromFlatIntervals].
func FromFlatIntervals(bounds []int64) (Domain, error) { return cpsat.FromFlatIntervals(bounds) }
