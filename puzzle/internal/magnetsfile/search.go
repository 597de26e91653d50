package magnetsfile

import (
	"cmp"
	"slices"

	"pipscp/puzzle/magnets"
)

type verdict int

const (
	undecided verdict = iota
	solved
	refuted
)

// searchWork bounds a short search. It counts work and not time, so that a file reads the same on every machine.
const searchWork = 3_000_000

type search struct {
	side     int
	lines    []magnets.Line // the rows and then the columns, which between them hold every rule
	failures []int          // by line
	work     int
}

// shortSearch tells a right reading of a square board from a wrong one; no answer comes from it.
// The board must have every clue, and no hole or given cell.
func shortSearch(p *magnets.Puzzle) verdict {
	if p.Obstacle() != "" {
		return refuted
	}
	columns, rows := p.Lines()
	s := &search{side: p.Width, lines: slices.Concat(rows, columns), failures: make([]int, 2*p.Width)}
	var all []int
	for i := range s.side {
		all = append(all, i, s.side+i)
	}
	const anySign = magnets.MayPlus | magnets.MayMinus | magnets.MayBlank
	return s.solve(slices.Repeat([]magnets.Signs{anySign}, len(p.Layout)), all)
}

// solve narrows the lines in the queue, and then branches on the open cell whose lines have failed most.
func (s *search) solve(sets []magnets.Signs, queue []int) verdict {
	may := make([]magnets.Signs, s.side)
	for ; len(queue) > 0; queue = queue[1:] {
		if s.work > searchWork {
			return undecided
		}
		line := s.lines[queue[0]]
		s.work += 3 * s.side * (line.Clues[0] + 1) // about the size of the table that Narrow fills
		for i, cell := range line.Cells {
			may[i] = sets[cell]
		}
		if !line.Narrow(may) {
			s.failures[queue[0]]++
			return refuted
		}
		for i, cell := range line.Cells {
			for _, crossing := range s.linesOf(cell) {
				if may[i] != sets[cell] && !slices.Contains(queue, crossing) {
					queue = append(queue, crossing)
				}
			}
			sets[cell] = may[i]
		}
	}
	best, most := -1, -1
	for cell, set := range sets {
		through := s.linesOf(cell)
		if failures := s.failures[through[0]] + s.failures[through[1]]; set&(set-1) != 0 && failures > most {
			best, most = cell, failures
		}
	}
	if best < 0 {
		return solved
	}
	s.work += len(sets)
	through := s.linesOf(best)
	last := cmp.Or(sets[best]&magnets.MayBlank, magnets.MayPlus)
	for _, set := range []magnets.Signs{sets[best] &^ last, last} {
		branch := slices.Clone(sets)
		branch[best] = set
		if v := s.solve(branch, slices.Clone(through[:])); v != refuted {
			return v
		}
	}
	return refuted
}

func (s *search) linesOf(cell int) [2]int { return [2]int{cell / s.side, s.side + cell%s.side} }
