// Package model turns puzzles into CP-SAT models, and CP-SAT's answers back into solutions.
//
// Each puzzle has two encodings. In both, every distinct placement is exactly one solution
// of the model, so counting one counts the other. docs/models.md gives them as mathematics.
package model

import (
	"context"
	"errors"
	"fmt"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// An Encoding is a way to model a puzzle.
type Encoding string

// The encodings.
const (
	// Element has a variable for each cell's value, tied to the choices by element constraints.
	Element Encoding = "element"
	// Boolean has a Boolean variable for each possible choice.
	Boolean Encoding = "boolean"
)

// Options say how to build a model. The zero value gives the element model in full.
type Options struct {
	Encoding Encoding
	// NoRedundant leaves out the constraints that follow from the others.
	NoRedundant bool
	// Names gives the variables names for people to read, which takes time.
	Names bool
	// MemoryLimit, in bytes, refuses a model that CP-SAT would need more for. 0 means 4 GiB.
	MemoryLimit int64
}

// ErrTooLarge means that a model was refused for its size, before it was built.
var ErrTooLarge = errors.New("the model is too large for memory")

// A Model is a puzzle in CP-SAT's terms.
type Model struct {
	b       *cpsat.Builder
	options Options

	// decode reads the solution from a response.
	decode func(*cpsat.Response) puzzle.Solution
	// placement and grid are what tells two solutions apart, in each of the two senses.
	placement, grid []cpsat.LinearArgument
}

// Build models a valid puzzle. If ctx ends first, it returns the error of ctx.
func Build(ctx context.Context, p puzzle.Puzzle, options Options) (*Model, error) {
	if e := options.Encoding; e != "" && e != Element && e != Boolean {
		return nil, fmt.Errorf("no model %q; the models are %s and %s", e, Element, Boolean)
	}
	m := &Model{b: cpsat.NewCpModelBuilder(), options: options}
	var err error
	switch p := p.(type) {
	case *pips.Puzzle:
		err = m.buildPips(ctx, p)
	case *magnets.Puzzle:
		m.buildMagnets(p)
	default:
		err = fmt.Errorf("no model for a puzzle of %s", p.Kind())
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Proto returns the model as CP-SAT reads it.
func (m *Model) Proto() (*satpb.CpModelProto, error) { return m.b.Model() }

// Solution reads the solution from a feasible response. It is not verified yet.
func (m *Model) Solution(r *cpsat.Response) puzzle.Solution { return m.decode(r) }

// Forbid rules out the solution in r, and with wholeGrid all that show the same on every cell.
func (m *Model) Forbid(r *cpsat.Response, wholeGrid bool) {
	parts := m.placement
	if wholeGrid {
		parts = m.grid
	}
	var differs []cpsat.BoolVar
	for _, part := range parts {
		value := r.Value(part)
		if literal, ok := part.(cpsat.BoolVar); ok {
			if value == 1 {
				literal = literal.Not()
			}
			differs = append(differs, literal)
			continue
		}
		differs = append(differs, m.is(part, value).Not())
	}
	m.b.AddBoolOr(differs...)
}

// is returns a literal that is true exactly when x equals value.
func (m *Model) is(x cpsat.LinearArgument, value int64) cpsat.BoolVar {
	literal := m.b.NewBoolVar()
	m.b.AddEquality(x, cpsat.Constant(value)).OnlyEnforceIf(literal)
	m.b.AddNotEqual(x, cpsat.Constant(value)).OnlyEnforceIf(literal.Not())
	return literal
}

// named names v, if names are wanted.
func named[V interface{ WithName(string) V }](m *Model, v V, what string, cell puzzle.Cell) V {
	if m.options.Names {
		v.WithName(fmt.Sprintf("%s_x%d_y%d", what, cell.X, cell.Y))
	}
	return v
}

// checkSize refuses a model with so many choices, at what CP-SAT was seen to need for each.
func (m *Model) checkSize(choices, bytesEach int) error {
	limit := m.options.MemoryLimit
	if limit == 0 {
		limit = 4 << 30
	}
	if need := int64(choices) * int64(bytesEach); need > limit {
		return fmt.Errorf("%w: CP-SAT would need about %d MB and memory_limit is %d MB; raise that, or use the search engine",
			ErrTooLarge, need>>20, limit>>20)
	}
	return nil
}

func arguments[T cpsat.LinearArgument](vars []T) []cpsat.LinearArgument {
	args := make([]cpsat.LinearArgument, len(vars))
	for i, v := range vars {
		args[i] = v
	}
	return args
}
