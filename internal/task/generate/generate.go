// Package generate makes puzzles from a seed. Nothing in it depends on the clock or the
// processor's speed, so within one release a seed gives the same puzzle on every machine.
package generate

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"pipscp/puzzle"
	"pipscp/search"
)

// What a puzzle can be wanted to be.
const (
	Solvable = "solvable"
	Unique   = "unique"
	// Infeasible is a near miss that the search has refuted, and that has no plain reason.
	Infeasible = "infeasible"
	// Trap fails for a plain reason of counting over the whole board, which can stall an engine.
	Trap = "trap"
	// Any has nothing planted, and no plain reason against it, so its answer is open.
	Any = "any"
	// Hard is bred from such puzzles to make a solver work.
	Hard = "hard"
)

// Wants lists what a puzzle can be wanted to be.
var Wants = []string{Solvable, Unique, Infeasible, Trap, Any, Hard}

// A Shape is a kind and size of puzzle: [Pips] or [Magnets].
type Shape interface {
	// String is fit for the name of a file.
	fmt.Stringer
	validate() error // its message starts with the name of the flag
	parameters(open bool) map[string]any
	plant(rng *rand.Rand, unique bool) draft
	sketch(rng *rand.Rand) sketch // nil if this draw gives none
	ladder(rng *rand.Rand) ladder // nil if this draw gives none
}

// A draft is a puzzle that is built round a solution.
type draft interface {
	puzzle() puzzle.Puzzle
	// effort is what a search may spend on the puzzle at first: enough for propagation, and a little more.
	effort() int64
	// tighten changes the puzzle against some of its solutions, or anywhere if none are known.
	// It reports whether it could.
	tighten(solutions []puzzle.Solution) bool
	// loosen returns the puzzle with fewer or weaker rules, as far as it stays unique.
	loosen(unique func(puzzle.Puzzle) bool) puzzle.Puzzle
	// admits reports whether an edited puzzle still has the shape.
	admits(puzzle.Puzzle) bool
}

// ErrCannot means that no such puzzle was found.
var ErrCannot = errors.New("no such puzzle was found")

const attempts = 300

var errGaveUp = fmt.Errorf("%w in %d attempts; try another size, or other rules or clues", ErrCannot, attempts)

type generator struct {
	ctx    context.Context
	rng    *rand.Rand
	effort int64
}

// A Request asks for one puzzle of the series that a seed gives.
type Request struct {
	Shape        Shape
	Want         string
	Seed, Number uint64
	// TimeLimit can end the work with context.DeadlineExceeded, but never changes the puzzle. 0 means none.
	TimeLimit time.Duration
	Breeding  Breeding // for Hard
	// Tightness, if it is given for Any, takes the place of the shape's density or share of clues.
	Tightness *float64
}

// Generate returns the puzzle that is asked for.
func Generate(ctx context.Context, r Request) (puzzle.Puzzle, error) {
	if err := r.Validate(); err != nil {
		return nil, err
	}
	if r.TimeLimit > 0 {
		// The search would read a deadline from the clock, and could stop before ctx says so.
		var cancel context.CancelCauseFunc
		ctx, cancel = context.WithCancelCause(ctx)
		defer cancel(nil)
		defer time.AfterFunc(r.TimeLimit, func() { cancel(context.DeadlineExceeded) }).Stop()
	}
	g := &generator{ctx: ctx, rng: rand.New(rand.NewPCG(r.Seed, r.Number))}
	var p puzzle.Puzzle
	var err error
	switch {
	case r.Tightness != nil:
		p, err = g.tightened(r.Shape, *r.Tightness)
	case r.Want == Any:
		var s sketch
		if s, err = g.openSketch(r.Shape); err == nil {
			p = s.puzzle()
		}
	case r.Want == Hard:
		p, err = g.breed(r.Shape, r.Breeding)
	default:
		p, err = g.planted(r.Shape, r.Want)
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return nil, err
	}
	return p, p.Validate()
}

