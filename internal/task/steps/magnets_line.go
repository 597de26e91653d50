package steps

import (
	"fmt"

	"pipscp/puzzle/magnets"
)

// A line is a row or column of Magnets. A position in it counts from 0.
type line struct {
	g      *magnetsGame
	name   string // such as "row 3"
	across string // what its positions are called: "column" in a row
	cells  []int
	beside []*line // the one or two lines that run along it
	clue   [2]int  // by pole, or magnets.NoClue
	rule   [2]int  // the index of each clue that is present
}

// lines returns the columns and then the rows.
func (g *magnetsGame) lines() []*line {
	p := g.p
	var lines []*line
	rule := 0
	add := func(noun, across string, clues [2][]int, length int, cell func(index, position int) int) {
		first := len(lines)
		for index := range clues[plus] {
			l := &line{g: g, name: fmt.Sprintf("%s %d", noun, index+1), across: across}
			for position := range length {
				l.cells = append(l.cells, cell(index, position))
			}
			if index > 0 {
				last := lines[len(lines)-1]
				last.beside = append(last.beside, l)
				l.beside = append(l.beside, last)
			}
			lines = append(lines, l)
		}
		// This is the order of Puzzle.Rules.
		for pole, side := range clues {
			for index, count := range side {
				lines[first+index].clue[pole] = count
				if count != magnets.NoClue {
					lines[first+index].rule[pole] = rule
					rule++
				}
			}
		}
	}
	add("column", "row", [2][]int{p.ColumnPlus, p.ColumnMinus}, p.Height, func(x, y int) int { return y*p.Width + x })
	add("row", "column", [2][]int{p.RowPlus, p.RowMinus}, p.Width, func(y, x int) int { return y*p.Width + x })
	return lines
}

// A look is a deduction about a line, without what it rests on.
type look interface {
	apply(m marks) bool
	say(before, after marks) string
}

func (l *line) deductions() []deduction {
	var all []deduction
	cells := l.g.places(l.cells)
	reads := l.g.slotsOf(l.cells)
	add := func(name string, level int, how look, rules ...int) {
		all = append(all, deduction{
			name: name, level: level, rules: rules, cells: cells, reads: reads, apply: how.apply, say: how.say,
		})
	}
	var poles []sign
	var rules []int
	for pole, count := range l.clue {
		if count != magnets.NoClue {
			poles = append(poles, pole)
			rules = append(rules, l.rule[pole])
			add("clue met", metLevel, clueMet{l, pole}, l.rule[pole])
			add("just enough room", roomLevel, tightRoom{l, pole}, l.rule[pole])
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

func (l *line) may(m marks, position int) set { return l.g.may(m, l.cells[position]) }

// keep must leave the position a sign.
func (l *line) keep(m marks, position int, kept set) { l.g.keep(m, l.cells[position], kept) }

// joined reports whether a position and the next are one slot.
func (l *line) joined(position int) bool {
	return position >= 0 && position+1 < len(l.cells) && l.g.p.Partner(l.cells[position]) == l.cells[position+1]
}

// where returns the positions whose marks pass a test.
func (l *line) where(m marks, test func(set) bool) []int {
	var positions []int
	for i := range l.cells {
		if test(l.may(m, i)) {
			positions = append(positions, i)
		}
	}
	return positions
}

// count returns how many positions have marks that pass a test.
func (l *line) count(m marks, test func(set) bool) (n int) {
	for i := range l.cells {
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
