// Package search solves and counts puzzles in pure Go, by propagation and backtracking.
// It is complete: given time, it finds every solution or shows that there is none.
package search

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"pipscp/internal/engine/cdcl"
	"pipscp/internal/sys/defaults"
	"pipscp/puzzle"
	"pipscp/puzzle/implied"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// A Technique is a set of things that the search does beyond plain backtracking.
type Technique uint

// The techniques. Turning one off changes the time, and never the answer.
const (
	// Ordering branches where the choices are fewest and the failures most, not in reading order.
	Ordering Technique = 1 << iota
	// Propagation has a region or clue prune its open cells. Without it, a rule is
	// checked when its last cell is filled.
	Propagation
	// Supply, for Pips, bounds the regions by the halves that are left, and checks that each domino has a place.
	Supply
	// Totals sets the targets or clues against the total of the whole board.
	Totals
	// Tiling, for Pips, gives up when the open cells have no perfect matching.
	Tiling
	// Restarts begins anew after a growing number of failures, against heavy tails.
	Restarts
	// Cache, in counting, splits independent parts and remembers equal sub-problems.
	Cache
	// Learning shares the time with clause learning once backtracking has long been failing.
	Learning
	// LP has the core add constraints up, by a linear relaxation. Without Learning, the relaxation is tried only once.
	LP
)

// Options say how to search. The zero value uses every technique.
type Options struct {
	Off  Technique
	Seed uint64
	// Omit leaves families of implied constraints out of the core, and their counting arguments with them.
	Omit implied.Families
	// ByGrids takes solutions that show the same on every cell for one.
	ByGrids bool
	// MemoryLimit, in bytes, bounds the cache of counts and the size of the model for learning. 0 means the default.
	MemoryLimit int64
	// Effort, if above 0, stops the search after so much work, in rough nanoseconds. Unlike a
	// time limit, it stops at the same point on every machine.
	Effort int64
}

// An Outcome says how a search ended, and how much work it was.
type Outcome struct {
	// Complete means that nothing was left unsearched.
	Complete bool

	Nodes, Failures, Restarts, CacheHits int64
	// Learnt counts the conflicts of clause learning, and Pivots the steps of the simplex method.
	Learnt, Pivots int64
	// Effort is all the work, in the units of [Options.Effort].
	Effort int64
}

// A problem is a puzzle in the middle of a search.
type problem interface {
	// propagate draws all conclusions, and reports whether a solution is still possible.
	propagate() bool
	// choose returns the next decision, or false if the puzzle is solved.
	choose() (decision, bool)
	take(decision)
	refuse(decision)
	// push saves the state and pop returns to it.
	push()
	pop()
	// restart is called at the root before each run but the first.
	restart()
	solution() puzzle.Solution
	// count counts the solutions from the root, with a cache.
	count(*cache) tally
}

// A decision says that a variable has a value.
type decision struct {
	variable, value int32
	kind            uint8
	// A witness is a decision that only completes a solution. Any other way to complete it counts as the same solution.
	witness bool
}

// A run is what a problem shares with the search that drives it.
type run struct {
	Options
	Outcome
	rng rand.PCG

	ctx             context.Context
	deadline        time.Time
	spent, nextLook int64 // the work so far, and the work at which to look at the clock again
	spentByCore     int64
	stopped         bool
}

func newRun(ctx context.Context, options Options) *run {
	r := &run{Options: options, ctx: ctx, stopped: ctx.Err() != nil}
	r.rng.Seed(options.Seed, 0)
	r.deadline, _ = ctx.Deadline()
	return r
}

func (r *run) open(p puzzle.Puzzle) (problem, error) {
	if err := puzzle.Validate(p); err != nil {
		return nil, err
	}
	switch p := p.(type) {
	case *pips.Puzzle:
		return newBoard(r, p), nil
	case *magnets.Puzzle:
		return newGrid(r, p), nil
	}
	return nil, fmt.Errorf("no search for a puzzle of %s", p.Kind())
}

func (r *run) outcome() Outcome {
	r.Outcome.Effort = r.spent
	return r.Outcome
}

