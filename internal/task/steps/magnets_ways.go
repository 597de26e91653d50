package steps

import (
	"fmt"
	"slices"

	"pipscp/internal/prose"
)

// lineWays keeps the signs that lie in some way to fill a line. It is the last resort, as it gives no reason
// that is quicker to check than trying.
type lineWays struct {
	*line
	poles []sign // those whose clues count: one or both
}

// mostWays is how many ways to fill a line a step will spell out.
const mostWays = 4

// A tallies holds pairs of counts: element b has the value a if there can be a of the first pole and b of the
// second. A line has room for at most 50 of a pole, so the counts fit.
type tallies []set

// goal returns the two counts that the clues ask for.
func (w lineWays) goal() (counts [2]int) {
	for k, pole := range w.poles {
		counts[k] = min(w.clue[pole], (len(w.cells)+1)/2+1) // one too many is as impossible as any more
	}
	return counts
}

// effort is the size of the table that apply fills.
func (w lineWays) effort() int { return len(w.cells) * len(signs) * (w.goal()[1] + 1) }

// adds returns what a sign adds to the two counts.
func (w lineWays) adds(s sign) (a, b int) {
	switch slices.Index(w.poles, s) {
	case 0:
		return 1, 0
	case 1:
		return 0, 1
	}
	return 0, 0
}

// follows reports whether a position may hold next when the one before it holds last.
func (w lineWays) follows(position int, last, next sign) bool {
	if w.joined(position - 1) {
		return next == opposite(last)
	}
	return next != last || next == blank
}

// ahead returns a table. For a position i from 0 to the length, and the sign last just before it, the table has
// the counts before i from which the rest of the line can meet the clues. The line starts as if after a blank.
func (w lineWays) ahead(m marks) func(i int, last sign) tallies {
	goal := w.goal()
	size := goal[1] + 1
	table := make(tallies, (len(w.cells)+1)*len(signs)*size)
	at := func(i int, last sign) tallies { return table[(i*len(signs)+last)*size:][:size] }
	for last := range len(signs) {
		at(len(w.cells), last)[goal[1]] = only(goal[0])
	}
	for i := len(w.cells) - 1; i >= 0; i-- {
		for next := range w.may(m, i).all() {
			a, b := w.adds(next)
			for last := range len(signs) {
				if !w.follows(i, last, next) {
					continue
				}
				into := at(i, last)
				for k, counts := range at(i+1, next)[b:] {
					into[k] |= counts >> a
				}
			}
		}
	}
	return at
}

// apply goes forwards, and cuts the table down to the counts that the start of the line can give as well.
func (w lineWays) apply(m marks) bool {
	at := w.ahead(m)
	if !at(0, blank)[0].has(0) {
		return false
	}
	for last := range len(signs) {
		clear(at(0, last))
	}
	at(0, blank)[0] = only(0)
	for i := range w.cells {
		var kept set
		may := w.may(m, i)
		for next := range len(signs) {
			a, b := w.adds(next)
			var from [len(signs)]tallies
			for last := range from {
				if may.has(next) && w.follows(i, last, next) {
					from[last] = at(i, last)
				}
			}
			into := at(i+1, next)
			for k := range into {
				var reached set
				for _, counts := range from {
					if counts != nil && k >= b {
						reached |= counts[k-b] << a
					}
				}
				if into[k] &= reached; into[k] != 0 {
					kept |= only(next)
				}
			}
		}
		w.keep(m, i, kept)
	}
	return true
}

// spell returns the ways to fill the line, but stops at one more than mostWays.
func (w lineWays) spell(m marks) (ways []string) {
	at := w.ahead(m)
	var extend func(way string, last sign, a, b int)
	extend = func(way string, last sign, a, b int) {
		i := len(way)
		if counts := at(i, last); len(ways) > mostWays || b >= len(counts) || !counts[b].has(a) {
			return
		}
		if i == len(w.cells) {
			ways = append(ways, way)
			return
		}
		for next := range w.may(m, i).all() {
			if moreA, moreB := w.adds(next); w.follows(i, last, next) {
				extend(way+symbol(next), next, a+moreA, b+moreB)
			}
		}
	}
	extend("", blank, 0, 0)
	return ways
}

func (w lineWays) say(before, after marks) string {
	text := w.needs(w.poles...)
	if known := w.news(w.g.blank(), before, w.poles[0]); known != "" {
		text += ". It has " + known
	}
	if after == nil {
		return text + ". No way to fill it does that."
	}
	ways := w.spell(before)
	if len(ways) > mostWays {
		return fmt.Sprintf("%s. However it is filled, it then has %s.", text, w.news(before, after, w.poles[0])) +
			w.beyond(before, after)
	}
	return fmt.Sprintf("%s. It can then be filled only as %s (x is a blank).", text, prose.List(ways, "or")) +
		w.so(before, after, w.poles[0])
}
