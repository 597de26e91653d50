package magnets

// A Line is a row or a column. A position in it counts from 0.
type Line struct {
	Noun  string // "row" or "column"
	Index int    // from 0
	Cells []int
	Clues [2]int // for + and for -, or NoClue
	Rules [2]int // the index in the puzzle's Rules of each clue that is present

	p *Puzzle
}

// Lines returns the columns and the rows.
func (p *Puzzle) Lines() (columns, rows []Line) {
	var lines [2][]Line
	rule := 0
	for k, s := range p.sides() {
		axis, pole := k/2, k%2
		for index, clue := range s.clues {
			if s.pole == Plus {
				lines[axis] = append(lines[axis], Line{Noun: s.noun, Index: index, Cells: s.cells(index), p: p})
			}
			l := &lines[axis][index]
			l.Clues[pole], l.Rules[pole] = clue, rule
			if clue != NoClue {
				rule++
			}
		}
	}
	return lines[0], lines[1]
}

// Joined reports whether a position and the next are one slot.
func (l Line) Joined(position int) bool {
	return position >= 0 && position+1 < len(l.Cells) && l.p.Partner(l.Cells[position]) == l.Cells[position+1]
}

// Signs is a set of what a cell may hold.
type Signs uint8

// The members of a set of signs.
const (
	MayPlus Signs = 1 << iota
	MayMinus
	MayBlank
)

// The signs as indices, in the order of their bits.
const (
	plus = iota
	minus
	blank
	signs
)

// Narrow leaves each position only the signs that it has in some way to fill the line, and reports whether there
// is a way. A way meets the line's clues, keeps like poles apart, and fills the slots that lie along the line.
func (l Line) Narrow(may []Signs) bool {
	t := l.tableFor(may)
	if t.at(0, blank)[0]&1 == 0 {
		return false
	}
	// Going forwards, the table is cut down to the counts that the start of the line can give as well.
	clear(t.counts[:signs*t.size])
	t.at(0, blank)[0] = 1
	reached := make([]uint64, t.size)
	for i := range may {
		for next, add := range t.adds {
			clear(reached)
			for last := range signs {
				if may[i]>>next&1 == 1 && l.follows(i, last, next) {
					for b, counts := range t.at(i, last)[:t.size-add[1]] {
						reached[b+add[1]] |= counts << add[0]
					}
				}
			}
			var left uint64
			into := t.at(i+1, next)
			for b := range into {
				into[b] &= reached[b]
				left |= into[b]
			}
			if left == 0 {
				may[i] &^= 1 << next
			}
		}
	}
	return true
}

// follows reports whether a position may hold next when the one before it holds last.
func (l Line) follows(position, last, next int) bool {
	if l.Joined(position - 1) {
		return next == [signs]int{minus, plus, blank}[last]
	}
	return next != last || next == blank
}

// A table holds pairs of counts, one count for each clue that is present.
type table struct {
	adds   [signs][2]int // what each sign adds to the two counts
	size   int           // how many values the second count can have
	counts []uint64
}

// at returns the pairs for the cells before a position, if the last of those holds that sign. Element b has bit a
// set for the pair (a, b). A line has room for at most 50 of a pole, so the bits suffice.
func (t *table) at(position, last int) []uint64 {
	return t.counts[(position*signs+last)*t.size:][:t.size]
}

// tableFor returns the counts from which the rest of the line can meet its clues. The line starts as if after a blank.
func (l Line) tableFor(may []Signs) *table {
	t := &table{}
	var goal [2]int
	present := 0
	for pole, clue := range l.Clues {
		if clue != NoClue {
			t.adds[pole][present] = 1
			goal[present] = min(clue, (len(may)+1)/2+1) // one too many is as impossible as any more
			present++
		}
	}
	t.size = goal[1] + 1
	t.counts = make([]uint64, (len(may)+1)*signs*t.size)
	for last := range signs {
		t.at(len(may), last)[goal[1]] = 1 << goal[0]
	}
	for i := len(may) - 1; i >= 0; i-- {
		for next, add := range t.adds {
			for last := range signs {
				if may[i]>>next&1 == 1 && l.follows(i, last, next) {
					into := t.at(i, last)
					for b, counts := range t.at(i+1, next)[add[1]:] {
						into[b] |= counts >> add[0]
					}
				}
			}
		}
	}
	return t
}