func (r *run) memoryLimit() int64 { return defaults.MemoryLimit(r.MemoryLimit) }

func (r *run) uses(t Technique) bool { return r.Off&t == 0 }

// spend counts work, in rough nanoseconds, and reports whether there is time for more. It reads
// the clock itself, since a context's timer can be late when every core is busy.
func (r *run) spend(work int) bool {
	r.spent += int64(work)
	if r.spent > r.nextLook {
		r.nextLook = r.spent + 50_000
		r.stopped = r.stopped ||
			r.Options.Effort > 0 && r.spent > r.Options.Effort ||
			r.ctx.Err() != nil ||
			!r.deadline.IsZero() && time.Now().After(r.deadline)
	}
	return !r.stopped
}

// random returns a number from 0 up to 1.
func (r *run) random() float32 { return float32(r.rng.Uint64()>>40) / (1 << 24) }

// Solutions gives each distinct solution of a valid puzzle to yield, until that returns false
// or ctx ends. The solutions are not verified.
func Solutions(
	ctx context.Context, p puzzle.Puzzle, options Options, yield func(puzzle.Solution) bool,
) (Outcome, error) {
	if yield == nil {
		yield = func(puzzle.Solution) bool { return true }
	}
	r := newRun(ctx, options)
	err := r.list(p, yield)
	return r.outcome(), err
}

func (r *run) list(p puzzle.Puzzle, yield func(puzzle.Solution) bool) error {
	problem, err := r.open(p)
	if err == nil {
		s := searcher{run: r, problem: problem, puzzle: p, partner: r.newPartner(p, problem), yield: yield}
		s.search()
	}
	return err
}

// A searcher is depth-first search with binary branching and restarts.
type searcher struct {
	*run
	problem
	puzzle   puzzle.Puzzle
	partner  *partner
	yield    func(puzzle.Solution) bool
	listed   []puzzle.Solution // the first few
	finished bool              // the partner has listed all the rest
	cutoff   int64             // the number of failures at which to restart; 0 for never
}

const restartUnit = 64

func (s *searcher) search() {
	s.cutoff = restartUnit
	for {
		s.explore()
		if s.finished || !s.interrupted() {
			s.Complete = true
			return
		}
		if s.stopped {
			return
		}
		// The counting arguments wait for the first restart, since most puzzles are decided in less time than they take.
		if s.Restarts == 0 && s.uses(Totals) && s.puzzle.ObstacleWithout(s.Omit) != "" {
			s.Complete = true
			return
		}
		s.setCutoff()
		s.restart()
	}
}

func (s *searcher) setCutoff() {
	if !s.uses(Restarts) {
		s.cutoff = 0
		return
	}
	s.Restarts++
	s.cutoff = s.Failures + restartUnit*cdcl.Luby(s.Restarts)
	// A refutation needs one long run, to which Luby's sequence is slow to grow.
	if s.Restarts%16 == 0 {
		s.cutoff = max(s.cutoff, 3*s.Failures)
	}
}

func (s *searcher) interrupted() bool {
	return s.stopped || s.finished || s.cutoff > 0 && s.Failures >= s.cutoff
}

// explore searches below the present state, and reports whether it found a solution.
func (s *searcher) explore() (found bool) {
	s.Nodes++
	for s.propagate() {
		if s.partner.isDue() && len(s.listed) < rememberedSolutions {
			s.handOver()
			if s.stopped || s.finished {
				return found
			}
		}
		d, open := s.choose()
		if !open {
			s.report()
			return true
		}
		s.push()
		s.take(d)
		below := s.explore()
		s.pop()
		found = found || below
		if s.interrupted() || below && d.witness {
			return found
		}
		s.refuse(d)
		s.Nodes++
	}
	s.Failures++
	return found
}

func (s *searcher) report() {
	solution := s.solution()
	if len(s.listed) < rememberedSolutions {
		s.listed = append(s.listed, solution)
	}
	s.cutoff = 0 // a restart would find this solution again
	s.partner.wait()
	s.stopped = !s.yield(solution) || s.stopped
}
