package steps

import (
	"fmt"
	"slices"

	"pipscp/puzzle/magnets"
)

// A line is a row or a column of a game.
type line struct {
	magnets.Line
	g      *magnetsGame
	name   string  // such as "row 3"
	across string  // what its positions are called: "column" in a row
	beside []*line // the one or two lines that run along it
}

// lines returns the columns and then the rows.
func (g *magnetsGame) lines() (lines []*line) {
	columns, rows := g.p.Lines()
	across := map[string]string{"column": "row", "row": "column"}
	for _, each := range slices.Concat(columns, rows) {
		l := &line{Line: each, g: g, name: fmt.Sprintf("%s %d", each.Noun, each.Index+1), across: across[each.Noun]}
		if l.Index > 0 {
			last := lines[len(lines)-1]
			last.beside = append(last.beside, l)
			l.beside = append(l.beside, last)
		}
		lines = append(lines, l)
	}
	return lines
}

// A look is a deduction about a line, without what it rests on.
type look interface {
	apply(m marks) bool
	say(before, after marks) string
}

func (l *line) deductions() []deduction {
	var all []deduction
	cells := l.g.places(l.Cells)
	reads := l.g.slotsOf(l.Cells)
	add := func(name string, level int, how look, rules ...int) {
		all = append(all, deduction{
			name: name, level: level, rules: rules, cells: cells, reads: reads, apply: how.apply, say: how.say,
		})
	}
	var poles []sign
	var rules []int
	for pole, count := range l.Clues {
		if count != magnets.NoClue {
			poles = append(poles, pole)
			rules = append(rules, l.Rules[pole])
			add("clue met", metLevel, clueMet{l, pole}, l.Rules[pole])
			add("just enough room", roomLevel, tightRoom{l, pole}, l.Rules[pole])
		}
	}
	if len(poles) == 2 {
		add("blanks met", blanksLevel, blanksMet{l}, rules...)
		add("blanks needed", blanksLevel, blanksNeeded{l}, rules...)
	}
	if len(poles) > 0 {
		add("ways to fill a line", waysLevel, lineWays{l, poles}, rules...)
		all[len(all)-1].effort = lineWays{l, poles}.effort()
	}
	return all
}

func (l *line) may(m marks, position int) set { return l.g.may(m, l.Cells[position]) }

// keep leaves a position only those signs. The caller must be sure that one of them is left.
func (l *line) keep(m marks, position int, kept set) { l.g.keep(m, l.Cells[position], kept) }

// where returns the positions whose marks pass a test.
func (l *line) where(m marks, test func(set) bool) []int {
	var positions []int
	for i := range l.Cells {
		if test(l.may(m, i)) {
			positions = append(positions, i)
		}
	}
	return positions
}

// count returns how many positions have marks that pass a test.
func (l *line) count(m marks, test func(set) bool) (n int) {
	for i := range l.Cells {
		if test(l.may(m, i)) {
			n++
		}
	}
	return n
}

// changed counts the positions whose marks differ, among n from the first.
func (l *line) changed(before, after marks, first, n int) (changed int) {
	for i := first; i < first+n; i++ {
		if l.may(before, i) != l.may(after, i) {
			changed++
		}
	}
	return changed
}

func surely(s sign) func(set) bool   { return func(may set) bool { return may == only(s) } }
func possibly(s sign) func(set) bool { return func(may set) bool { return may.has(s) } }
func never(s sign) func(set) bool    { return func(may set) bool { return !may.has(s) } }
