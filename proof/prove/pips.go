package prove

import (
	"slices"

	"pipscp/internal/encode/linear"
	"pipscp/internal/encode/regional"
	"pipscp/internal/encode/zeroone"
	"pipscp/internal/row"
	"pipscp/puzzle/pips"
)

// A pipsBridge finds the variables and the rules of the strong model of Pips in the bare one.
type pipsBridge struct {
	*derivation
	*zeroone.PipsParts
	strong *linear.PipsParts
}

func bridgePips(d *derivation, bare *zeroone.PipsParts) {
	b := pipsBridge{d, bare, d.model.Parts.(*linear.PipsParts)}
	for cell, i := range b.strong.Covered {
		d.fromRules(i, func() []row.Multiple {
			return slices.Concat(each(1, b.Faces[cell]...), each(1, b.Ladders[cell]...), each(-1, b.Slots[cell]...))
		})
	}
	for kind, i := range b.strong.Kinds {
		d.bareFacts[i] = d.given(b.Kinds[kind])
	}
	firstTurn := make([]int, len(b.strong.Box))
	for i, t := range slices.Backward(regional.Turns(b.strong.Box)) {
		firstTurn[t.Kind] = i
	}
	for i := range b.strong.Borders {
		b.addBorder(i, firstTurn)
	}
	for r := range b.strong.Regions {
		b.addRegion(r)
	}
}

// addBorder reads the placements from each slot's rule, which lists them by turn and then says that the slot is used.
func (b pipsBridge) addBorder(i int, firstTurn []int) {
	border := b.strong.Borders[i]
	var rules []zeroone.ID
	for k, slot := range border.Slots {
		coversOther := func(id zeroone.ID) bool { return slices.Contains(b.Slots[slot[1]], id) }
		shared := slices.IndexFunc(b.Slots[slot[0]], coversOther)
		rules = append(rules, b.Slots[slot[0]][shared])
		terms := b.rules[rules[k]].Terms
		b.means(b.strong.Used[border.Indices[k]], terms[len(terms)-1].Variable)
	}
	b.fromRules(b.strong.Balanced[i], func() []row.Multiple { return each(1, rules...) })
	var placements []row.Var
	for n, t := range border.Turns {
		placements = placements[:0]
		for k, slot := range border.Slots {
			turns := b.rules[rules[k]].Terms[firstTurn[t.Kind]:]
			switch inOrder := (t.First == b.strong.Box[t.Kind].Domino[0]) == (slot[0] < slot[1]); {
			case t.First == t.Second:
				placements = append(placements, turns[0].Variable)
			case border.First == border.Second && !b.strong.EachSlot:
				placements = append(placements, turns[0].Variable, turns[1].Variable)
			case inOrder:
				placements = append(placements, turns[0].Variable)
			default:
				placements = append(placements, turns[1].Variable)
			}
		}
		laid := b.strong.Laid[i][n]
		b.means(laid, placements...)
		b.variables[laid].atMostOne = rules[0]
		if len(rules) > 1 {
			b.variables[laid].atMostOne = b.Kinds[t.Kind]
		}
	}
}

func (b pipsBridge) addRegion(r int) {
	region := b.strong.Regions[r]
	counted := region.Cells
	if region.Op == pips.Equal {
		counted = counted[:1]
	}
	for rank, holds := range b.strong.Holds[r] {
		var shows []row.Var
		for _, cell := range counted {
			shows = append(shows, b.Shows[cell][rank])
		}
		b.means(holds, shows...)
		if region.Op == pips.Different {
			b.variables[holds].atMostOne = b.Rules[r][rank]
		}
		b.fromRules(b.strong.Brought[r][rank], func() []row.Multiple { return b.brought(r, rank) })
	}
	if i, has := b.strong.Targets[r]; has {
		b.fromRules(i, func() []row.Multiple { return b.target(r) })
	}
}

// brought adds up the rules that say what each cell of a region shows. In an all-equal region, it adds the rules that
// replace each cell by the first.
func (b pipsBridge) brought(r, rank int) (rules []row.Multiple) {
	region := b.strong.Regions[r]
	for _, cell := range region.Cells {
		rules = append(rules, each(1, b.Faces[cell][rank])...)
	}
	for k := rank; region.Op == pips.Equal && k < len(b.Rules[r]); k += len(b.Pips) {
		rules = append(rules, each(1, b.Rules[r][k])...)
	}
	return rules
}

// target restates a region's rule over the pips that its cells show. The bare model has it over the pips that they
// reach.
func (b pipsBridge) target(r int) []row.Multiple {
	region := b.strong.Regions[r]
	sign := 1
	if region.Op == pips.Less {
		sign = -1
	}
	rules := each(1, b.Rules[r]...)
	for _, cell := range region.Cells {
		for rank, pip := range b.Pips {
			rules = append(rules, each(sign*pip, b.Ladders[cell][rank])...)
		}
	}
	return rules
}
