package pips

import (
	"fmt"
	"slices"
	"strings"

	"pipscp/internal/prose"
	"pipscp/puzzle/implied"
)

// Obstacle gives a reason of simple counting why p has no solution, or "".
func (p *Puzzle) Obstacle() string { return p.ObstacleWithout(0) }

// ObstacleWithout is Obstacle without the arguments that belong to those families.
func (p *Puzzle) ObstacleWithout(omit implied.Families) string {
	if reason := p.unbalanced(); reason != "" {
		return reason
	}
	box := newTally(p)
	for _, argument := range []struct {
		family implied.Families
		reason func(tally) string
	}{
		{implied.Tiling, p.untileable},
		{0, p.regionOutOfReach},
		{implied.Totals, p.wrongTotal},
		{implied.Supplies, p.pipShortage},
		{implied.Groups, p.equalShortage},
		{implied.Different, p.differentShortage},
	} {
		if omit.Has(argument.family) {
			continue
		}
		if reason := argument.reason(box); reason != "" {
			return reason
		}
	}
	return ""
}

// A tally is the halves of the box, counted by pip and summed from the lowest up.
type tally struct {
	halves []int
	prefix []int
}

func newTally(p *Puzzle) tally {
	t := tally{p.Halves(), make([]int, 1, len(p.Cells)+1)}
	for pip, n := range t.halves {
		for range n {
			t.prefix = append(t.prefix, t.total()+pip)
		}
	}
	return t
}

func (t tally) total() int      { return t.prefix[len(t.prefix)-1] }
func (t tally) least(n int) int { return t.prefix[n] }
func (t tally) most(n int) int  { return t.total() - t.prefix[len(t.prefix)-1-n] }

// sumRange returns the sums that r allows and the box can give.
func (t tally) sumRange(r Region) (lo, hi int) {
	lo, hi = r.Sums()
	return max(lo, t.least(len(r.Cells))), min(hi, t.most(len(r.Cells)))
}

func (p *Puzzle) unbalanced() string {
	if len(p.Cells) != 2*len(p.Dominoes) {
		return fmt.Sprintf("the board has %s, but there is room for %d under %s",
			prose.Count(len(p.Cells), "cell"), 2*len(p.Dominoes), prose.Count(len(p.Dominoes), "domino"))
	}
	if dark := p.darkCells(); !p.Balanced() {
		return fmt.Sprintf("coloured as a chessboard, the board has %s and %d light, but a domino covers one of each",
			prose.Count(dark, "dark cell"), len(p.Cells)-dark)
	}
	return ""
}

func (p *Puzzle) untileable(tally) string {
	switch crowded := newTiler(p, p.Slots()).complete(); len(crowded) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("the board cannot be tiled: cell %v has no neighbour", crowded[0])
	default:
		return fmt.Sprintf("the board cannot be tiled: the %d cells %s have only %s between them",
			len(crowded), strings.Trim(fmt.Sprint(crowded), "[]"), prose.Count(len(crowded)-1, "neighbour"))
	}
}

func (p *Puzzle) regionOutOfReach(t tally) string {
	for i, r := range p.Regions {
		if lo, hi := t.sumRange(r); lo > hi {
			n := len(r.Cells)
			return fmt.Sprintf("%s says %v, but %s can hold only %d to %d",
				p.regionName(i), r.Rule, prose.Count(n, "cell"), t.least(n), t.most(n))
		}
	}
	return ""
}

// wrongTotal takes the targets from the total of all pips, and asks the other cells for the rest.
func (p *Puzzle) wrongTotal(t tally) string {
	targets := 0
	others := len(p.Cells)
	free := len(p.Cells)
	lo := 0
	hi := 0
	step := 0
	for _, r := range p.Regions {
		free -= len(r.Cells)
		if r.Op == Sum {
			targets += r.Target
			others -= len(r.Cells)
			continue
		}
		least, most := t.sumRange(r)
		lo, hi = lo+least, hi+most
		if r.Op == Equal {
			step = gcd(step, len(r.Cells))
		} else {
			step = 1
		}
	}
	lo = max(lo+t.least(free), t.least(others))
	hi = min(hi+t.most(free), t.most(others))
	rest := t.total() - targets
	facts := fmt.Sprintf("the targets add up to %d but the dominoes hold %d pips", targets, t.total())
	if others == len(p.Cells) {
		facts = fmt.Sprintf("the dominoes hold %d pips", t.total())
	}
	switch {
	case others == 0 && rest != 0, rest < 0:
		return facts
	case rest < lo:
		return fmt.Sprintf("%s, which leaves %d for %s that must hold at least %d",
			facts, rest, prose.Count(others, "cell"), lo)
	case rest > hi:
		return fmt.Sprintf("%s, which leaves %d for %s that can hold at most %d",
			facts, rest, prose.Count(others, "cell"), hi)
	case free == 0 && step > 1 && rest%step != 0:
		return fmt.Sprintf("%s, which leaves %d for all-equal regions that can hold only a multiple of %d", facts, rest, step)
	}
	return ""
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// pipShortage counts the cells whose rule leaves them one pip only.
func (p *Puzzle) pipShortage(t tally) string {
	top := len(t.halves) - 1
	need := make([]int, top+1)
	for _, r := range p.Regions {
		switch lo, hi := t.sumRange(r); {
		case len(r.Cells) == 1 && lo == hi, hi == 0:
			need[hi] += len(r.Cells)
		case lo == top*len(r.Cells):
			need[top] += len(r.Cells)
		}
	}
	for pip, n := range need {
		if n > t.halves[pip] {
			return fmt.Sprintf("the rules need a %d on %s, and the dominoes show it %s",
				pip, prose.Count(n, "cell"), prose.Count(t.halves[pip], "time"))
		}
	}
	return ""
}

// sizes returns the sizes of the regions with op, largest first.
func (p *Puzzle) sizes(op Op) []int {
	var sizes []int
	for _, r := range p.Regions {
		if r.Op == op {
			sizes = append(sizes, len(r.Cells))
		}
	}
	slices.SortFunc(sizes, func(a, b int) int { return b - a })
	return sizes
}

func (p *Puzzle) equalShortage(t tally) string {
	sizes := p.sizes(Equal)
	for i, size := range sizes {
		groups := 0
		for _, n := range t.halves {
			groups += n / size
		}
		if lastOfSize := i+1 == len(sizes) || sizes[i+1] < size; lastOfSize && groups <= i {
			return fmt.Sprintf("%d equal pips or more are needed in %s, and the dominoes give only %s",
				size, prose.Count(i+1, "region"), prose.Count(groups, "such group"))
		}
	}
	return ""
}

func (p *Puzzle) differentShortage(t tally) string {
	cells := 0
	for i, size := range p.sizes(Different) {
		cells += size
		supply := 0
		for _, n := range t.halves {
			supply += min(n, i+1)
		}
		if supply < cells {
			return fmt.Sprintf("there are %d cells in %s, and with no pip twice in a region the dominoes can fill only %d",
				cells, prose.Count(i+1, "all-different region"), supply)
		}
	}
	return ""
}
