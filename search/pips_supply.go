package search

import (
	"math/bits"

	"pipscp/puzzle/pips"
)

// supply is scratch space for setting what the box holds against what the board needs.
type supply struct {
	spare  []int // by pip: the halves that no cell is known to show
	room   []int // by pip: how many more cells can show it
	lowest []int // by n: the sum of the n lowest spare halves

	// By pip, a bit for each number of halves that the open all-equal regions can take together.
	grouped []uint64
}

func newSupply(b *board) supply {
	n := len(b.halves)
	ints := make([]int, 2*n+len(b.cells)+1)
	return supply{ints[:n], ints[n : 2*n], ints[2*n : 2*n], make([]uint64, n)}
}

func (b *board) countHalves() {
	copy(b.spare, b.halves)
	clear(b.room)
	for r := range b.regions {
		var counted pipSet
		for _, i := range b.regions[r].Cells {
			domain := b.domain.at[i]
			if domain.single() {
				b.spare[domain.min()]--
				continue
			}
			for pips := domain.without(counted); !pips.empty(); pips = pips.rest() {
				b.room[pips.min()]++
			}
			if b.regions[r].Op == pips.Different {
				counted = counted.or(domain)
			}
		}
	}
}

// shareHalves has each pip show on the board as often as on the dominoes.
func (b *board) shareHalves() {
	b.countHalves()
	var available, needed pipSet
	sum := 0
	b.lowest = append(b.lowest[:0], 0)
	for pip, spare := range b.spare {
		switch {
		case spare < 0 || spare > b.room[pip]:
			b.failed = true
			return
		case spare == 0:
			continue
		case spare == b.room[pip]:
			needed = needed.or(only(pip))
		}
		available = available.or(only(pip))
		for range spare {
			sum += pip
			b.lowest = append(b.lowest, sum)
		}
	}
	b.failed = b.uses(Propagation) && !b.groupsFit()
	for r := 0; r < len(b.regions) && !b.failed; r++ {
		b.supplyRegion(r, available, needed)
	}
}

// groupsFit reports whether the cells outside the open all-equal regions can take the halves that those regions must
// leave over. Such a region takes its halves as one group.
func (b *board) groupsFit() bool {
	others := len(b.lowest) - 1
	for pip := range b.grouped {
		b.grouped[pip] = 1
	}
	for r := range b.regions {
		if region := &b.regions[r]; region.Op == pips.Equal && !b.domain.at[region.Cells[0]].single() {
			others -= len(region.Cells)
			for pips := b.domain.at[region.Cells[0]]; !pips.empty(); pips = pips.rest() {
				b.grouped[pips.min()] |= b.grouped[pips.min()] << len(region.Cells)
			}
		}
	}
	for pip, spare := range b.spare {
		if spare < 64 {
			others -= bits.LeadingZeros64(b.grouped[pip] << (63 - spare))
		}
	}
	return others >= 0
}

func (b *board) supplyRegion(r int, available, needed pipSet) {
	region := &b.regions[r]
	if region.Op == pips.Equal && !b.domain.at[region.Cells[0]].single() && b.uses(Propagation) {
		for pips := available; !pips.empty(); pips = pips.rest() {
			if b.spare[pips.min()] < len(region.Cells) {
				available = available.without(only(pips.min()))
			}
		}
	}
	known, open := 0, 0
	for _, i := range region.Cells {
		domain := b.domain.at[i]
		if domain.single() {
			known += domain.min()
			continue
		}
		open++
		if must := domain.and(needed); !must.empty() && region.Op != pips.Different {
			b.restrict(i, must)
		}
		b.restrict(i, available)
	}
	all := len(b.lowest) - 1
	if open > 1 && b.narrow(r, known+b.lowest[open], known+b.lowest[all]-b.lowest[all-open]) {
		b.dirtyRegions.add(r)
	}
}

// placeDominoes fails if a domino has nowhere to go, and lays one that has one way left.
func (b *board) placeDominoes() {
	const lowTurns = 0x5555555555555555
	for w := range b.words {
		var once, twice uint64
		for i := w; i < len(b.live.at); i += b.words {
			twice |= once & b.live.at[i]
			once |= b.live.at[i]
		}
		plenty := twice | twice>>1 | once&(once>>1)
		for scarce := lowTurns &^ plenty; scarce != 0; scarce &= scarce - 1 {
			bit := bits.TrailingZeros64(scarce)
			kind := 32*w + bit/2
			turns := once & (3 << bit)
			if kind >= len(b.box) {
				break
			}
			if left := int(b.left.at[kind]); left > bits.OnesCount64(turns) {
				b.failWith(kind)
				return
			} else if left == 0 {
				continue
			}
			slot := 0
			for b.live.at[slot*b.words+w]&turns == 0 {
				slot++
			}
			b.lay(slot, 64*w+bits.TrailingZeros64(turns))
			return
		}
	}
}
