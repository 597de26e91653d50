package magnets

import (
	"fmt"
	"math/bits"
)

// oddSum applies the parity law. Let an odd number of the four sides count their poles on the even lines, and
// the others on the odd lines. Every magnet is then counted an even number of times.
func (p *Puzzle) oddSum() string {
	sides := p.sides()
choices:
	for choice := range uint(1 << len(sides)) {
		if bits.OnesCount(choice)%2 == 0 {
			continue
		}
		var halves [4]half
		for k, s := range sides {
			halves[k] = s.half(int(choice >> k & 1))
			if halves[k].sum == NoClue {
				continue choices
			}
		}
		if total := halves[0].sum + halves[1].sum + halves[2].sum + halves[3].sum; total%2 == 1 {
			return oddSumInWords(halves, total)
		}
	}
	return ""
}

// A half is every other line of a side.
type half struct {
	side
	first int // the first line, from 0
	sum   int // of the clues, or NoClue if one is missing
}

func (s side) half(first int) half {
	h := half{side: s, first: first}
	for line := first; line < s.lines; line += 2 {
		if s.clues[line] == NoClue {
			return half{sum: NoClue}
		}
		h.sum += s.clues[line]
	}
	return h
}

// String counts lines from 1.
func (h half) String() string {
	return fmt.Sprintf("%d for %c in the %s %ss", h.sum, h.pole, [...]string{"odd", "even"}[h.first], h.noun)
}

// oddSumInWords says why the total must be even. A magnet along a line has both poles in that line, and one pole in
// each of two neighbouring lines of the other direction. So it counts once in each direction if it crosses the lines
// whose halves are the same for + and -.
func oddSumInWords(h [4]half, total int) string {
	once, other := "row", "column"
	if h[0].first != h[1].first {
		once, other = other, once
	}
	return fmt.Sprintf("the clues add up to %v, %v, %v and %v, and %d + %d + %d + %d = %d is odd. "+
		"But it must be even: a magnet that lies along a %s counts once in the sums for columns and once in those "+
		"for rows, and one that lies along a %s counts twice or not at all in each",
		h[0], h[1], h[2], h[3], h[0].sum, h[1].sum, h[2].sum, h[3].sum, total, once, other)
}
