package shortage

import (
	"fmt"
	"slices"

	"pipscp/internal/prose"
	"pipscp/puzzle/magnets"
)

// poles gives each pole an index, so that the opposite of pole k is 1-k.
const poles = "+-"

// An axis is a Magnets board seen as rows, or as columns. Border k lies before line k.
type axis struct {
	noun    string
	lines   []line
	borders []border // one more than lines; no slot crosses the first or the last
}

type line struct {
	magnets.Line
	inner   int // slots that lie within the line
	room    int // the most of one pole that do not touch
	inSlots int // cells that belong to a slot
}

type border struct {
	slots int // that cross it
	apart int // the most of those that can point the same way, as neighbours cannot
}

func newAxis(p *magnets.Puzzle, lines []magnets.Line) axis {
	a := axis{lines[0].Noun, make([]line, len(lines)), make([]border, len(lines)+1)}
	for k, each := range lines {
		inSlot := func(i int) bool { return p.Partner(each.Cells[i]) != each.Cells[i] }
		crosses := func(i int) bool { return p.Partner(each.Cells[i]) > each.Cells[i] && !each.Joined(i) }
		l, next := &a.lines[k], &a.borders[k+1]
		l.Line = each
		l.inSlots, l.room = tally(len(l.Cells), inSlot)
		l.inner, _ = tally(len(l.Cells), l.Joined)
		next.slots, next.apart = tally(len(l.Cells), crosses)
	}
	return a
}

// tally counts the places of a line that pass a test, and the most of them with no two side by side.
func tally(length int, pass func(i int) bool) (all, apart int) {
	taken := false
	for i := range length {
		if pass(i) {
			all++
		}
		taken = pass(i) && !taken
		if taken {
			apart++
		}
	}
	return all, apart
}

// reach is the most by which one pole can outnumber the other in the lines between two borders.
// A slot within them gives one of each, so only those that stick out count.
func (a axis) reach(from, to int) int { return a.borders[from].apart + a.borders[to].apart }

// name says the lines between two borders, as in "rows 2 to 5".
func (a axis) name(from, to int) string {
	switch to - from {
	case 1:
		return fmt.Sprintf("%s %d", a.noun, to)
	case 2:
		return fmt.Sprintf("%ss %d and %d", a.noun, from+1, to)
	}
	return fmt.Sprintf("%ss %d to %d", a.noun, from+1, to)
}

// need says a surplus of a pole, as in "rows 2 to 5 need 3 more + than -".
func (a axis) need(from, to int, qualifier string, pole, surplus int) string {
	subject := a.name(from, to) + " need"
	if to-from == 1 {
		subject += "s"
	}
	if surplus == 0 {
		return subject + " as many + as -"
	}
	if surplus < 0 {
		pole, surplus = 1-pole, -surplus
	}
	return fmt.Sprintf("%s %s%d more %c than %c", subject, qualifier, surplus, poles[pole], poles[1-pole])
}

// A bound is the least or the most of a pole in some lines.
type bound struct {
	count   int
	rules   []int    // that it rests on
	missing []string // what it takes each missing clue for, unless that is at least 0
}

// least bounds a pole between two borders from below. A missing clue differs from the line's other clue by no more than
// the line's reach.
func (a axis) least(from, to, pole int) (b bound) {
	for k := from; k < to; k++ {
		l := a.lines[k]
		if l.Clues[pole] != magnets.NoClue {
			b.count += l.Clues[pole]
			b.rules = append(b.rules, l.Rules[pole])
		} else if least := l.Clues[1-pole] - a.reach(k, k+1); least > 0 {
			b.count += least
			b.rules = append(b.rules, l.Rules[1-pole])
			b.missing = append(b.missing, fmt.Sprintf("%s has at least %d of %c beside its %d of %c",
				a.name(k, k+1), least, poles[pole], l.Clues[1-pole], poles[1-pole]))
		}
	}
	return b
}

// most bounds a pole between two borders from above. A missing clue must also fit into its line.
func (a axis) most(from, to, pole int) (b bound) {
	for k := from; k < to; k++ {
		l := a.lines[k]
		if l.Clues[pole] != magnets.NoClue {
			b.count += l.Clues[pole]
			b.rules = append(b.rules, l.Rules[pole])
			continue
		}
		most, beside := l.room, ""
		other := l.Clues[1-pole]
		if limit := max(0, min(other+a.reach(k, k+1), l.inSlots-other)); other != magnets.NoClue && limit < most {
			most, beside = limit, fmt.Sprintf(" beside its %d of %c", other, poles[1-pole])
			b.rules = append(b.rules, l.Rules[1-pole])
		}
		b.count += most
		b.missing = append(b.missing, fmt.Sprintf("%s has at most %d of %c%s", a.name(k, k+1), most, poles[pole], beside))
	}
	return b
}

// resting returns a reason with the rules of the bounds, and adds what they take the missing clues for.
func resting(text string, bounds ...bound) Reason {
	var rules []int
	var missing []string
	for _, b := range bounds {
		rules = append(rules, b.rules...)
		missing = append(missing, b.missing...)
	}
	if missing != nil {
		text += "; note that " + prose.List(missing, "and")
	}
	slices.Sort(rules)
	return Reason{text, slices.Compact(rules)}
}
