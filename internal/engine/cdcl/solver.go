// Package cdcl solves linear rows over bounded integers by conflict-driven clause learning, after MiniSat. Rows
// propagate bounds and explain them on demand, as in lazy clause generation. It can consult a linear relaxation,
// and log what it derives to a [Proof]. It knows no puzzle.
//
// These hold between the steps of the search:
//   - The trail lists the true literals in the order in which they were assigned. Each decision starts
//     a new decision level ("level" for short), and level 0 holds what is true in every solution.
//   - Every other literal on the trail has a reason that forces it, given earlier literals.
//   - With a literal, all the weaker ones of its ladder are true.
//   - The slack of each inequality takes in the least of each ladder, which is at least what trail[:propagated] says.
//   - Every learnt clause follows from the rows that were added, whatever was assumed.
package cdcl

import (
	"math/rand/v2"

	"pipscp/internal/row"
)

// A Solver keeps what it has learnt from one call of Solve to the next.
type Solver struct {
	Ladders
	refuted bool

	arena       arena
	watchers    []watchers     // by literal
	linears     []linear       // none is at 0
	occurrences [][]occurrence // by view
	// An inequality's slack is its capacity, less what its terms add up to when each view is at its least.
	slacks      []int32
	savedSlacks []int32 // the slacks before each decision, since copying them back is quicker than adding up again

	values      []value      // by literal
	assignments []assignment // by rung
	trail       []Literal
	levelStarts []int // by level, from 1: where it starts on the trail
	propagated  int

	rng         *rand.Rand
	relaxations []*relaxation
	relaxation  *relaxation // the one whose turn it is; nil for none
	order
	analysis
	schedule
	logger
	Statistics
}

// Statistics count what a solver has done. Work is in rough nanoseconds, and the same on every machine.
type Statistics struct {
	Decisions, Conflicts, Restarts, Pivots, Work int64
	// Jumps counts the bounds of more than one step that an inequality forced and a conflict needed.
	Jumps int64
}

type value int8

const (
	no value = iota - 1
	open
	yes
)

// A reason is a clause, an inequality or a stronger literal of the same ladder. For a decision it is nothing.
type reason struct {
	clause clause
	linear int32
	// If the reason is triggered, then one false literal, the trigger, is enough to explain it.
	trigger   Literal
	triggered bool
}

func (r reason) exists() bool { return r.clause != 0 || r.linear != 0 || r.triggered }

type assignment struct {
	reason
	level, position int32
}

// A Fact is a row with its name in the proof, if there is one.
type Fact struct {
	row.Row
	ID ID
}

// New returns a solver for some rows over integers from 0 to most. It decides the last variables first, until
// conflicts teach it better. The proof may be nil.
func New(most []int, facts []Fact, seed uint64, proof Proof) *Solver {
	s := &Solver{Ladders: NewLadders(most), rng: rand.New(rand.NewPCG(seed, 0))}
	literals := len(s.bounds)
	s.watchers = make([]watchers, literals)
	s.values = make([]value, literals)
	s.assignments = make([]assignment, literals/2)
	s.trail = make([]Literal, 0, literals/2)
	s.order = newOrder(literals/2, s.rng)
	s.analysis = analysis{marks: make([]mark, literals/2), inLevel: make([]bool, literals/2+1)}
	s.logger = newLogger(literals/2, proof)
	s.Work = int64(30 * literals)
	s.reserve(facts)
	for _, f := range facts {
		s.Add(f)
	}
	s.schedule = schedule{
		nextRestart: restartUnit, nextReduction: reductionInterval, turnEnds: s.Work + firstRound, roundWork: firstRound,
	}
	return s
}

// Refuted reports whether the rows are known to have no solution.
func (s *Solver) Refuted() bool { return s.refuted }

// Value returns the value of a variable, after Solve has found a solution.
func (s *Solver) Value(v row.Var) int { return int(s.ladders[2*v].least) }

func (s *Solver) isTrue(l Literal) bool      { return s.values[l] == yes }
func (s *Solver) isFalse(l Literal) bool     { return s.values[l] == no }
func (s *Solver) isOpen(l Literal) bool      { return s.values[l] == open }
func (s *Solver) level() int                 { return len(s.levelStarts) }
func (s *Solver) levelOf(l Literal) int32    { return s.assignments[l.Rung()].level }
func (s *Solver) positionOf(l Literal) int32 { return s.assignments[l.Rung()].position }

// push makes one literal true. The weaker ones of its ladder must be true already, or follow at once.
func (s *Solver) push(l Literal, why reason) {
	s.values[l], s.values[l.Not()] = yes, no
	s.assignments[l.Rung()] = assignment{why, int32(len(s.levelStarts)), int32(len(s.trail))}
	s.trail = append(s.trail, l)
}

// assign makes a literal true, and with it the weaker ones of its ladder.
func (s *Solver) assign(l Literal, why reason) {
	s.push(l, why)
	if s.bounds[l].k == 1 {
		return
	}
	for weaker, exists := s.Weaker(l); exists && s.isOpen(weaker); weaker, exists = s.Weaker(weaker) {
		s.push(weaker, reason{triggered: true, trigger: l.Not()})
	}
}

func (s *Solver) decide(l Literal) {
	s.Decisions++
	s.Work += int64(40 + len(s.slacks)/16)
	s.savedSlacks = append(s.savedSlacks, s.slacks...)
	s.levelStarts = append(s.levelStarts, len(s.trail))
	s.assign(l, reason{})
}

// backtrack takes back all above a level.
func (s *Solver) backtrack(level int) {
	if level >= s.level() {
		return
	}
	start := s.levelStarts[level]
	for _, l := range s.trail[start:] {
		s.values[l], s.values[l.Not()] = open, open
		s.release(l)
		b := s.bounds[l]
		s.ladders[b.view].least = min(s.ladders[b.view].least, b.k-1)
	}
	copy(s.slacks, s.savedSlacks[level*len(s.slacks):])
	s.savedSlacks = s.savedSlacks[:level*len(s.slacks)]
	s.Work += int64(12 * (len(s.trail) - start))
	s.trail = s.trail[:start]
	s.levelStarts = s.levelStarts[:level]
	s.propagated = start
}
