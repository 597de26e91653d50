package linear

import (
	"maps"
	"slices"

	"pipscp/internal/encode/regional"
	"pipscp/puzzle/implied"
	"pipscp/puzzle/pips"
)

// addSides ties each all-equal region to the dominoes on its borders.
func (b pipsBuilder) addSides(filled []int) {
	for i, border := range b.Borders {
		capacity, limit := b.addCapacity(i, filled)
		for side, region := range slices.Compact([]int{border.First, border.Second}) {
			if b.group(region) == 1 || !b.wants(implied.Gates) {
				continue
			}
			// A half in the region gives all of it its pip. Without that, a relaxation would let a region of
			// three cells take a third of each of three pips.
			for rank, laid := range b.byPip(i, side) {
				if laid != nil {
					b.gate(Cut, laid, capacity, append(times(1, limit), times(-1, b.Balanced[i])...), region, rank)
				}
			}
		}
	}
	for r := range b.Regions {
		if b.group(r) > 1 && b.wants(implied.Covers) {
			b.addCovers(r, filled[r])
		}
	}
}

// byPip returns a border's variables by the rank of the pip that they put on its first side, 0, or its second, 1.
func (b pipsBuilder) byPip(border, side int) [][]Var {
	laid := make([][]Var, len(b.Pips))
	for k, t := range b.Borders[border].Turns {
		rank := b.Rank([2]int{t.First, t.Second}[side])
		laid[rank] = append(laid[rank], b.Laid[border][k])
	}
	return laid
}

// gate says that some dominoes number at most so many if an all-equal region holds their pip, and else none.
// The first half of that follows from the sum of the limit's rows and the bounds.
// It returns the row.
//
// A proof gets there by ones. Each rounding shows that, without the pip, they number one fewer.
func (b pipsBuilder) gate(role Role, laid []Var, most int, limit []Multiple, region, rank int) int {
	holds := b.Holds[region][rank]
	gated := func(role Role, with, without int) Row {
		return inequality(role, -without, append(weigh(with-without, holds), weigh(-1, laid...)...))
	}
	if !b.options.ForProof {
		return b.add(gated(role, most, 0))
	}
	many := 2 * len(b.Slots) * len(laid) // no fewer than the placements that they count
	loose := gated(Lemma, many, 0)
	loose.Hints = []int{b.Brought[region][rank]}
	none := b.add(loose)
	last := b.add(inequality(Lemma, -most, weigh(-1, laid...)).from(limit, 1))
	for without := most - 1; without >= 0; without-- {
		last = b.add(gated(Lemma, most, without).from(append(times(many-1, last), times(1, none)...), many))
	}
	b.Rows[last].Role = role
	return last
}

// addCapacity bounds the dominoes on a border by the cells on either side and, where all would have to be the
// same domino, by the box. It returns that bound and its row, which is for proofs alone if it says nothing new.
func (b pipsBuilder) addCapacity(i int, filled []int) (most, limit int) {
	border := b.Borders[i]
	var sides [2]map[int]bool
	for side := range sides {
		sides[side] = map[int]bool{}
		for _, slot := range border.Slots {
			sides[side][b.Covered[slot[side]]] = true
		}
	}
	fewer := sides[0]
	if len(sides[1]) < len(fewer) {
		fewer = sides[1]
	}
	most, origin := len(fewer), times(-1, slices.Sorted(maps.Keys(fewer))...)
	if most > 1 && b.hasOneDomino(border) {
		most, origin = 1, b.oneDomino(i, filled)
	}
	capacity := inequality(Implied, -most, weigh(-1, b.usedOn(border)...)).from(origin, 1)
	if most >= len(border.Slots) || !b.wants(implied.Capacities) {
		capacity.Role = Lemma
	}
	return most, b.add(capacity)
}

// hasOneDomino reports whether all dominoes on a border would be alike, and the box has no two of those.
func (b pipsBuilder) hasOneDomino(border *regional.Border) bool {
	repeated := func(t regional.Turn) bool { return b.Box[t.Kind].Count > 1 }
	return b.group(border.First) > 1 && b.group(border.Second) > 1 && !slices.ContainsFunc(border.Turns, repeated)
}

// oneDomino returns the rows whose sum shows a proof that such a border has one domino at most. Each turn needs its
// pip on the second side, so one at most has a given pip on the first, and that side has one pip.
func (b pipsBuilder) oneDomino(i int, filled []int) (origin []Multiple) {
	if !b.options.ForProof {
		return nil
	}
	border := b.Borders[i]
	onePip := func(region int) []Multiple {
		atMostOne := inequality(Lemma, -1, weigh(-1, b.Holds[region]...))
		return times(1, b.add(atMostOne.from(times(-1, filled[region]), b.group(region))))
	}
	first, second := onePip(border.First), onePip(border.Second)
	needs := make([][]Multiple, len(b.Pips))
	for k, t := range border.Turns {
		need := b.gate(Lemma, b.Laid[i][k:k+1], 1, nil, border.Second, b.Rank(t.Second))
		needs[b.Rank(t.First)] = append(needs[b.Rank(t.First)], times(1, need)...)
	}
	for rank, laid := range b.byPip(i, 0) {
		if laid != nil {
			origin = append(origin, times(1, b.gate(Lemma, laid, 1, append(needs[rank], second...), border.First, rank))...)
		}
	}
	return slices.Concat(origin, first, times(1, b.Balanced[i]))
}

// addCovers says that an all-equal region's pip must come to each of its cells, across one of that cell's borders.
func (b pipsBuilder) addCovers(region, filled int) {
	for _, cell := range b.Regions[region].Cells {
		brings := make([][]Var, len(b.Pips))
		hints := slices.Concat([]int{filled}, b.Brought[region])
		for i, border := range b.Borders {
			if border.First != region && border.Second != region ||
				!slices.ContainsFunc(border.Slots, func(s pips.Slot) bool { return s[0] == cell || s[1] == cell }) {
				continue
			}
			side := slices.Index([]int{border.First, border.Second}, region)
			for rank, laid := range b.byPip(i, side) {
				brings[rank] = append(brings[rank], laid...)
			}
			hints = append(hints, b.Balanced[i])
		}
		for rank, holds := range b.Holds[region] {
			if b.Variables[holds].Most > 0 {
				cover := inequality(Cut, 0, append(weigh(1, brings[rank]...), weigh(-1, holds)...))
				cover.Hints = append(slices.Clip(hints), b.Covered[cell])
				b.add(cover)
			}
		}
	}
}
