// Package linear states the strong model of each kind of puzzle once, as linear rows over bounded integers.
// CP-SAT's regional model, the search's core, the prover and the strong exports all translate it.
//
// To add an implied constraint for all of them, add it to the builder of its puzzle, with the earlier rows
// that it comes from. The prover repeats that derivation in its proof.
package linear

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"pipscp/internal/encode/regional"
	"pipscp/internal/row"
	"pipscp/puzzle"
	"pipscp/puzzle/implied"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// A Var is an index into a model's Variables.
type Var = row.Var

// A Term is a multiple of a variable.
type Term = row.Term

// A Variable is an integer from 0 to Most.
type Variable struct {
	Most int
	// Detail marks a variable that only refines what the others say, such as which dominoes bring a region its pips. Most
	// variables of Pips are of that sort, so a relaxation without them is small.
	Detail bool

	format  string // of its name, which is made only when it is wanted
	numbers []int
}

// Name says what the variable stands for, in a word that any solver can read.
func (v Variable) Name() string {
	numbers := make([]any, len(v.numbers))
	for i, n := range v.numbers {
		numbers[i] = n
	}
	return fmt.Sprintf(v.format, numbers...)
}

// A Role says what a row is for.
type Role uint8

// The roles. The rules alone fix the solutions.
const (
	Rule    Role = iota
	Implied      // it follows from the rules, and helps propagation
	Lemma        // it is only a step towards another row, in a model for a proof
)

// A Row is a row of the model, with its part in it.
type Row struct {
	row.Row
	Role Role
	// Defines marks an equation that gives the variable of its last term its meaning.
	Defines bool
	// Origin, if there is one, has earlier rows that add up to this row. If the row is Weakened, multiples of the
	// variables' bounds are added to that sum until its terms are this row's times the Divisor. The sum is then divided
	// and rounded.
	Origin   []Multiple
	Weakened bool
	Divisor  int64
	// Hints, in place of an origin, are earlier rows on which unit propagation shows that this one cannot be false.
	Hints []int
	// If there is a Modulus, the origin's sum equals this row only modulo that number.
	Modulus int64
}

// A Multiple is a row of the model, by its index, times a factor.
type Multiple = row.Multiple

// A Model has exactly one solution for each placement of its puzzle. One solution may stand for many placements.
type Model struct {
	Puzzle    puzzle.Puzzle
	Variables []Variable
	Rows      []Row
	// Parts says which variable and which rule is which: a *PipsParts or a *MagnetsParts.
	Parts interface {
		// Solutions yields the placements that a solution of the model stands for.
		Solutions(value func(Var) int) iter.Seq[puzzle.Solution]
	}
	// Choices are the variables whose values fix all others. Even says that they have the same sum in every solution.
	Choices []Var
	Even    bool
	// Screened are the variables for turns that break a rule, which only a model for a proof has. Propagation soon shows
	// that each of them is 0.
	Screened []Var
	// Legend explains the names of the variables.
	Legend []string

	options         Options
	relaxationShare float64
	adder           row.Adder
}

// Options say how to build a model. The zero value gives it in full.
type Options struct {
	// Omit leaves out families of implied rows, and the variables that only they need. A proof needs them all.
	Omit implied.Families
	// With ForProof, the model leaves out nothing that the bare rules have, and says why each row holds.
	regional.Options
	// MemoryLimit is in bytes. A model for which a solver would need more is refused. 0 means no limit.
	MemoryLimit int64
}

// Build models a puzzle. If ctx ends first, it returns the error of ctx.
func Build(ctx context.Context, p puzzle.Puzzle, options Options) (*Model, error) {
	if err := puzzle.Validate(p); err != nil {
		return nil, err
	}
	m := &Model{Puzzle: p, options: options}
	switch p := p.(type) {
	case *pips.Puzzle:
		return m, m.buildPips(ctx, p)
	case *magnets.Puzzle:
		m.buildMagnets(p)
		return m, nil
	}
	return nil, fmt.Errorf("no model for a puzzle of %s", p.Kind())
}

func (m *Model) wants(family implied.Families) bool { return !m.options.Omit.Has(family) }

// ErrTooLarge means that a model was refused for its size, before it was built.
var ErrTooLarge = errors.New("the model is too large for memory")

// CheckSize refuses a model whose choices, at bytesEach for every one, would pass the limit. 0 means no limit.
func CheckSize(choices, bytesEach int, limit int64) error {
	if need := int64(choices) * int64(bytesEach); limit > 0 && need > limit {
		return fmt.Errorf("%w: it would need about %d MB and memory_limit is %d MB; raise that, or use the search engine",
			ErrTooLarge, need>>20, limit>>20)
	}
	return nil
}
