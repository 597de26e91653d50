package generate

import (
	"context"
	"errors"
	"fmt"

	"pipscp/puzzle"
	"pipscp/solver"
)

// Breeding says how to breed a hard puzzle.
type Breeding struct {
	// Against is the solver that should work most. CP-SAT must have one worker, for a repeatable result.
	Against solver.Options
	// Favour, if not nil, is one that should decide the puzzle with little work.
	Favour *solver.Options
	// Effort is what the whole climb may spend, counted from the solvers' work and priced as the
	// seconds of an idle core. One solve gets half of it at most.
	Effort float64
	// Report, if not nil, hears of each step. The last that it hears is of the puzzle that is returned.
	Report func(Standing)
}

// A Standing is how far a climb has come.
type Standing struct {
	Steps int
	Spent float64
	// Against and Favour are the solvers' results on the best puzzle so far.
	Against, Favour solver.Result
}

// ErrSolver means that a solver failed on a puzzle of the climb.
var ErrSolver = errors.New("a solver failed")

const (
	// starts is how many sketches a climb tries before it sets out from the best.
	starts = 40
	// A climb is stuck after patience steps that have not raised its score by the factor headway.
	patience, headway = 20, 1.5
	// Work below negligible earns the favoured solver little, or the best ratio would be one of two tiny amounts.
	negligible = 0.02
)

// A candidate is a sketch that the solvers have tried.
type candidate struct {
	sketch
	against, favour solver.Result
	// score is the work of the one solver, or its ratio to that of the favoured one.
	score float64
}

// A breeder is a hill climb with restarts. It accepts a move that leaves the score no lower.
type breeder struct {
	*generator
	Breeding
	shape Shape
	best  *candidate
	steps int
	spent float64
}

func (g *generator) breed(shape Shape, breeding Breeding) (puzzle.Puzzle, error) {
	b := &breeder{generator: g, Breeding: breeding, shape: shape}
	for !b.done() {
		if err := b.climb(); err != nil {
			return nil, err
		}
	}
	if b.best == nil {
		return nil, fmt.Errorf("%w that the favoured solver decides; try a larger --effort or a smaller size", ErrCannot)
	}
	return b.best.puzzle(), nil
}

// done is true once the effort is spent, or the best puzzle is as hard as can be measured.
func (b *breeder) done() bool {
	undecided := b.best != nil && b.best.against.Status == solver.Unknown
	return undecided || b.spent >= b.Effort || b.ctx.Err() != nil
}

// climb sets out afresh, and returns when it is stuck or the breeder is done.
func (b *breeder) climb() error {
	var current *candidate
	for i := 0; i < starts && !b.done(); i++ {
		s, _, err := b.openSketch(b.shape)
		if err != nil {
			return err
		}
		current, err = b.better(current, s)
		if err != nil {
			return err
		}
	}
	mark := 0.0
	for idle := 0; current != nil && idle < patience && !b.done(); idle++ {
		s, _ := b.firstOpen(func() sketch { return current.moved(b.rng) })
		if s == nil {
			return nil
		}
		var err error
		current, err = b.better(current, s)
		if err != nil {
			return err
		}
		if current.score > headway*mark {
			mark, idle = current.score, 0
		}
	}
	return nil
}

// better takes one step: it returns the sketch as a candidate if that scores no less than current, and else current.
func (b *breeder) better(current *candidate, s sketch) (*candidate, error) {
	toBeat := 0.0
	if current != nil {
		toBeat = current.score
	}
	c, err := b.score(s, toBeat)
	if err != nil {
		return nil, err
	}
	if c != nil && c.score >= toBeat {
		current = c
		if b.best == nil || c.score > b.best.score {
			b.best = c
		}
	}
	b.steps++
	if b.Report != nil && b.best != nil {
		b.Report(Standing{b.steps, b.spent, b.best.against, b.best.favour})
	}
	return current, nil
}

// score returns nil if the favoured solver does not decide the puzzle. That one gets only as much
// work as would still let the score reach toBeat.
func (b *breeder) score(s sketch, toBeat float64) (*candidate, error) {
	p := s.puzzle()
	limit := min(b.Effort/2, b.Effort-b.spent)
	against, err := b.solve(p, b.Against, limit)
	if err != nil || b.Favour == nil {
		return &candidate{sketch: s, against: against, score: against.Work}, err
	}
	limit = b.Effort / 20
	if toBeat > 0 {
		limit = min(limit, against.Work/toBeat-negligible)
	}
	if limit <= 0 {
		return nil, nil
	}
	favour, err := b.solve(p, *b.Favour, limit)
	if err != nil || favour.Status == solver.Unknown {
		return nil, err
	}
	return &candidate{s, against, favour, against.Work / (favour.Work + negligible)}, nil
}

// solve runs a solver for as much work as the allowance buys, and charges the climb for it.
func (b *breeder) solve(p puzzle.Puzzle, options solver.Options, allowance float64) (solver.Result, error) {
	limit := allowance / workPrice
	options.TimeLimit, options.WorkLimit = 0, limit
	if options.Engine == solver.Portfolio {
		// Its search runs up to the limit even where CP-SAT then wins at once, so the limit starts low.
		options.WorkLimit = min(limit, negligible)
	}
	for {
		result, err := solver.Solve(b.ctx, p, options)
		if err != nil {
			return result, fmt.Errorf("%w: %w", ErrSolver, err)
		}
		// The conversions keep each product from being fused with the sum, which only some processors do.
		b.spent += float64(workPrice*result.Work) + float64(setUpPrice(options.Engine)*float64(p.Size()))
		if result.Status != solver.Unknown || options.WorkLimit == limit || b.ctx.Err() != nil {
			return result, nil
		}
		options.WorkLimit = min(limit, 3*options.WorkLimit)
	}
}

// workPrice is roughly the seconds of an idle core for a unit of work. On hard puzzles of the game's
// size, both engines are that much slower than their own estimate.
const workPrice = 3

// setUpPrice is roughly the seconds for each domino or slot that a solve takes beyond its work.
func setUpPrice(engine solver.Engine) float64 {
	if engine.UsesCPSAT() {
		return 0.001
	}
	return 0.00003
}

// Tight returns n puzzles of Pips, of the game's largest size, that lie near the edge of solvability.
// They are bred briefly against the search of release 1.0.0, so they need no OR-Tools.
func Tight(ctx context.Context, seed uint64, n int) ([]puzzle.Puzzle, error) {
	r := Request{
		Shape:    Pips{Dominoes: gameDominoes, MaxPip: 6, RegionSize: 1, AnyRegionSize: true, AnyMix: true, AnyDensity: true},
		Want:     Hard,
		Seed:     seed,
		Breeding: Breeding{Against: solver.Options{Engine: solver.Search, Without: laterTechniques}, Effort: 0.5},
	}
	puzzles := make([]puzzle.Puzzle, n)
	for i := range puzzles {
		r.Number = uint64(i + 1)
		p, err := Generate(ctx, r)
		if err != nil {
			return nil, err
		}
		puzzles[i] = p
	}
	return puzzles, nil
}
