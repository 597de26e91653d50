// Package hint says how a player can go on from a position: the next move, or the fewest moves to take back.
package hint

import (
	"context"
	"fmt"
	"slices"
	"time"

	"pipscp/cpsat"
	"pipscp/internal/sys/activity"
	"pipscp/internal/task/explain"
	"pipscp/internal/task/steps"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/solver"
)

// A Basis is why a move is the next.
type Basis string

// The bases.
const (
	Deduced Basis = "deduced" // the steps lead to it
	Free    Basis = "free"    // some completion of the position does without it
	Forced  Basis = "forced"  // the position has one completion, but no short reason for any move
	Found   Basis = "found"   // a completion has it, and the time ran out before more was known
)

// A Hint has the status of a position, which is solved if it can be completed. It has the Solution only if no move
// is left, since that would give the others away.
type Hint struct {
	solver.Result
	Next  []puzzle.Move // if solved: one move, unless the position is complete
	Basis Basis
	Steps explain.Steps
	// TakeBack is moves without which an infeasible position can be completed. If Fewest, no fewer will do.
	// It is empty if the puzzle itself has no solution, which makes Fewest true, or if the time ran out first.
	TakeBack []puzzle.Move
	Fewest   bool

	puzzle   puzzle.Puzzle
	position []puzzle.Move
}

// A hinter asks CP-SAT about a position, within one time limit.
type hinter struct {
	*Hint
	options solver.Options
}

// For returns the hint for a position of p, whose moves must fit the board. It uses CP-SAT, whatever the engine.
func For(ctx context.Context, p puzzle.Puzzle, position []puzzle.Move, options solver.Options) (Hint, error) {
	options.Engine = solver.CPSAT
	h := hinter{&Hint{puzzle: p, position: position}, options}
	result, err := h.solve(ctx, share{position, len(position), len(position)})
	h.Result = result
	switch {
	case err != nil:
	case result.Status == solver.Solved:
		err = h.goOn(activity.Quiet(ctx), puzzle.Moves(p, result.Solution))
	case result.Status == solver.Infeasible:
		activity.Stage(ctx, "looking for moves to take back")
		err = h.goBack(activity.Quiet(ctx))
	}
	return *h.Hint, err
}

// goOn picks the next move from those of a completion.
func (h hinter) goOn(ctx context.Context, completion []puzzle.Move) error {
	open := withoutGiven(h.puzzle, without(completion, h.position))
	if len(open) == 0 {
		return nil
	}
	h.Solution = nil
	if next, found := h.deduce(ctx, open); found {
		h.Next, h.Basis = []puzzle.Move{next}, Deduced
		return nil
	}
	other, err := h.solve(ctx, share{h.position, len(h.position), len(h.position)}, share{open, 0, len(open) - 1})
	switch other.Status {
	case solver.Solved:
		open, h.Basis = without(open, puzzle.Moves(h.puzzle, other.Solution)), Free
	case solver.Infeasible:
		h.Basis = Forced
	default:
		h.Basis = Found
	}
	h.Next = open[:1]
	return err
}

// deduce looks for steps in half of the time that is left.
func (h hinter) deduce(ctx context.Context, open []puzzle.Move) (next puzzle.Move, found bool) {
	start := time.Now()
	defer func() { h.Elapsed += time.Since(start) }()
	if h.options.TimeLimit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, (h.options.TimeLimit-h.Elapsed)/2)
		defer cancel()
	}
	next, h.Steps, found = steps.Next(ctx, h.puzzle, h.position, open)
	return next, found
}

// goBack asks again and again for a solution that keeps more moves of the position than the last one did.
func (h hinter) goBack(ctx context.Context) error {
	for least := 0; least < len(h.position); {
		result, err := h.solve(ctx, share{h.position, least, len(h.position)})
		if err != nil || result.Status == solver.Unknown {
			return err
		}
		if result.Status == solver.Infeasible {
			break
		}
		h.TakeBack = without(h.position, puzzle.Moves(h.puzzle, result.Solution))
		least = len(h.position) - len(h.TakeBack) + 1
	}
	h.Fewest = true
	return nil
}

// A share asks for a solution that has from least to most of some moves.
type share struct {
	moves       []puzzle.Move
	least, most int
}

// solve looks for a solution with those shares, in the time that is left. It checks the shares itself, since the
// verifier does not know them.
func (h hinter) solve(ctx context.Context, shares ...share) (solver.Result, error) {
	options := h.options
	if options.TimeLimit > 0 {
		options.TimeLimit = max(options.TimeLimit-h.Elapsed, time.Nanosecond)
	}
	options.Extend = func(m *model.Model) error {
		for _, s := range shares {
			made := cpsat.NewLinearExpr()
			for _, mv := range s.moves {
				isMade, err := kindOf(h.puzzle).literal(m, mv)
				if err != nil {
					return err
				}
				made.Add(isMade)
			}
			m.Builder().AddLinearConstraint(made, int64(s.least), int64(s.most))
		}
		return nil
	}
	result, err := solver.Solve(ctx, h.puzzle, options)
	h.Elapsed += result.Elapsed
	if result.Solution == nil {
		return result, err
	}
	for _, s := range shares {
		if n := len(s.moves) - len(without(s.moves, puzzle.Moves(h.puzzle, result.Solution))); n < s.least || n > s.most {
			return solver.Result{}, fmt.Errorf("%w: it has %d of the moves, and not %d to %d",
				solver.ErrWrongSolution, n, s.least, s.most)
		}
	}
	return result, err
}

// withoutGiven leaves out the moves that are on the board from the start, since both their cells are given.
func withoutGiven(p puzzle.Puzzle, moves []puzzle.Move) []puzzle.Move {
	given := map[puzzle.Cell]bool{}
	for _, face := range p.Diagram(nil).Faces {
		given[face.Cell] = face.Text != ""
	}
	return slices.DeleteFunc(moves, func(mv puzzle.Move) bool { return given[mv.Cells[0]] && given[mv.Cells[1]] })
}

func without(moves, others []puzzle.Move) []puzzle.Move {
	isOther := map[puzzle.Move]bool{}
	for _, mv := range others {
		isOther[mv] = true
	}
	return slices.DeleteFunc(slices.Clone(moves), func(mv puzzle.Move) bool { return isOther[mv] })
}
