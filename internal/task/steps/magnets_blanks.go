package steps

import (
	"fmt"

	"pipscp/internal/prose"
)

// blanks returns how many cells the two clues of a line leave over.
func (l *line) blanks() int { return len(l.Cells) - l.Clues[plus] - l.Clues[minus] }

func (l *line) needsBlanks() string {
	return fmt.Sprintf("%s in %s, which leaves %s",
		l.needs(plus, minus), prose.Count(len(l.Cells), "cell"), amount(l.blanks(), blank))
}

// blanksMet puts a magnet in each slot that would give the line more blanks than its clues leave.
type blanksMet struct{ *line }

func (b blanksMet) apply(m marks) bool {
	left := b.blanks() - b.count(m, surely(blank))
	if left < 0 {
		return false
	}
	for i := range b.Cells {
		if b.may(m, i) != only(blank) && (left == 0 || left == 1 && b.Joined(i)) {
			b.keep(m, i, ^only(blank))
		}
	}
	return true
}

func (b blanksMet) say(before, after marks) string {
	if b.blanks() < 0 {
		return fmt.Sprintf("%s, but its length is only %d.", b.needs(plus, minus), len(b.Cells))
	}
	text := b.needsBlanks()
	found := b.where(before, surely(blank))
	if after == nil {
		return fmt.Sprintf("%s, but it already has %d, in %s.", text, len(found), b.at(found))
	}
	if len(found) > 0 {
		text += fmt.Sprintf(", and it already has %d, in %s", len(found), b.at(found))
	}
	if len(found) < b.blanks() {
		text += ". A blank slot along it would add 2, which is too many"
	}
	return text + "." + b.so(before, after, plus)
}

// blanksNeeded leaves blank all the cells that can be, if the clues leave that many.
type blanksNeeded struct{ *line }

func (b blanksNeeded) apply(m marks) bool {
	if room := b.count(m, possibly(blank)); room != b.blanks() {
		return room > b.blanks()
	}
	for i := range b.Cells {
		if b.may(m, i).has(blank) {
			b.keep(m, i, only(blank))
		}
	}
	return true
}

func (b blanksNeeded) say(before, after marks) string {
	open := b.where(before, possibly(blank))
	switch {
	case len(open) == 0:
		return b.needsBlanks() + ", but none of its cells can be blank."
	case after == nil:
		return fmt.Sprintf("%s, but only %s can be blank.", b.needsBlanks(), b.at(open))
	case len(open) == len(b.Cells):
		return b.needsBlanks() + "." + b.so(before, after, plus)
	}
	return fmt.Sprintf("%s, and only %s can be blank.", b.needsBlanks(), b.at(open)) + b.so(before, after, plus)
}
