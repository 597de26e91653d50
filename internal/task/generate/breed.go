package generate

import (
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
	// A climb sets out from the best of some sketches. There are starts of them, or as many as shareOfStarts of the effort
	// pays for.
	starts, shareOfStarts = 40, 0.15
	// A climb is stuck after patience steps that have not raised its score by the factor headway.
	patience, headway = 20, 1.5
	// negligible is added to the favoured solver's work. Without it, the best ratio would be that of two tiny amounts.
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
		err := b.climb()
		if errors.Is(err, ErrCannot) && b.best != nil {
			break // sketches of this shape are rare, and no more came
		}
		if err != nil {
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
	enough := b.spent + float64(shareOfStarts*b.Effort)
	for i := 0; i < starts && b.spent <= enough && !b.done(); i++ {
		s, err := b.openSketch(b.shape)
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

// better takes one step of a climb. It returns the sketch as a candidate if that scores no less than current, and
// otherwise returns current.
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

// score tries the solvers on a sketch, and returns nil if the favoured solver does not decide it. The favoured solver
// gets only as much work as would still let the score reach toBeat.
func (b *breeder) score(s sketch, toBeat float64) (*candidate, error) {
	p := s.puzzle()
	against, err := b.solve(p, b.Against, min(b.Effort/2, b.Effort-b.spent)/workPrice)
	if err != nil || b.Favour == nil {
		return &candidate{sketch: s, against: against, score: against.Work}, err
	}
	limit := b.Effort / 10 / workPrice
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

// solve runs a solver up to a limit on its work, and charges the climb for it.
func (b *breeder) solve(p puzzle.Puzzle, options solver.Options, limit float64) (solver.Result, error) {
	options.TimeLimit, options.WorkLimit = 0, limit
	if options.Engine == solver.Portfolio {
		// The portfolio's search runs up to the limit even where CP-SAT wins at once, so the limit starts low.
		options.WorkLimit = min(limit, negligible)
	}
	for {
		result, err := solver.Solve(b.ctx, p, options)
		if err != nil {
			return result, fmt.Errorf("%w: %w", ErrSolver, err)
		}
		b.spent += cost(p, options, result)
		if result.Status != solver.Unknown || options.WorkLimit == limit || b.done() {
			return result, nil
		}
		options.WorkLimit = min(limit, 3*options.WorkLimit)
	}
}

// workPrice is roughly the seconds of an idle core for a unit of work. On hard puzzles of the game's
// size, both engines are that much slower than their own estimate.
const workPrice = 3

// cost is roughly the seconds that a solve took on an idle core, worked out without the clock.
func cost(p puzzle.Puzzle, options solver.Options, result solver.Result) float64 {
	work := result.Work
	setUp := 0.00003 // for each domino or slot; work leaves it out
	if result.ORTools != "" {
		setUp = 0.001
		if options.Engine == solver.Portfolio {
			work += options.WorkLimit // the most that the loser can have done
		}
	}
	// The conversions keep each product from being fused with the sum, which only some processors do.
	return float64(workPrice*work) + float64(setUp*float64(p.Size()+1))
}
