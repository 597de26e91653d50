package linear

import (
	"slices"

	"pipscp/puzzle/implied"
	"pipscp/puzzle/pips"
)

// addImplied adds up the rules into what they say of the halves alone, whichever dominoes bring them.
func (b pipsBuilder) addImplied() {
	// The other families are derived from these two, which are therefore made even if they are omitted.
	filled := b.addFillings()
	supplies := b.addSupplies()
	for r := range b.Regions {
		if target, has := b.Targets[r]; has && len(b.Pips) > 0 && b.wants(implied.Countdown) {
			b.addCountdown(r, target, filled[r])
		}
	}
	if b.wants(implied.Totals) {
		b.addTotal(supplies)
	}
	if b.wants(implied.Groups) {
		b.addEqualGroups(supplies)
	}
	if b.wants(implied.Packing) {
		b.addSizes(filled, supplies)
	}
	if b.wants(implied.Sums) && len(b.Pips) > 0 {
		b.addSums(filled, supplies)
	}
	for i := 0; i < len(b.Borders) && b.wants(implied.Capacities); i++ {
		b.addCapacity(i, filled)
	}

	// The supplies come after the fillings, so removing them first leaves the indices of those as they are.
	if !b.wants(implied.Supplies) {
		b.remove(supplies)
	}
	if !b.wants(implied.Fillings) {
		b.remove(filled)
	}
}

// remove takes out consecutive rows. That leaves the origins of later rows wrong, but only a proof follows origins, and
// a proof omits no family.
func (m *Model) remove(rows []int) {
	if len(rows) > 0 {
		m.Rows = slices.Delete(m.Rows, rows[0], rows[0]+len(rows))
	}
}

// addFillings says that each region holds as many halves as it has cells.
func (b pipsBuilder) addFillings() (rows []int) {
	sides := make([][]int, len(b.Regions))
	for i, border := range b.Borders {
		sides[border.First] = append(sides[border.First], b.Balanced[i])
		sides[border.Second] = append(sides[border.Second], b.Balanced[i])
	}
	for r, region := range b.Regions {
		var cells []int
		for _, cell := range region.Cells {
			cells = append(cells, b.Covered[cell])
		}
		rows = append(rows, b.add(b.sum(times(1, cells...), times(1, sides[r]...), times(-1, b.Brought[r]...))))
	}
	return rows
}

// addSupplies says that the regions hold each pip as often as the dominoes show it.
func (b pipsBuilder) addSupplies() (rows []int) {
	for rank, pip := range b.Pips {
		var halves, held []int
		for kind, stock := range b.Box {
			for _, half := range stock.Domino {
				if half == pip {
					halves = append(halves, b.Kinds[kind])
				}
			}
		}
		for r := range b.Regions {
			held = append(held, b.Brought[r][rank])
		}
		rows = append(rows, b.add(b.sum(times(1, halves...), times(-1, held...))))
	}
	return rows
}

// addCountdown restates a region's least sum as how far its pips may fall short of the highest pip. The row is then
// broken by the pips that the region holds, and not by those that it lacks, so it propagates sooner.
func (b pipsBuilder) addCountdown(region, target, filled int) {
	if b.Regions[region].Op != pips.Less {
		countdown := b.sum(times(1, target), times(-slices.Max(b.Pips), filled))
		countdown.Equal = false
		b.add(countdown)
	}
}

// allPips returns the rows whose sum says that the regions together hold the total of all pips.
func (b pipsBuilder) allPips(supplies []int) (rows []Multiple) {
	for rank, pip := range b.Pips {
		rows = append(rows, times(pip, supplies[rank])...)
	}
	return rows
}

// addTotal subtracts the exact sums from the total of all pips, which leaves what the other cells hold. If all terms of
// that row have a common divisor that its bound lacks, addTotal also derives the contradiction, which no relaxation
// sees.
func (b pipsBuilder) addTotal(supplies []int) {
	parts := b.allPips(supplies)
	for r, region := range b.Regions {
		if region.Op == pips.Sum {
			parts = append(parts, times(-1, b.Targets[r])...)
		}
	}
	rest := b.add(b.sum(parts))
	var divisor int64
	for _, t := range b.Rows[rest].Terms {
		for a := max(t.Coefficient, -t.Coefficient); a != 0 && b.Variables[t.Variable].Most > 0; {
			divisor, a = a, divisor%a
		}
	}
	if divisor > 1 && b.Rows[rest].Bound%divisor != 0 {
		atLeast := b.add(b.sum(times(+1, rest)).rounded(int(divisor)))
		atMost := b.add(b.sum(times(-1, rest)).rounded(int(divisor)))
		b.add(b.sum(times(1, atLeast, atMost)))
	}
}
