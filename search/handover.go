package search

import (
	"context"

	"pipscp/internal/encode/linear"
	"pipscp/internal/engine/cdcl"
	"pipscp/puzzle"
)

// Backtracking is by far the quickest way through an easy puzzle, and can take for ever over a hard one.
// So when it has long been failing, it shares its time with a core, which learns clauses and adds
// constraints up. The two keep their states apart, and either can finish the job.

// A learner is a problem that can have a core.
type learner interface {
	// coreSize is about the number of the core's variables.
	coreSize() int
	// coreShare is the ratio of the core's work to the work of the rest of the search.
	coreShare() float64
	// firstSpell is the length of backtracking's first spell, as a multiple of a later one.
	firstSpell() float64
	// decided returns the present state, and reports whether the model still allows it.
	decided(*linear.Model) (_ state, possible bool)
}

// A state is what backtracking has decided, in the model's terms.
type state struct {
	counted []linear.Var // a variable is listed once for each unit that it is known to reach
	absent  []linear.Var // 0/1 variables that are known to be 0
}

// patience is how long backtracking may fail before the core is built, in work for each variable of the core. That is
// somewhat less than the cost of building the core. Tests lower it.
var patience = int64(200)

const (
	// leastTurn is the work that the core gets even when it has had its share.
	leastTurn = 1_000_000
	// bytesPerVariable is the memory that a core was seen to need.
	bytesPerVariable = 1000
	// largestCore is the size of a core for about 100 dominoes. Building a larger one would overrun a time limit by too
	// much.
	largestCore = 40_000
)

// A partner is the core as backtracking uses it.
type partner struct {
	*run
	puzzle  puzzle.Puzzle
	learner learner // nil if there is to be no core
	core    *core   // nil until it is first needed
	due     int64   // the work at which it gets its next turn
	counted cdcl.Statistics
}

func (r *run) newPartner(p puzzle.Puzzle, tree problem) *partner {
	partner := &partner{run: r, puzzle: p}
	l, _ := tree.(learner)
	if l == nil || !r.uses(Learning) && !r.uses(LP) {
		return partner
	}
	if size := int64(l.coreSize()); size > 0 && size <= min(largestCore, r.memoryLimit()/bytesPerVariable) {
		partner.learner = l
		partner.due = r.spent + int64(l.firstSpell()*partner.spell())
	}
	return partner
}

// spell is the work that backtracking has to itself between two turns. It is longer where the core's share is small.
func (p *partner) spell() float64 {
	return float64(patience) * float64(p.learner.coreSize()) / min(1, p.learner.coreShare())
}

// wait gives backtracking a new spell.
func (p *partner) wait() {
	if p.learner != nil {
		p.due = p.spent + int64(p.spell())
	}
}

func (p *partner) isDue() bool { return p.learner != nil && p.spent >= p.due }

// account adds the core's latest work to that of the run, and reports whether there is time for more.
func (p *partner) account() bool {
	now := p.core.Statistics
	work := now.Work - p.counted.Work
	p.Nodes += now.Decisions - p.counted.Decisions
	p.Learnt += now.Conflicts - p.counted.Conflicts
	p.Pivots += now.Pivots - p.counted.Pivots
	p.counted = now
	p.spentByCore += work
	return p.spend(int(work))
}

// turn returns a function that reports whether the core may go on. The core may run until it has had its share of the
// work, or to the end if the turn is unlimited.
func (p *partner) turn(unlimited bool) (goOn func() bool) {
	share := int64(p.learner.coreShare() * float64(p.spent-p.spentByCore))
	limit := max(p.spentByCore, share) + leastTurn
	return func() bool { return p.account() && (unlimited || p.spentByCore < limit) }
}

// solve gives the core a turn. Without learning, it has only the relaxation at its root.
func (p *partner) solve(assumed []cdcl.Literal, unlimited bool) cdcl.Status {
	defer p.account()
	if !p.uses(Learning) {
		p.core.TryRelaxations(p.account)
		p.learner = nil
		if p.core.Refuted() {
			return cdcl.Unsatisfiable
		}
		return cdcl.Undecided
	}
	return p.core.Solve(assumed, p.turn(unlimited))
}

func (p *partner) build() {
	if p.core != nil {
		return
	}
	m, _ := linear.Build(context.Background(), p.puzzle, linear.Options{Omit: p.Omit}) // it is valid, and has no limit
	p.core = &core{m.Solver(p.rng.Uint64(), nil), m}
	if p.uses(LP) {
		m.Relax(p.core.Solver)
	}
}

// refutes reports whether the core shows that the present state of backtracking is a dead end.
func (p *partner) refutes() bool {
	p.build()
	assumed, possible := p.core.assumptions(p.learner)
	if !possible {
		return true
	}
	status := p.solve(assumed, false)
	if status == cdcl.Undecided {
		p.wait()
	}
	return status == cdcl.Unsatisfiable
}

// rememberedSolutions is how many solutions backtracking remembers. Once it has listed that many, the core gets no more
// turns, since it could list the same ones again.
const rememberedSolutions = 64

// handOver gives the core a turn at listing the solutions. If the core finds a new solution, it lists all the others
// too, since backtracking could not tell which of its own solutions are still new.
func (s *searcher) handOver() {
	p := s.partner
	p.build()
	defer p.wait()
	seen := map[string]bool{}
	for _, solution := range s.listed {
		seen[puzzle.SolutionKey(s.puzzle, solution, s.ByGrids)] = true
	}
	for inCharge := false; !s.stopped; {
		status := p.solve(nil, inCharge)
		if status != cdcl.Satisfiable {
			s.finished = status == cdcl.Unsatisfiable
			return
		}
		for solution := range p.core.takeSolutions() {
			identity := puzzle.SolutionKey(s.puzzle, solution, s.ByGrids)
			if !seen[identity] {
				inCharge = true
				s.stopped = !s.yield(solution) || s.stopped
			}
			if s.ByGrids {
				seen[identity] = true // placements come only once
			}
			if !s.spend(100 * len(identity)) {
				return
			}
		}
	}
}
