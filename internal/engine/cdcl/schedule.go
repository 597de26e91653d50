package cdcl

import "slices"

// A schedule says when to restart, to forget clauses and to use a relaxation.
type schedule struct {
	nextRestart, nextReduction int64 // in conflicts

	// A relaxation sees what learning cannot, but is costly where it sees nothing. So a round has a turn without a
	// relaxation and then a turn with each, and each round is longer than the last.
	turnEnds, roundWork int64
}

const (
	restartUnit       = 50
	reductionInterval = 2000
	// restartsPerTarget is how long the target phases last before a shorter trail may replace them.
	restartsPerTarget = 8
	// firstRound is about the cost of solving a relaxation once. Learning alone decides most hard puzzles within it.
	firstRound = 8_000_000
)

func (s *Solver) turnIsOver() bool { return s.relaxations != nil && s.Work >= s.turnEnds }

// restartIsDue also reports a reduction or a change of turn that is due, since those need level 0.
func (s *Solver) restartIsDue() bool {
	return s.Conflicts >= s.nextRestart || s.Conflicts >= s.nextReduction || s.turnIsOver()
}

func (s *Solver) restart() {
	s.backtrack(0)
	if s.Conflicts >= s.nextRestart {
		s.Restarts++
		s.nextRestart = s.Conflicts + restartUnit*Luby(s.Restarts+1)
		if s.Restarts%restartsPerTarget == 0 {
			s.targetSize = 0
		}
	}
	if s.Conflicts >= s.nextReduction {
		s.reduce()
		s.nextReduction = s.Conflicts + reductionInterval + s.Conflicts/50
	}
	if s.turnIsOver() {
		s.changeTurn()
	}
}

// changeTurn goes on to the next relaxation, and after the last to a turn without any.
func (s *Solver) changeTurn() {
	next := slices.Index(s.relaxations, s.relaxation) + 1
	if next == len(s.relaxations) {
		s.relaxation = nil
		s.roundWork += s.roundWork / 4
		s.turnEnds = s.Work + s.roundWork
		return
	}
	s.turnEnds = s.Work + int64(s.relaxations[next].turnShare()*float64(s.roundWork))
	s.takeUp(s.relaxations[next])
}

// turnShare is the length of a relaxation's turn, as a multiple of a turn without one. It is lower when the relaxation
// has found only a small part of the conflicts in its own turns.
func (r *relaxation) turnShare() float64 {
	found := float64(r.refutations+1) / float64(r.conflicts+1)
	return r.share * max(found*found, 0.1)
}

// Luby returns term i, from 1, of the sequence 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 ...
func Luby(i int64) int64 {
	size := int64(1)
	for size < i {
		size = 2*size + 1
	}
	if size == i {
		return (size + 1) / 2
	}
	return Luby(i - size/2)
}
