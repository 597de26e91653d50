package linear

import (
	"maps"
	"slices"

	"pipscp/internal/encode/regional"
)

// addCapacity bounds the number of dominoes on a border by the number of cells on either side. If they would all have
// to be the same domino, and the box has only one of it, the bound is one.
func (b pipsBuilder) addCapacity(i int, filled []int) {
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
	if most < len(border.Slots) {
		b.add(inequality(Implied, -most, weigh(-1, b.usedOn(border)...)).from(origin, 1))
	}
}

// hasOneDomino reports whether all dominoes on a border would be alike, and the box has no two of those.
func (b pipsBuilder) hasOneDomino(border *regional.Border) bool {
	repeated := func(t regional.Turn) bool { return b.Box[t.Kind].Count > 1 }
	return b.group(border.First) > 1 && b.group(border.Second) > 1 && !slices.ContainsFunc(border.Turns, repeated)
}

// oneDomino returns, for a proof, the rows whose sum shows that such a border has at most one domino. Both regions are
// all-equal. The second holds only one pip, so at most one domino has a given pip in the first. The first also holds
// only one pip.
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
	laid := make([][]Var, len(b.Pips)) // by the rank of the pip on the first side
	needs := make([][]Multiple, len(b.Pips))
	for k, t := range border.Turns {
		rank := b.Rank(t.First)
		laid[rank] = append(laid[rank], b.Laid[i][k])
		need := b.gate(b.Laid[i][k:k+1], nil, border.Second, b.Rank(t.Second))
		needs[rank] = append(needs[rank], times(1, need)...)
	}
	for rank := range laid {
		if laid[rank] != nil {
			origin = append(origin, times(1, b.gate(laid[rank], append(needs[rank], second...), border.First, rank))...)
		}
	}
	return slices.Concat(origin, first, times(1, b.Balanced[i]))
}

// gate adds a lemma that at most one of some dominoes is laid if an all-equal region holds their pip, and that none is
// laid otherwise. The rows of limit must add up, with the bounds, to "at most one".
func (b pipsBuilder) gate(laid []Var, limit []Multiple, region, rank int) int {
	atMostIfHeld := func(most int) Row {
		return inequality(Lemma, 0, append(weigh(most, b.Holds[region][rank]), weigh(-1, laid...)...))
	}
	many := 2 * len(b.Slots) * len(laid) // no fewer than the placements that they count
	loose := atMostIfHeld(many)
	loose.Hints = []int{b.Brought[region][rank]}
	none := b.add(loose)
	one := b.add(inequality(Lemma, -1, weigh(-1, laid...)).from(limit, 1))
	return b.add(atMostIfHeld(1).from(append(times(many-1, one), times(1, none)...), many))
}
