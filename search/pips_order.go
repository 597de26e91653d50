package search

import (
	"math"
	"math/bits"
)

// decay is the share of its failure weights that the search keeps at a restart.
const decay = 0.8

// ordering is what the search has learnt of where the puzzle is hard: failures by cell and by
// kind of domino, as in dom/wdeg.
type ordering struct {
	cellWeight, kindWeight []float32
	surplus                []float32 // by pip: its spare halves over the cells that are likely to take them
}

func newOrdering(b *board) ordering {
	cells, kinds := len(b.cells), len(b.box)
	floats := make([]float32, cells+kinds+len(b.halves))
	return ordering{floats[:cells], floats[cells : cells+kinds], floats[cells+kinds:]}
}

func (b *board) failAt(cell int) {
	b.failed = true
	b.cellWeight[cell]++
}

func (b *board) failIn(region int) {
	b.failed = true
	for _, i := range b.regions[region].Cells {
		b.cellWeight[i]++
	}
}

func (b *board) failWith(kind int) {
	b.failed = true
	b.kindWeight[kind]++
}

func (b *board) restart() {
	for _, weights := range [][]float32{b.cellWeight, b.kindWeight} {
		for i := range weights {
			weights[i] *= decay
		}
	}
}

// The kinds of decision.
const (
	layTurn = iota // the variable is a slot
	showPip        // the variable is a cell
)

func (b *board) take(d decision) {
	if d.kind == showPip {
		b.restrict(int(d.variable), only(int(d.value)))
	} else {
		b.lay(int(d.variable), int(d.value))
	}
}

func (b *board) refuse(d decision) {
	if d.kind == showPip {
		b.remove(int(d.variable), only(int(d.value)))
	} else {
		b.drop(int(d.variable), int(d.value/64), 1<<(d.value%64))
	}
}

func (b *board) choose() (decision, bool) {
	if b.ByGrids {
		if i := b.hardestCell(b.pipChoices); i >= 0 {
			return decision{variable: int32(i), value: int32(b.bestPip(i)), kind: showPip}, true
		}
	}
	i := b.hardestCell(b.turnChoices)
	if i < 0 {
		return decision{}, false
	}
	slot, turn := b.bestTurn(i)
	return decision{variable: slot, value: int32(turn), kind: layTurn, witness: b.ByGrids}, true
}

func (b *board) pipChoices(i int) int { return b.domain.at[i].size() }

func (b *board) turnChoices(i int) (n int) {
	c := &b.cells[i]
	for _, s := range c.slots[:c.degree] {
		for _, word := range b.turnsOf(int(s)) {
			n += bits.OnesCount64(word)
		}
	}
	return n
}

// hardestCell returns the open cell with the lowest ratio of choices to failures, or -1 if no cell has a choice.
func (b *board) hardestCell(choices func(int) int) int {
	best := -1
	least := float32(math.Inf(1))
	for i, slot := range b.cover.at {
		if slot != uncovered {
			continue
		}
		n := choices(i)
		if n > 1 && !b.uses(Ordering) {
			return i
		}
		if score := float32(n) / (1 + b.cellWeight[i]); n > 1 && score < least {
			best, least = i, score
		}
	}
	return best
}

// weighPips finds the pips that will be hardest to get rid of, which should go first.
func (b *board) weighPips() {
	clear(b.surplus)
	copy(b.spare, b.halves)
	for _, domain := range b.domain.at {
		if domain.single() {
			b.spare[domain.min()]--
			continue
		}
		share := 1 / float32(domain.size())
		for pips := domain; !pips.empty(); pips = pips.rest() {
			b.surplus[pips.min()] += share
		}
	}
	for pip, demand := range b.surplus {
		b.surplus[pip] = (float32(b.spare[pip]) + 0.1) / (demand + 0.1)
	}
}

func (b *board) noise() float32 { return 1 + b.random()/2 }

func (b *board) bestPip(i int) (best int) {
	if !b.uses(Ordering) {
		return b.domain.at[i].min()
	}
	b.weighPips()
	most := float32(math.Inf(-1))
	for pips := b.domain.at[i]; !pips.empty(); pips = pips.rest() {
		if score := b.surplus[pips.min()] * b.noise(); score > most {
			best = pips.min()
			most = score
		}
	}
	return best
}

func (b *board) bestTurn(i int) (slot int32, turn int) {
	if b.uses(Ordering) {
		b.weighPips()
	}
	c := &b.cells[i]
	most := float32(math.Inf(-1))
	for _, s := range c.slots[:c.degree] {
		for w, word := range b.turnsOf(int(s)) {
			for ; word != 0; word &= word - 1 {
				t := 64*w + bits.TrailingZeros64(word)
				if !b.uses(Ordering) {
					return s, t
				}
				score := float32(b.left.at[t/2]) * (1 + b.kindWeight[t/2]/10) * b.noise()
				for colour, j := range b.slots[s] {
					if !b.domain.at[j].single() {
						score *= b.surplus[b.pipOf[t][colour]]
					}
				}
				if score > most {
					slot = s
					turn = t
					most = score
				}
			}
		}
	}
	return slot, turn
}
