package linear

import (
	"context"
	"iter"
	"slices"

	"pipscp/internal/encode/regional"
	"pipscp/puzzle"
	"pipscp/puzzle/implied"
	"pipscp/puzzle/pips"
)

// PipsParts indexes the model of Pips. It chooses a tiling, and counts the dominoes of each turn on each
// border between regions. Where on its border a domino lies is left open, since no rule asks.
// A rank is an index into Pips.
type PipsParts struct {
	*regional.Map
	Slots []pips.Slot
	Pips  []int // those in the box, ascending

	Used  []Var   // by slot: a domino lies on it
	Laid  [][]Var // by border and turn: how many lie there
	Holds [][]Var // by region and rank: how often it holds that pip; an all-equal region counts as one cell

	// The rules, as indices of rows.
	Covered  []int       // by cell: its used slots = 1
	Balanced []int       // by border: its dominoes - its used slots = 0
	Kinds    []int       // by entry of the box: its dominoes = its count
	Brought  [][]int     // by region and rank: the halves that dominoes bring - those that it holds = 0
	Targets  map[int]int // by region that has one: its pips, or for < their negative, against the target
}

// bytesEach is the peak memory of a solver, for each turn on each slot.
const bytesEach = 1500

type pipsBuilder struct {
	*Model
	*PipsParts
}

func (m *Model) buildPips(ctx context.Context, p *pips.Puzzle) error {
	slots := p.Slots()
	if m.wants(implied.Tiling) && !m.options.ForProof {
		slots = p.TilingSlots()
	}
	if len(p.Dominoes) == 0 { // it has a cell, which nothing can cover
		slots = nil
	}
	if err := CheckSize(2*len(slots)*len(p.Box()), bytesEach, m.options.MemoryLimit); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	b := pipsBuilder{m, &PipsParts{Map: regional.New(p, slots, m.options.Options), Slots: slots, Targets: map[int]int{}}}
	m.Parts = b.PipsParts
	m.relaxationShare = 1
	m.Legend = []string{
		"regions count from 0 in the order of the rules, and the last is the cells without a rule",
		"lay_A_B_in_R_S: so many dominoes have A in region R and B in region S",
		"holds_A_in_R: so many cells of region R show A; an all-equal region counts as one cell",
		"sum_in_R_less_N: the pips of region R add up to N more than this; an all-equal region counts as one cell",
		"groups_of_N_with_A: so many all-equal regions of N cells show A; for N = 1, so many other cells",
		"NAME_over_N, in 0/1 variables: that number is more than N",
		"domino_right_xX_yY: a domino lies on the cell in column X and row Y, and the one to its right (or down)",
	}
	b.addVariables()
	steps := []func(){b.addTiling, b.addDominoes, b.addTargets, b.addImplied}
	for i := 0; i < len(steps) && ctx.Err() == nil; i++ {
		steps[i]()
	}
	return ctx.Err()
}

// addVariables makes the variables. The core decides the last ones first, so the tiling comes last.
func (b pipsBuilder) addVariables() {
	for pip, count := range b.Halves {
		if count > 0 {
			b.Pips = append(b.Pips, pip)
		}
	}
	for _, border := range b.Borders {
		laid := make([]Var, len(border.Turns))
		for i, t := range border.Turns {
			most := min(b.Box[t.Kind].Count, len(border.Slots))
			laid[i] = b.newVar(most, "lay_%d_%d_in_%d_%d", t.First, t.Second, border.First, border.Second)
			b.Variables[laid[i]].Detail = true
			if t.Screened {
				b.Screened = append(b.Screened, laid[i])
			}
		}
		b.Laid = append(b.Laid, laid)
	}
	for r, region := range b.Regions {
		holds := make([]Var, len(b.Pips))
		for rank, pip := range b.Pips {
			most := min(b.Halves[pip], len(region.Cells)) / b.group(r)
			if region.Op == pips.Different {
				most = min(most, 1)
			}
			holds[rank] = b.newVar(most, "holds_%d_in_%d", pip, r)
		}
		b.Holds = append(b.Holds, holds)
	}
	for _, slot := range b.Slots {
		place := pips.Place(0, b.Cells[slot[0]], 0, b.Cells[slot[1]])
		format := "domino_right_x%d_y%d"
		if place.Vertical {
			format = "domino_down_x%d_y%d"
		}
		b.Used = append(b.Used, b.newVar(1, format, place.At.X, place.At.Y))
	}
	b.Choices = append(slices.Concat(b.Laid...), b.Used...)
	b.Even = true
}

