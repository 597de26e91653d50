// Package zeroone states the rules of a puzzle, and nothing that follows from them, as linear
// constraints on 0/1 variables. A certificate is trusted as far as this package is right.
//
// Certificates name these constraints by number, so a change in their order needs a new Version.
package zeroone

import (
	"context"
	"fmt"

	"pipscp/internal/row"
	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// Version is that of the model, and so of the certificates.
const Version = 1

// A Var is an index into a model's Names.
type Var = row.Var

// A Term is a multiple of a variable.
type Term = row.Term

func term(coefficient int64, v Var) Term { return Term{Coefficient: coefficient, Variable: v} }

// A Constraint is a row of the model.
type Constraint struct {
	row.Row
	Comment string // heads this constraint and those after it
}

// An ID is the number by which a proof names an inequality, from 1. An equation has
// two: its ID is "at least", and the next is "at most".
type ID = int

// A Model has exactly one solution for each placement of its puzzle. Puzzles with
// one ID have the same model, but for the comments.
type Model struct {
	// Title heads the OPB file. Only a model from [Build] has the title of a certificate's model.
	Title       string
	Puzzle      puzzle.Puzzle
	Names       []string
	Constraints []Constraint
	// Below maps a rung of a ladder to the rung under it. The constraints make the lower rung true whenever the upper is.
	Below map[Var]Var
	// Parts says which constraint is which: a *PipsParts or a *MagnetsParts.
	Parts interface {
		Solution(values []bool) puzzle.Solution
	}

	legend  []string
	comment string
	ids     ID
}

// maxVariables keeps the prover and the checker within about 3 GB.
const maxVariables = 2_000_000

// bytesEach is the memory that proving and checking were seen to need for each variable.
const bytesEach = 1600

// Build models a puzzle, unless ctx ends first. It refuses a model that would take more bytes
// than memoryLimit to work with, if that is above 0.
func Build(ctx context.Context, p puzzle.Puzzle, memoryLimit int64) (*Model, error) {
	if err := puzzle.Validate(p); err != nil {
		return nil, err
	}
	m := &Model{Title: fmt.Sprint(titlePrefix, Version), Puzzle: p, Below: map[Var]Var{}}
	switch p := p.(type) {
	case *pips.Puzzle:
		return m, m.buildPips(ctx, p, memoryLimit)
	case *magnets.Puzzle:
		m.buildMagnets(p)
		return m, nil
	}
	return nil, fmt.Errorf("no 0/1 model for a puzzle of %s", p.Kind())
}

func checkSize(variables int, memoryLimit int64) error {
	const tooLarge = "the 0/1 model is too large for memory"
	if variables > maxVariables {
		return fmt.Errorf("%s: it would have about %d variables, and the limit is %d", tooLarge, variables, maxVariables)
	}
	if need := int64(variables) * bytesEach; memoryLimit > 0 && need > memoryLimit {
		return fmt.Errorf("%s: it would need about %d MB and memory_limit is %d MB; raise that",
			tooLarge, need>>20, memoryLimit>>20)
	}
	return nil
}

func (m *Model) newVar(name string) Var {
	m.Names = append(m.Names, name)
	return Var(len(m.Names) - 1)
}

func (m *Model) add(r row.Row) ID {
	m.Constraints = append(m.Constraints, Constraint{r, m.comment})
	m.comment = ""
	id := m.ids + 1
	m.ids++
	if r.Equal {
		m.ids++
	}
	return id
}

// LastID is the number of the last constraint, from which a proof counts on.
func (m *Model) LastID() ID { return m.ids }

func (m *Model) exactly(bound int, terms ...Term) ID {
	return m.add(row.Row{Terms: terms, Bound: int64(bound), Equal: true})
}

func (m *Model) atLeast(bound int, terms ...Term) ID {
	return m.add(row.Row{Terms: terms, Bound: int64(bound)})
}

func (m *Model) atMost(bound int, terms ...Term) ID {
	return m.add(row.Row{Terms: terms, Bound: int64(bound)}.Reversed())
}
