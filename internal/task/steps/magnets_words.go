package steps

import (
	"fmt"
	"strconv"
	"strings"

	"pipscp/internal/prose"
)

// name says a cell's row and column, which count from 1 as they do in the names of clues.
func (g *magnetsGame) name(cell int) string {
	at := g.p.Cell(cell)
	return fmt.Sprintf("row %d column %d", at.Y+1, at.X+1)
}

func symbol(s sign) string { return signs[s : s+1] }

func word(s sign) string { return [...]string{"+", "-", "blank"}[s] }

// state names the one sign of a cell.
func state(s set) string { return word(s.first()) }

// choices gives signs as "+, - or blank".
func choices(s set) string {
	var words []string
	for each := range s.all() {
		words = append(words, word(each))
	}
	return prose.List(words, "or")
}

// amount gives "2 of +", "no -" or "1 blank".
func amount(n int, s sign) string {
	switch {
	case n == 0:
		return "no " + word(s)
	case s == blank:
		return prose.Count(n, "blank")
	}
	return fmt.Sprintf("%d of %s", n, word(s))
}

// at names ascending positions in the line, as "columns 1, 2 and 5 to 8".
func (l *line) at(positions []int) string {
	var items []string
	for i := 0; i < len(positions); {
		n := 1
		for i+n < len(positions) && positions[i+n] == positions[i]+n {
			n++
		}
		item := strconv.Itoa(positions[i] + 1)
		if n > 2 {
			item += " to " + strconv.Itoa(positions[i]+n)
			i += n - 1
		}
		items = append(items, item)
		i++
	}
	return l.across + prose.Agree(len(positions), " ", "s ") + prose.List(items, "and")
}

// needs opens a sentence with the clues for those poles.
func (l *line) needs(poles ...sign) string {
	var amounts []string
	for _, pole := range poles {
		amounts = append(amounts, amount(l.Clues[pole], pole))
	}
	return capital(l.name) + " needs " + prose.List(amounts, "and")
}

// news says how the marks of the line have changed, as in "+ in column 1, and no blank in columns 4 and 5". Where a
// slot along the line has lost one way to lie, it names only the end that has lost the pole in focus.
func (l *line) news(before, after marks, focus sign) string {
	var is, isNot [len(signs)][]int
	for i := range l.Cells {
		now := l.may(after, i)
		lost := (below(len(signs)) &^ now).first()
		switch {
		case now == l.may(before, i):
		case now.size() == 1:
			is[now.first()] = append(is[now.first()], i)
		case lost != opposite(focus) || !l.Joined(i-1) && !l.Joined(i):
			isNot[lost] = append(isNot[lost], i)
		}
	}
	var parts []string
	for s, positions := range is {
		switch {
		case len(positions) == 0:
		case s == blank:
			parts = append(parts, prose.Agree(len(positions), "a blank", "blanks")+" in "+l.at(positions))
		default:
			parts = append(parts, word(s)+" in "+l.at(positions))
		}
	}
	for s, positions := range isNot {
		if len(positions) > 0 {
			parts = append(parts, "no "+word(s)+" in "+l.at(positions))
		}
	}
	return phraseList(parts)
}

// so ends a step with what it finds.
func (l *line) so(before, after marks, focus sign) string {
	return " So " + l.name + " has " + l.news(before, after, focus) + "." + l.beyond(before, after)
}

// beyond says what a step means for the slots that stick out of the line, as later steps may look at either end.
func (l *line) beyond(before, after marks) string {
	var parts []string
	slots := 0
	for _, next := range l.beside {
		if news := next.news(before, after, plus); news != "" {
			parts = append(parts, next.name+" has "+news)
		}
		slots += next.changed(before, after, 0, len(next.Cells))
	}
	if slots == 0 {
		return ""
	}
	return " " + atOtherEnds(slots) + ", " + strings.Join(parts, "; ") + "."
}

func atOtherEnds(slots int) string { return prose.Agree(slots, "Across the slot", "Across the slots") }