// planted makes the puzzles that start from a solution.
func (g *generator) planted(shape Shape, want string) (puzzle.Puzzle, error) {
	for attempt := 0; attempt < attempts && g.ctx.Err() == nil; attempt++ {
		var p puzzle.Puzzle
		d := shape.plant(g.rng, want == Unique)
		g.effort = d.effort()
		switch want {
		case Solvable:
			p = d.puzzle()
		case Unique:
			if g.makeUnique(d) {
				p = d.loosen(g.isUnique)
			}
		case Infeasible:
			p = g.nearMiss(d, attempt)
			if p == nil && g.makeUnique(d) {
				p = g.nearMiss(d, attempt)
			}
		default:
			p = g.trap(d)
		}
		if p != nil {
			return p, nil
		}
	}
	return nil, errGaveUp
}

// solutions returns up to that many, which are all if the outcome is complete. The effort only decides which
// drafts are given up: a puzzle is called unique or infeasible only after a complete search.
func (g *generator) solutions(p puzzle.Puzzle, most int) (found []puzzle.Solution, outcome search.Outcome) {
	options := search.Options{Effort: g.effort}
	// The only error is a kind of puzzle without a search, and then the outcome is not complete.
	outcome, _ = search.Solutions(g.ctx, p, options, func(s puzzle.Solution) bool {
		found = append(found, s)
		return len(found) < most
	})
	return found, outcome
}

func (g *generator) makeUnique(d draft) bool {
	for round := 0; round < 200 && g.ctx.Err() == nil; round++ {
		found, outcome := g.solutions(d.puzzle(), 2)
		if outcome.Complete {
			return len(found) == 1
		}
		if len(found) < 2 {
			g.effort += g.effort / 4
		}
		if !d.tighten(found) {
			break
		}
	}
	return false
}

// isUnique reports whether a puzzle that is known to have a solution has only one. It says no if that is undecided.
func (g *generator) isUnique(p puzzle.Puzzle) bool {
	_, outcome := g.solutions(p, 2)
	return outcome.Complete
}

// slips returns up to n puzzles that differ from p by one in a single number.
func (g *generator) slips(d draft, p puzzle.Puzzle, n int) (slipped []puzzle.Puzzle) {
	edits := slices.DeleteFunc(p.Edits(), func(e puzzle.Edit) bool { return e.Distance != 1 })
	for _, i := range g.rng.Perm(len(edits)) {
		if q, _ := p.Edit(edits[i]); d.admits(q) {
			slipped = append(slipped, q)
			if len(slipped) == n {
				break
			}
		}
	}
	return slipped
}

// nearMiss returns a slip of the draft that has no solution and no plain reason, or nil. It demands less as the
// attempts go on. In the first attempts, propagation alone must not refute the slip. In the later ones, a second slip
// may hide the first, since a single slip always shows where all the clues must add up.
func (g *generator) nearMiss(d draft, attempt int) puzzle.Puzzle {
	for _, q := range g.slips(d, d.puzzle(), 20) {
		near := []puzzle.Puzzle{q}
		if attempt >= 6 {
			near = append(near, g.slips(d, q, 20)...)
		}
		i := slices.IndexFunc(near, func(p puzzle.Puzzle) bool { return p.Obstacle() == "" })
		if i < 0 {
			continue
		}
		if _, outcome := g.solutions(near[i], 1); outcome.Complete && (outcome.Nodes > 1 || attempt >= 4 || q.Size() > 100) {
			return near[i]
		}
	}
	return nil
}

func (g *generator) trap(d draft) puzzle.Puzzle {
	p := d.puzzle()
	for step := 0; step < 10 && g.ctx.Err() == nil; step++ {
		for _, q := range g.slips(d, p, 10) {
			if q.Obstacle() == "" {
				p = q
			} else if !anyRuleFailsAlone(q) {
				return q
			}
		}
	}
	return nil
}

func anyRuleFailsAlone(p puzzle.Puzzle) bool {
	for rule := range p.Rules() {
		if p.Keep([]int{rule}).Obstacle() != "" {
			return true
		}
	}
	return false
}
