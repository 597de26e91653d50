package magnets

import (
	"fmt"
	"slices"

	"pipscp/puzzle/implied"
)

// Obstacle gives a reason of simple counting why p has no solution, or "".
func (p *Puzzle) Obstacle() string { return p.ObstacleWithout(0) }

// ObstacleWithout is Obstacle without the arguments that belong to those families.
func (p *Puzzle) ObstacleWithout(omit implied.Families) string {
	for _, argument := range []struct {
		family implied.Families
		reason func() string
	}{
		{0, p.crowdedLine},
		{implied.Totals, p.unequalTotals},
		{implied.Fluxes, p.unbalancedLine},
		{0, p.clashingGivens},
		{implied.Parity, p.oddSum},
	} {
		if omit.Has(argument.family) {
			continue
		}
		if reason := argument.reason(); reason != "" {
			return reason
		}
	}
	return ""
}

func (p *Puzzle) crowdedLine() string {
	sides := p.sides()
	for k, s := range sides {
		for line, clue := range s.clues {
			if room := (s.length + 1) / 2; clue > room {
				return fmt.Sprintf("%s %d needs %d of %c, but has room for %d that do not touch",
					s.noun, line+1, clue, s.pole, room)
			}
			if other := sides[k^1].clues[line]; k%2 == 1 && clue+other > s.length {
				return fmt.Sprintf("%s %d needs %d of + and %d of -, but has only %d cells", s.noun, line+1, other, clue, s.length)
			}
		}
	}
	return ""
}

// unequalTotals compares the sides. Each magnet adds one to every side, so no side can ask for more than the total of a
// side that has all its clues.
func (p *Puzzle) unequalTotals() string {
	total := func(s side) (sum int) {
		for _, clue := range s.clues {
			sum += max(clue, 0)
		}
		return sum
	}
	for _, complete := range p.sides() {
		for _, other := range p.sides() {
			if !slices.Contains(complete.clues, NoClue) && total(other) > total(complete) {
				return fmt.Sprintf("the clues for %c by %s add up to %d but those for %c by %s to %d, "+
					"and each magnet counts once in both",
					other.pole, other.noun, total(other), complete.pole, complete.noun, total(complete))
			}
		}
	}
	return ""
}

// unbalancedLine compares the two clues of each line. A slot that lies within the line gives it as many + as -, so only
// the slots that stick out can make up a difference.
func (p *Puzzle) unbalancedLine() string {
	sides := p.sides()
	for k, crossing := range []string{"LR", "TB"} {
		s := sides[2*k]
		minuses := sides[2*k+1].clues
		for line, plus := range s.clues {
			room := 0
			for i := range s.length {
				if end := p.Layout[line*s.across+i*s.step]; end == crossing[0] || end == crossing[1] {
					room++
				}
			}
			if minus := minuses[line]; min(plus, minus) != NoClue && max(plus-minus, minus-plus) > room {
				return fmt.Sprintf("%s %d needs %d of + and %d of -, "+
					"but the slots that stick out of it can make up a difference of only %d",
					s.noun, line+1, plus, minus, room)
			}
		}
	}
	return ""
}

func (p *Puzzle) clashingGivens() string {
	for _, given := range p.givenCells() {
		i := given.Cells[0]
		switch j := p.Partner(i); {
		case j == i:
			return fmt.Sprintf("%s is %c, but a single cell stays blank", p.rule(given).Name, given.Pole)
		case p.Given[j] != Open && p.Given[j] != opposite(given.Pole):
			return fmt.Sprintf("%s is %c, but the other end of its slot is given as %c",
				p.rule(given).Name, given.Pole, p.Given[j])
		}
	}
	return ""
}
