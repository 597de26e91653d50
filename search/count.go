package search

import (
	"context"
	"math/big"
	"math/bits"

	"pipscp/internal/sys/activity"
	"pipscp/puzzle"
)

// fewSolutions is how many solutions are listed one by one before the cache takes over. Listing has restarts and learns
// where the failures are, so it is the better way when there are few solutions or none.
const fewSolutions = 16

// Count counts the solutions of a valid puzzle, and gives the first few to yield. If the outcome is not complete, the
// count is a lower bound. If enough is above 0, the count may stop when it has that many.
func Count(
	ctx context.Context, p puzzle.Puzzle, options Options, enough uint64, yield func(puzzle.Solution),
) (*big.Int, Outcome, error) {
	r := newRun(ctx, options)
	var listed uint64
	many := false
	err := r.list(p, func(solution puzzle.Solution) bool {
		listed++
		activity.Found(ctx, new(big.Int).SetUint64(listed))
		if listed <= fewSolutions && yield != nil {
			yield(solution)
		}
		many = listed > fewSolutions && r.uses(Cache) && !r.stopped
		return listed != enough && !many
	})
	count := new(big.Int).SetUint64(listed)
	if !many || listed == enough {
		return count, r.outcome(), err
	}
	problem, err := r.open(p)
	if err != nil {
		return nil, r.outcome(), err
	}
	r.stopped = false
	memo := &cache{run: r, partner: r.newPartner(p, problem), counts: map[string]tally{}, enough: enough}
	if cached := problem.count(memo).big(); cached.Cmp(count) > 0 {
		count = cached
	}
	r.Complete = !r.stopped
	return count, r.outcome(), nil
}

// A cache remembers the counts of sub-problems. Its keys describe them in full, so that no
// collision of hashes can spoil a count.
type cache struct {
	*run
	partner *partner
	counts  map[string]tally
	bytes   int64
	enough  uint64
	most    tally // the best lower bound so far
}

// limit is half the memory limit, since the garbage collector lets the heap double.
func (c *cache) limit() int64 { return c.memoryLimit() / 2 }

// remember returns the count under key, and calls count for it if need be.
func (c *cache) remember(key []byte, count func() tally) tally {
	if n, known := c.counts[string(key)]; known {
		c.CacheHits++
		c.note(n)
		return n
	}
	kept := string(key) // the caller will reuse its buffer
	n := count()
	c.note(n)
	const overhead = 100
	c.bytes += int64(len(kept) + overhead)
	if c.bytes > c.limit() {
		c.counts = map[string]tally{}
		c.bytes = 0
	}
	if !c.stopped {
		c.counts[kept] = n
	}
	return n
}

func (c *cache) note(n tally) {
	if !n.isZero() {
		c.partner.wait()
	}
}

// isDeadEnd asks the core about the present state, if no solution has turned up for long.
func (c *cache) isDeadEnd() bool { return c.partner.isDue() && c.partner.refutes() }

// atLeast is told that the whole puzzle has n solutions or more, and ends the count if that is enough.
func (c *cache) atLeast(n tally) {
	if n.exceeds(c.most) {
		c.most = n
		activity.Found(c.ctx, n.big())
	}
	if c.enough > 0 && (n.large != nil || n.small >= c.enough) {
		c.stopped = true
	}
}

// A tally is a count that allocates only once it has outgrown 64 bits.
type tally struct {
	small uint64
	large *big.Int
}

var one = tally{small: 1}

func (t tally) isZero() bool { return t.small == 0 && t.large == nil }

func (t tally) big() *big.Int {
	if t.large != nil {
		return t.large
	}
	return new(big.Int).SetUint64(t.small)
}

func (t tally) exceeds(u tally) bool {
	if t.large == nil || u.large == nil {
		return u.large == nil && (t.large != nil || t.small > u.small)
	}
	return t.large.Cmp(u.large) > 0
}

func (t tally) plus(u tally) tally {
	if sum, carry := bits.Add64(t.small, u.small, 0); carry == 0 && t.large == nil && u.large == nil {
		return tally{small: sum}
	}
	return tally{large: new(big.Int).Add(t.big(), u.big())}
}

func (t tally) times(u tally) tally {
	high, low := bits.Mul64(t.small, u.small)
	if t.isZero() || u.isZero() || high == 0 && t.large == nil && u.large == nil {
		return tally{small: low}
	}
	return tally{large: new(big.Int).Mul(t.big(), u.big())}
}
