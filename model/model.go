// Package model turns puzzles into CP-SAT models, and CP-SAT's answers back into solutions.
//
// Every placement of a puzzle belongs to exactly one solution of its model, in each encoding, so the
// models count as well as solve. docs/models.md gives them as mathematics.
package model

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/internal/encode/linear"
	"pipscp/puzzle"
	"pipscp/puzzle/implied"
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
	// Regional is the strong linear model that all engines share. It counts the dominoes between each two
	// regions of Pips, so that one solution of the model stands for many placements.
	// For Magnets it is Boolean with an integer for each missing clue.
	Regional Encoding = "regional"
)

// Encodings lists the encodings, the default first.
func Encodings() []Encoding { return []Encoding{Element, Boolean, Regional} }

// Families returns the families of implied constraints that the encoding has.
func (e Encoding) Families() implied.Families {
	if e == Regional {
		return implied.InRegional
	}
	return implied.InCells
}

// Options say how to build a model. The zero value gives the element model in full.
type Options struct {
	Encoding Encoding
	// Omit leaves out some families of implied constraints. NoRedundant leaves out all of them.
	Omit        implied.Families
	NoRedundant bool
	// Names gives the variables names for people to read, which takes time.
	Names bool
	// MemoryLimit is in bytes. A model for which CP-SAT would need more is refused. 0 means the default.
	MemoryLimit int64
	// Extend, if there is one, is called on the finished model, to add to it. Its error or panic fails the build.
	Extend func(*Model) error
}

// ErrTooLarge means that a model was refused for its size, before it was built.
var ErrTooLarge = linear.ErrTooLarge

// A Model is a puzzle in CP-SAT's terms.
type Model struct {
	b       *cpsat.Builder
	options Options
	puzzle  puzzle.Puzzle

	// A model has a translation of the strong model, or variables for the cells of Pips, or both.
	strong *translation
	cells  *pipsModel
	// The regional model of Pips gains its cells only when they are asked for. These fields keep the model as it was
	// before that, and its number of variables.
	beforeCells     *Model
	sizeBeforeCells int

	handedOut map[string]any // the variables that were asked for
	made      int            // how many variables are not the user's own

	// decode reads the placements that a response's own solution stands for, without its pool.
	decode func(*cpsat.Response) iter.Seq[puzzle.Solution]
	// Two solutions are different placements if they differ in placement, and different grids if they differ in grid.
	placement, grid []cpsat.LinearArgument
}

func newModel(p puzzle.Puzzle, options Options) (*Model, error) {
	if err := puzzle.Validate(p); err != nil {
		return nil, err
	}
	options.Encoding = cmp.Or(options.Encoding, Element)
	if !slices.Contains(Encodings(), options.Encoding) {
		return nil, fmt.Errorf("no model %q; the models are %v", options.Encoding, Encodings())
	}
	if options.NoRedundant {
		options.Omit = implied.All
	}
	return &Model{b: cpsat.NewCpModelBuilder(), options: options, puzzle: p, handedOut: map[string]any{}}, nil
}

func (m *Model) wants(family implied.Families) bool { return !m.options.Omit.Has(family) }

// Build models a valid puzzle. If ctx ends first, it returns the error of ctx.
func Build(ctx context.Context, p puzzle.Puzzle, options Options) (*Model, error) {
	m, err := newModel(p, options)
	if err != nil {
		return nil, err
	}
	switch p := p.(type) {
	case *pips.Puzzle:
		err = m.buildPips(ctx, p)
	case *magnets.Puzzle:
		err = m.buildMagnets(ctx, p)
	default:
		err = m.translate(ctx, p)
	}
	m.made = m.size()
	if err == nil && options.Extend != nil {
		err = m.extend()
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Proto returns the model as CP-SAT reads it.
func (m *Model) Proto() (*satpb.CpModelProto, error) { return m.b.Model() }

// Solution returns the first of the [Model.Solutions] of r, or nil if there is none. It is not verified yet.
func (m *Model) Solution(r *cpsat.Response) puzzle.Solution {
	for solution := range m.Solutions(r) {
		return solution
	}
	return nil
}

// Solutions yields every placement that r holds, once each: those of its solution, and then those of
// its pool of additional solutions. Under [Regional], one solution of the model stands for many placements.
// They are not verified yet.
func (m *Model) Solutions(r *cpsat.Response) iter.Seq[puzzle.Solution] {
	return func(yield func(puzzle.Solution) bool) {
		for _, single := range split(r) {
			for solution := range m.asOf(single).decode(single) {
				if !yield(solution) {
					return
				}
			}
		}
	}
}

// split returns a response for each different assignment in r. The first is r's own solution, which its pool often
// repeats.
func split(r *cpsat.Response) []*cpsat.Response {
	if r == nil || !r.Feasible() && len(r.GetSolution()) == 0 {
		return nil
	}
	var pool [][]int64
	for _, pooled := range r.GetAdditionalSolutions() {
		if !slices.Equal(pooled.GetValues(), r.GetSolution()) {
			pool = append(pool, pooled.GetValues())
		}
	}
	slices.SortFunc(pool, slices.Compare)
	singles := []*cpsat.Response{r}
	for _, values := range slices.CompactFunc(pool, slices.Equal) {
		singles = append(singles, &cpsat.Response{CpSolverResponse: &satpb.CpSolverResponse{Solution: values}})
	}
	return singles
}

// one makes a decoder for a model in which each solution stands for exactly one placement.
func one(decode func(*cpsat.Response) puzzle.Solution) func(*cpsat.Response) iter.Seq[puzzle.Solution] {
	return func(r *cpsat.Response) iter.Seq[puzzle.Solution] { return slices.Values([]puzzle.Solution{decode(r)}) }
}

// Forbid rules out the [Model.Solutions] of r. With wholeGrid, it also rules out all that show the
// same on every cell, unless the encoding is [Regional] and no cell was asked for.
func (m *Model) Forbid(r *cpsat.Response, wholeGrid bool) {
	for _, single := range split(r) {
		parts := m.asOf(single).placement
		if wholeGrid {
			parts = m.asOf(single).grid
		}
		m.making(func() { m.forbid(single, parts) })
	}
}

// forbid requires one of the parts to differ from its value in r.
func (m *Model) forbid(r *cpsat.Response, parts []cpsat.LinearArgument) {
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

func arguments[T cpsat.LinearArgument](vars []T) []cpsat.LinearArgument {
	args := make([]cpsat.LinearArgument, len(vars))
	for i, v := range vars {
		args[i] = v
	}
	return args
}
