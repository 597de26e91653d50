package steps

import (
	"fmt"
	"iter"

	"pipscp/internal/prose"
)

// clueMet denies a pole to the rest of a line that has as many as its clue says.
type clueMet struct {
	*line
	pole sign
}

// unturned reports whether a position and the next are a magnet that may lie either way. It has one of each pole.
func (c clueMet) unturned(m marks, i int) bool {
	return c.Joined(i) && c.may(m, i) == only(plus)|only(minus)
}

func (c clueMet) apply(m marks) bool {
	found := c.count(m, surely(c.pole))
	for i := range c.Cells {
		if c.unturned(m, i) {
			found++
		}
	}
	if found != c.Clues[c.pole] {
		return found < c.Clues[c.pole]
	}
	for i := 0; i < len(c.Cells); i++ {
		switch {
		case c.Joined(i) && !c.may(m, i).has(blank):
			i++
		case c.may(m, i) != only(c.pole):
			c.keep(m, i, ^only(c.pole))
		}
	}
	return true
}

func (c clueMet) say(before, after marks) string {
	var sources []string
	sure := c.where(before, surely(c.pole))
	found := len(sure)
	if found > 0 {
		sources = append(sources, "in "+c.at(sure))
	}
	var filled []int
	for i := range c.Cells {
		if c.unturned(before, i) {
			filled = append(filled, i, i+1)
		}
	}
	if n := len(filled) / 2; n > 0 {
		sources = append(sources, prose.Agree(n, "in the magnet that fills ", "in the magnets that fill ")+c.at(filled))
		found += n
	}
	text := c.needs(c.pole)
	if after == nil {
		return fmt.Sprintf("%s, but already has %d: %s.", text, found, phraseList(sources))
	}
	if found > 0 {
		text += fmt.Sprintf(", and already has %s %s", prose.Agree(found, "it", "them"), phraseList(sources))
	}
	for i := range c.Cells {
		if c.Joined(i) && c.may(after, i) == only(blank) && c.may(before, i) != only(blank) {
			text += ". A magnet along it would add a " + word(c.pole)
			break
		}
	}
	return text + "." + c.so(before, after, c.pole)
}

// tightRoom fills a line that has only just room for its clue. Like poles cannot touch, so a gap of n cells that
// may hold the pole has room for half of n, rounded up. A full gap of odd length has the pole in every other cell,
// and one of even length has it once in each pair of cells.
type tightRoom struct {
	*line
	pole sign
}

// gaps yields the first position and the length of each longest stretch that may hold the pole.
func (t tightRoom) gaps(m marks) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for first := 0; first < len(t.Cells); {
			n := 0
			for first+n < len(t.Cells) && t.may(m, first+n).has(t.pole) {
				n++
			}
			if n > 0 && !yield(first, n) {
				return
			}
			first += max(n, 1)
		}
	}
}

func (t tightRoom) room(m marks) (room int) {
	for _, n := range t.gaps(m) {
		room += (n + 1) / 2
	}
	return room
}

func (t tightRoom) apply(m marks) bool {
	if room := t.room(m); room != t.Clues[t.pole] {
		return room > t.Clues[t.pole]
	}
	for first, n := range t.gaps(m) {
		for i := first; i < first+n; i += 2 {
			if n%2 == 1 {
				t.keep(m, i, only(t.pole))
			} else if t.Joined(i) {
				t.keep(m, i, ^only(blank))
			}
		}
	}
	return true
}

func (t tightRoom) say(before, after marks) string {
	and, enough := "and", "just"
	if after == nil {
		and, enough = "but", "only"
	}
	text := t.needs(t.pole)
	if closed := t.where(before, never(t.pole)); len(closed) > 0 {
		text += ", " + and + " can have none in " + t.at(closed)
		switch single := t.where(t.g.blank(), surely(blank)); len(single) {
		case 0:
		case len(closed):
			text += prose.Agree(len(single), " (a single cell)", " (single cells)")
		default:
			text += " (" + t.at(single) + prose.Agree(len(single), " is a single cell)", " are single cells)")
		}
	}
	var lone []int
	var shares []string
	for first, n := range t.gaps(before) {
		switch n {
		case 1:
			lone = append(lone, first)
		case 2:
			shares = append(shares, fmt.Sprintf("1 in %s %d or %d", t.across, first+1, first+2))
		default:
			share := fmt.Sprintf("%d in %ss %d to %d", (n+1)/2, t.across, first+1, first+n)
			if after != nil && t.changed(before, after, first, n) > 0 {
				share += [...]string{" (one in each pair)", " (every other cell, from end to end)"}[n%2]
			}
			shares = append(shares, share)
		}
	}
	room := t.room(before)
	switch {
	case room == 0:
		text += ". That leaves no room."
	case len(shares) == 0:
		text += fmt.Sprintf(". That leaves %s %s.", enough, t.at(lone))
	default:
		if len(lone) > 0 {
			shares = append(shares, prose.Agree(len(lone), "1 in ", "1 each in ")+t.at(lone))
		}
		text += fmt.Sprintf(". As like poles cannot touch, there is room for %s %s", enough, tally(room, shares))
	}
	if after == nil {
		return text
	}
	return text + t.so(before, after, t.pole)
}

// tally ends a sentence with a total and the shares that make it up.
func tally(total int, shares []string) string {
	if len(shares) == 1 {
		return shares[0] + "."
	}
	return fmt.Sprintf("%d: %s.", total, phraseList(shares))
}
