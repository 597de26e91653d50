package shortage

import (
	"context"
	"fmt"

	"pipscp/internal/prose"
	"pipscp/puzzle/magnets"
)

// findInMagnets returns the reason with the fewest clues. What plain counting shows is left to Obstacle.
func findInMagnets(ctx context.Context, p *magnets.Puzzle) (best Reason) {
	if p.Obstacle() != "" {
		return best
	}
	columns, rows := p.Lines()
	both := [2]axis{newAxis(p, columns), newAxis(p, rows)}
	for _, a := range both {
		for pole := range len(poles) {
			for from := range a.lines {
				for to := from + 1; to <= len(a.lines) && ctx.Err() == nil; to++ {
					best = shorter(best, a.byBand(from, to, pole))
				}
				best = shorter(best, a.byFluxes(from, pole))
			}
		}
	}
	for _, sides := range [][2]axis{both, {both[1], both[0]}} {
		for pair := range 4 {
			best = shorter(best, byTotals(sides[0], pair/2, sides[1], pair%2))
		}
	}
	return best
}

// byTotals sets the clues of a side against those of a side at right angles. byBand covers opposite sides.
func byTotals(a axis, pole int, b axis, otherPole int) Reason {
	least, most := a.least(0, len(a.lines), pole), b.most(0, len(b.lines), otherPole)
	if least.count <= most.count {
		return Reason{}
	}
	text := fmt.Sprintf("the %ss need at least %d of %c but the %ss allow at most %d of %c, "+
		"and each magnet counts once in both",
		a.noun, least.count, poles[pole], b.noun, most.count, poles[otherPole])
	return resting(text, least, most)
}

// byBand sets the surplus of a pole between two borders against the slots that cross them.
func (a axis) byBand(from, to, pole int) Reason {
	least, most := a.least(from, to, pole), a.most(from, to, 1-pole)
	surplus, reach := least.count-most.count, a.reach(from, to)
	if surplus <= reach {
		return Reason{}
	}
	qualifier := "at least "
	if _, exact := a.surplus(from, to, pole); exact {
		qualifier = ""
	}
	text := a.need(from, to, qualifier, pole, surplus) + ", but "
	slots := a.borders[from].slots + a.borders[to].slots
	sticking := prose.Count(slots, "slot") + prose.Agree(slots, " sticks", " stick") + " out of " + a.name(from, to)
	switch {
	case slots == 0:
		text += "no slot sticks out of " + a.name(from, to) + " to make up the difference"
	case slots < surplus:
		text += "only " + sticking + " to make up the difference"
	default:
		text += fmt.Sprintf("%s, and only %d of those can put a %c there without two touching",
			sticking, reach, poles[pole])
	}
	return resting(text, least, most)
}

// surplus returns by how much a pole outnumbers the other between two borders, if no clue is missing there.
func (a axis) surplus(from, to, pole int) (b bound, exact bool) {
	for _, l := range a.lines[from:to] {
		if min(l.Clues[0], l.Clues[1]) == magnets.NoClue {
			return bound{}, false
		}
		b.count += l.Clues[pole] - l.Clues[1-pole]
		b.rules = append(b.rules, l.Rules[:]...)
	}
	return b, true
}

// flux returns the surplus of a pole that the slots across border k leave before it, and the reason in words. The
// surplus is known if no clue is missing from there to a border that no slot crosses. If it is unknown, or no slot
// crosses border k itself, the reason is "".
func (a axis) flux(k, pole int) (flux bound, why string) {
	from, to := k, k
	for a.borders[from].slots > 0 {
		from--
	}
	for a.borders[to].slots > 0 {
		to++
	}
	before, knownBefore := a.surplus(from, k, pole)
	after, knownAfter := a.surplus(k, to, pole)
	switch {
	case from == to:
	case knownBefore && (!knownAfter || k-from <= to-k):
		return before, a.need(from, k, "", pole, before.count)
	case knownAfter:
		return bound{count: -after.count, rules: after.rules}, a.need(k, to, "", pole, after.count)
	}
	return bound{}, ""
}

// byFluxes sets a clue of line k against what the fluxes on its two sides leave for it. If n slots give it
// a surplus s of the pole, then at least s of them give it that pole, and at most (n+s)/2, rounded down.
func (a axis) byFluxes(k, pole int) Reason {
	l := a.lines[k]
	if l.Clues[pole] == magnets.NoClue {
		return Reason{}
	}
	var least, most [2]int // by side
	var whys []string
	grounds := []bound{{rules: []int{l.Rules[pole]}}}
	for side, sign := range []int{-1, 1} {
		b := a.borders[k+side]
		most[side] = b.apart
		if flux, why := a.flux(k+side, pole); why != "" {
			surplus := sign * flux.count
			if max(surplus, -surplus) > b.apart {
				return Reason{} // a band says this better
			}
			least[side] = max(surplus, 0)
			most[side] = min(b.apart, (b.slots+surplus)/2)
			whys = append(whys, why)
			grounds = append(grounds, flux)
		}
	}
	before, after := "above", "below"
	if a.noun == "column" {
		before, after = "the left", "the right"
	}
	var limit string
	switch {
	case l.Clues[pole] < least[0]+least[1]:
		limit = fmt.Sprintf("at least %d of %c (%d from %s and %d from %s)",
			least[0]+least[1], poles[pole], least[0], before, least[1], after)
	case l.Clues[pole] > most[0]+most[1]+l.inner:
		limit = fmt.Sprintf("at most %d of %c (%d from %s, %d from %s and %d from within)",
			most[0]+most[1]+l.inner, poles[pole], most[0], before, most[1], after, l.inner)
	default:
		return Reason{}
	}
	text := fmt.Sprintf("the slots give %s %s, but its clue is %d", a.name(k, k+1), limit, l.Clues[pole])
	if whys != nil {
		text = prose.List(whys, "and") + ", so " + text
	}
	return resting(text, grounds...)
}
