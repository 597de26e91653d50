// Package steps reasons about a puzzle as a player does, and says each step in words. It keeps pencil marks,
// takes the simplest deduction that makes progress, splits into cases only when none does, and then drops
// whatever the end does not need.
package steps

import (
	"context"

	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// An Exclusion says that a cell does not show a value.
type Exclusion struct {
	Cell  puzzle.Cell
	Value any // a pip as int, or "+", "-" or "x"
}

// A Step is one deduction, or one split into cases.
type Step struct {
	Text          string
	Rules         []int // the indices of the rules that it rests on
	Uses, Changes []puzzle.Cell
	Excludes      []Exclusion      // of a split: what all its cases leave ruled out
	Lays          [][2]puzzle.Cell // the places where it finds that a domino lies
	Cases         []Case
	After         []int // the numbers of the steps that it rests on; a split's stands for the case that it is in
	Number        int   // from 1, in reading order through all cases

	said  []mark // all that its words rule out
	by    string // the name of its deduction
	other set    // of a choice: a value that another solution has
}

// A Case is a supposition and what follows from it.
type Case struct {
	Text  string
	Steps []Step
	// Excludes and Lays are what it supposes.
	Excludes []Exclusion
	Lays     [][2]puzzle.Cell

	supposed mark
}

// These limit the work, which counts the variables that deductions read, and the length of a refutation.
const (
	refuteWork = 3_000_000
	solveWork  = 60_000_000
	mostSteps  = 100
)

// Refute returns steps that show that p has no solution. It gives up after a fixed amount of work.
func Refute(ctx context.Context, p puzzle.Puzzle) (steps []Step, found bool) {
	if step, found := byCounting(ctx, p); found {
		return []Step{step}, true
	}
	r := newReasoner(ctx, p, nil, refuteWork)
	if r == nil {
		return nil, false
	}
	moves, found := r.refute(r.start)
	if !found {
		return nil, false
	}
	steps = r.tell(r.trim(r.start, moves, r.nothing()))
	if length, _ := Count(steps); length > mostSteps {
		return nil, false
	}
	return steps, true
}

// Solve returns the way to a verified solution of p. It gives up after a fixed amount of work.
func Solve(ctx context.Context, p puzzle.Puzzle, solution puzzle.Solution) (steps []Step, found bool) {
	r := newReasoner(ctx, p, nil, solveWork)
	if r == nil {
		return nil, false
	}
	moves, found := r.solve(valuesOf(r, puzzle.Moves(p, solution)))
	if !found {
		return nil, false
	}
	return r.tell(moves), true
}

// Start returns what every player sees at once in a position. The values are those that a cell may show if nothing is
// known of it.
func Start(p puzzle.Puzzle, position []puzzle.Move) (values []any, excludes []Exclusion, lays [][2]puzzle.Cell) {
	r := newReasoner(context.Background(), p, position, 0)
	if r == nil || len(r.start) == 0 {
		return nil, nil, nil
	}
	blank := r.blank()
	for value := range blank[0].all() {
		values = append(values, r.exclusions(0, value)[0].Value)
	}
	excludes, lays = r.onBoard(blank.without(r.start))
	return values, excludes, lays
}

// Count returns the number of steps and of cases, with those within cases.
func Count(steps []Step) (all, cases int) {
	for _, step := range steps {
		all++
		for _, c := range step.Cases {
			innerSteps, innerCases := Count(c.Steps)
			all += innerSteps
			cases += 1 + innerCases
		}
	}
	return all, cases
}

func newGame(p puzzle.Puzzle, position []puzzle.Move) game {
	switch p := p.(type) {
	case *pips.Puzzle:
		return newPips(p, position)
	case *magnets.Puzzle:
		return newMagnets(p)
	}
	return nil
}
