package steps

import (
	"fmt"
	"slices"

	"pipscp/internal/prose"
	"pipscp/puzzle/magnets"
)

// lineWays keeps the signs that lie in some way to fill a line. It is the last resort, as it gives no reason
// that is quicker to check than trying.
type lineWays struct {
	*line
	poles []sign // those whose clues count: one or both
}

// mostWays is how many ways to fill a line a step will spell out.
const mostWays = 4

// effort is the size of the table that narrowing the line fills.
func (w lineWays) effort() int {
	counts := 1
	if len(w.poles) == 2 {
		counts += min(w.Clues[minus], (len(w.Cells)+1)/2+1)
	}
	return len(w.Cells) * len(signs) * counts
}

// signsIn returns the marks of each position. Both types of set give the signs the same bits.
func (w lineWays) signsIn(m marks) []magnets.Signs {
	may := make([]magnets.Signs, len(w.Cells))
	for i := range may {
		may[i] = magnets.Signs(w.may(m, i))
	}
	return may
}

func (w lineWays) apply(m marks) bool {
	may := w.signsIn(m)
	if !w.Narrow(may) {
		return false
	}
	for i, kept := range may {
		w.keep(m, i, set(kept))
	}
	return true
}

// spell returns the ways to fill the line, but stops at one more than mostWays.
func (w lineWays) spell(m marks) (ways []string) {
	var extend func(way string, may []magnets.Signs)
	extend = func(way string, may []magnets.Signs) {
		i := len(way)
		switch {
		case len(ways) > mostWays || !w.Narrow(may):
		case i == len(may):
			ways = append(ways, way)
		default:
			for next := range set(may[i]).all() {
				extend(way+symbol(next), slices.Replace(slices.Clone(may), i, i+1, 1<<next))
			}
		}
	}
	extend("", w.signsIn(m))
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