// group returns how many equal halves a region takes at once. That is its size if it is all-equal, and otherwise one.
func (p *PipsParts) group(region int) int {
	if r := p.Regions[region]; r.Op == pips.Equal {
		return len(r.Cells)
	}
	return 1
}

// Rank returns the index of a pip of the box.
func (p *PipsParts) Rank(pip int) int {
	rank, _ := slices.BinarySearch(p.Pips, pip)
	return rank
}

func (b pipsBuilder) addTiling() {
	covers := make([][]Var, len(b.Cells))
	for s, slot := range b.Slots {
		for _, cell := range slot {
			covers[cell] = append(covers[cell], b.Used[s])
		}
	}
	for _, used := range covers {
		b.Covered = append(b.Covered, b.exactly(1, weigh(1, used...)))
	}
}

func (p *PipsParts) usedOn(border *regional.Border) []Var {
	used := make([]Var, len(border.Indices))
	for i, slot := range border.Indices {
		used[i] = p.Used[slot]
	}
	return used
}

// addDominoes lays a domino on each used slot, and each domino once, and gives the regions their halves.
func (b pipsBuilder) addDominoes() {
	ofKind := make([][]Var, len(b.Box))
	brought := make([][][]Var, len(b.Regions))
	for r := range brought {
		brought[r] = make([][]Var, len(b.Halves))
	}
	for i, border := range b.Borders {
		for k, t := range border.Turns {
			laid := b.Laid[i][k]
			ofKind[t.Kind] = append(ofKind[t.Kind], laid)
			brought[border.First][t.First] = append(brought[border.First][t.First], laid)
			brought[border.Second][t.Second] = append(brought[border.Second][t.Second], laid)
		}
		terms := append(weigh(1, b.Laid[i]...), weigh(-1, b.usedOn(border)...)...)
		b.Balanced = append(b.Balanced, b.exactly(0, terms))
	}
	for kind, stock := range b.Box {
		b.Kinds = append(b.Kinds, b.exactly(stock.Count, weigh(1, ofKind[kind]...)))
	}
	for r := range b.Regions {
		rows := make([]int, len(b.Pips))
		for rank, pip := range b.Pips {
			b.adder.Add(weigh(1, brought[r][pip]...), 1) // a double within the region comes twice
			b.adder.Add(weigh(-b.group(r), b.Holds[r][rank]), 1)
			rows[rank] = b.exactly(0, b.adder.Take())
		}
		b.Brought = append(b.Brought, rows)
	}
}

// pipsIn returns the sum of the pips that a region holds, times a sign.
func (b pipsBuilder) pipsIn(region, sign int) []Term {
	for rank, pip := range b.Pips {
		b.adder.Add(weigh(sign*pip, b.Holds[region][rank]), 1)
	}
	return b.adder.Take()
}

// addTargets states the rules on sums. The other rules need no rows, since the variables of Holds have them in their
// bounds and their groups.
func (b pipsBuilder) addTargets() {
	for r, region := range b.Regions[:len(b.Regions)-1] {
		switch region.Op {
		case pips.Sum:
			b.Targets[r] = b.exactly(region.Target, b.pipsIn(r, +1))
		case pips.Greater:
			b.Targets[r] = b.atLeast(region.Target+1, b.pipsIn(r, +1))
		case pips.Less:
			b.Targets[r] = b.atLeast(1-region.Target, b.pipsIn(r, -1))
		default:
		}
	}
}

// Solutions yields each arrangement of the dominoes on their borders.
func (p *PipsParts) Solutions(value func(Var) int) iter.Seq[puzzle.Solution] {
	used := func(slot int) bool { return value(p.Used[slot]) == 1 }
	laid := func(border, turn int) int { return value(p.Laid[border][turn]) }
	return p.Arrangements(used, laid)
}
