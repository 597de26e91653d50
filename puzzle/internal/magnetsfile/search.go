package magnetsfile

import (
	"slices"

	"pipscp/puzzle/magnets"
)

type verdict int

const (
	undecided verdict = iota
	solved
	refuted
)

// searchWork bounds a short search. It is no time, so that a file reads the same on every machine.
const searchWork = 3_000_000

// What a cell holds. A set of these has a bit for each.
const (
	blank = iota
	plus
	minus
	symbols
)

// What each symbol adds to the counts of a line, and what it puts at the other end of its slot.
var (
	pluses   = [symbols]int{plus: 1}
	minuses  = [symbols]int{minus: 1}
	opposite = [symbols]int{plus: minus, minus: plus}
)

// A gridLine is a row or a column. Between them, the lines hold every rule.
type gridLine struct {
	cells       []int
	plus, minus int
	failures    int
}

type search struct {
	*magnets.Puzzle
	lines []gridLine // the rows, and then the columns
	work  int
	// counts[i][s][p] has bit m set if the line's cells up to i can end in s, with p of + and m of -.
	counts [][symbols][]uint64
}

// shortSearch tells a right reading of a square board from a wrong one; no answer comes from it.
// The board must have every clue, and no hole or given cell.
func shortSearch(p *magnets.Puzzle) verdict {
	if p.Obstacle() != "" {
		return refuted
	}
	n := p.Width
	s := &search{Puzzle: p, lines: make([]gridLine, 2*n), counts: make([][symbols][]uint64, n)}
	var all []int
	for i := range n {
		row, column := &s.lines[i], &s.lines[n+i]
		row.plus, row.minus = p.RowPlus[i], p.RowMinus[i]
		column.plus, column.minus = p.ColumnPlus[i], p.ColumnMinus[i]
		for j := range n {
			row.cells = append(row.cells, i*n+j)
			column.cells = append(column.cells, j*n+i)
		}
		for symbol := range symbols {
			s.counts[i][symbol] = make([]uint64, n+2)
		}
		all = append(all, i, n+i)
	}
	return s.solve(slices.Repeat([]byte{1<<symbols - 1}, n*n), all)
}

// solve narrows the lines in the queue, and then branches on the open cell whose lines have failed most.
func (s *search) solve(sets []byte, queue []int) verdict {
	for ; len(queue) > 0; queue = queue[1:] {
		if s.work > searchWork {
			return undecided
		}
		line := &s.lines[queue[0]]
		s.countForwards(line, sets)
		s.pruneBackwards(line)
		for i, cell := range line.cells {
			set := s.supported(i, line)
			if set == 0 {
				line.failures++
				return refuted
			}
			for _, crossing := range s.linesOf(cell) {
				if set != sets[cell] && !slices.Contains(queue, crossing) {
					queue = append(queue, crossing)
				}
			}
			sets[cell] = set
		}
	}
	best, most := -1, -1
	for cell, set := range sets {
		through := s.linesOf(cell)
		if failures := s.lines[through[0]].failures + s.lines[through[1]].failures; set&(set-1) != 0 && failures > most {
			best, most = cell, failures
		}
	}
	if best < 0 {
		return solved
	}
	s.work += len(sets)
	through := s.linesOf(best)
	first := sets[best] & -sets[best]
	for _, set := range []byte{sets[best] - first, first} {
		branch := slices.Clone(sets)
		branch[best] = set
		if v := s.solve(branch, slices.Clone(through[:])); v != refuted {
			return v
		}
	}
	return refuted
}

func (s *search) linesOf(cell int) [2]int { return [2]int{cell / s.Width, s.Width + cell%s.Width} }

// follows reports whether cell i of the line can hold symbol where the cell before it holds before.
func (s *search) follows(line *gridLine, i, before, symbol int) bool {
	if s.Partner(line.cells[i-1]) == line.cells[i] {
		return symbol == opposite[before]
	}
	return symbol == blank || symbol != before
}

// countForwards fills in s.counts from the line's start.
func (s *search) countForwards(line *gridLine, sets []byte) {
	s.work += len(line.cells) * symbols * (line.plus + 1)
	for i, cell := range line.cells {
		for symbol, here := range s.counts[i] {
			clear(here)
			if sets[cell]>>symbol&1 == 0 {
				continue
			}
			if i == 0 {
				here[pluses[symbol]] = 1 << minuses[symbol]
				continue
			}
			for before, there := range s.counts[i-1] {
				if s.follows(line, i, before, symbol) {
					for p, bits := range there[:line.plus+1] {
						here[p+pluses[symbol]] |= bits << minuses[symbol]
					}
				}
			}
		}
	}
}

// pruneBackwards keeps only the counts that can go on to meet the clues.
func (s *search) pruneBackwards(line *gridLine) {
	last := len(line.cells) - 1
	for _, here := range s.counts[last] {
		met := here[line.plus] & (1 << line.minus)
		clear(here)
		here[line.plus] = met
	}
	for i := last; i > 0; i-- {
		for before, there := range s.counts[i-1] {
			var onward [magnets.MaxSide/2 + 2]uint64
			for symbol, here := range s.counts[i] {
				if s.follows(line, i, before, symbol) {
					for p := range line.plus + 1 {
						onward[p] |= here[p+pluses[symbol]] >> minuses[symbol]
					}
				}
			}
			for p := range line.plus + 2 {
				there[p] &= onward[p]
			}
		}
	}
}

// supported returns the set of symbols that s.counts leaves to cell i of the line.
func (s *search) supported(i int, line *gridLine) (set byte) {
	for symbol, here := range s.counts[i] {
		if slices.Max(here[:line.plus+1]) != 0 {
			set |= 1 << symbol
		}
	}
	return set
}
