package model

import (
	"context"
	"iter"
	"slices"

	"pipscp/cpsat"
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

// No rule asks where in its region a pip lies. So two dominoes that join the same two regions can change
// places, and one within a region can be turned round. The regional model leaves all that open: it chooses
// a tiling, and counts the dominoes of each turn between each two regions. That spares CP-SAT from refuting
// each arrangement on its own, and makes the linear relaxation small.

// A border is the slots between two regions, or within one. The cells without a rule count as a region.
type border struct {
	first, second int         // the regions
	slots         []pips.Slot // each with its cell of the first region in front, whatever its colour
	used          []cpsat.BoolVar

	turns []turn         // those that the rules leave possible; "dark" is the pip in the first region
	laid  []cpsat.IntVar // by turn: how many lie on the border
}

func (m *pipsModel) encodeRegional(ctx context.Context) error {
	if err := m.checkSize(len(m.slots)*len(m.turns), 1200); err != nil {
		return err
	}
	borders := m.borders(m.addSlots())
	// By region and pip, and by kind: the counts that add up to how often it is there.
	halves := slices.Collect(slices.Chunk(make([][]cpsat.IntVar, (len(m.regions)+1)*len(m.halves)), len(m.halves)))
	uses := make([][]cpsat.IntVar, len(m.box))
	allows := m.screen(m.regions)
	for _, b := range borders {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, t := range m.turns {
			turnedRound := b.first == b.second && t.dark > t.light
			if turnedRound || !allows(b.slots[0], t) {
				continue
			}
			laid := m.count(min(m.box[t.kind].Count, len(b.slots)), "lay_%d_%d_in_%d_%d", t.dark, t.light, b.first, b.second)
			b.turns = append(b.turns, t)
			b.laid = append(b.laid, laid)
			uses[t.kind] = append(uses[t.kind], laid)
			halves[b.first][t.dark] = append(halves[b.first][t.dark], laid)
			halves[b.second][t.light] = append(halves[b.second][t.light], laid)
		}
		m.b.AddEquality(cpsat.Sum(b.laid...), cpsat.Sum(b.used...))
		m.placement = append(append(m.placement, arguments(b.used)...), arguments(b.laid)...)
	}
	for kind, stock := range m.box {
		m.b.AddEquality(cpsat.Sum(uses[kind]...), cpsat.Constant(stock.Count))
	}
	groups := m.addHoldings(halves)
	if !m.options.NoRedundant {
		m.addSupplies(func(region, pip int) cpsat.LinearArgument { return groups[region][pip] })
		for _, b := range borders {
			m.addEqualSides(b, groups)
		}
	}
	m.grid = m.placement
	m.decode = func(r *cpsat.Response) iter.Seq[puzzle.Solution] { return m.arrangements(borders, r) }
	return nil
}

// borders sorts the slots by the regions that they join. The last region is the cells without a rule.
func (m *pipsModel) borders(used []cpsat.BoolVar) (borders []*border) {
	regionOf := slices.Repeat([]int{len(m.regions)}, len(m.p.Cells))
	for i, r := range m.regions {
		for _, cell := range r.Cells {
			regionOf[cell] = i
		}
	}
	between := map[[2]int]*border{}
	for s, slot := range m.slots {
		if regionOf[slot[0]] > regionOf[slot[1]] {
			slot = pips.Slot{slot[1], slot[0]}
		}
		pair := [2]int{regionOf[slot[0]], regionOf[slot[1]]}
		b := between[pair]
		if b == nil {
			b = &border{first: pair[0], second: pair[1]}
			between[pair] = b
			borders = append(borders, b)
		}
		b.slots = append(b.slots, slot)
		b.used = append(b.used, used[s])
	}
	return borders
}

// addHoldings says how often each region holds each pip, and states the rules over those numbers.
// It returns them by region and pip, with an all-equal region counting as one.
func (m *pipsModel) addHoldings(halves [][][]cpsat.IntVar) [][]cpsat.IntVar {
	free := pips.Region{Rule: pips.Rule{Op: pips.Greater, Target: -1}}
	freeCells := len(m.p.Cells)
	for _, r := range m.regions {
		freeCells -= len(r.Cells)
	}
	free.Cells = make([]int, freeCells)
	ofPip := make([][]*cpsat.LinearExpr, len(m.halves))
	groups := make([][]cpsat.IntVar, len(halves))
	for i, r := range append(slices.Clip(m.regions), free) {
		cells, sum := cpsat.NewLinearExpr(), cpsat.NewLinearExpr()
		for pip, supply := range m.halves {
			// An all-equal region takes one group of halves, and any other takes them singly.
			most, group := min(supply, len(r.Cells)), 1
			switch r.Op {
			case pips.Equal:
				most, group = most/len(r.Cells), len(r.Cells)
			case pips.Different:
				most = min(most, 1)
			default:
			}
			groups[i] = append(groups[i], m.count(most, "holds_%d_in_%d", pip, i))
			holds := cpsat.NewLinearExpr().AddTerm(groups[i][pip], int64(group))
			m.b.AddEquality(holds, cpsat.Sum(halves[i][pip]...))
			cells.Add(holds)
			sum.AddTerm(holds, int64(pip))
			ofPip[pip] = append(ofPip[pip], holds)
		}
		if r.Op.HasTarget() {
			addSumRule(m.b, r.Op, sum, cpsat.Constant(r.Target))
		}
		if !m.options.NoRedundant {
			m.b.AddEquality(cells, cpsat.Constant(len(r.Cells)))
		}
	}
	for pip := 0; pip < len(m.halves) && !m.options.NoRedundant; pip++ {
		m.b.AddEquality(cpsat.Sum(ofPip[pip]...), cpsat.Constant(m.halves[pip]))
	}
	return groups
}

func (m *pipsModel) isEqual(region int) bool {
	return region < len(m.regions) && m.regions[region].Op == pips.Equal
}

// capacity bounds how many dominoes lie on a border: by its cells on either side and, where all
// would have to be the same domino, by the box.
func (m *pipsModel) capacity(b *border) int {
	firsts, seconds := map[int]bool{}, map[int]bool{}
	for _, slot := range b.slots {
		firsts[slot[0]], seconds[slot[1]] = true, true
	}
	most := min(len(firsts), len(seconds))
	if !m.isEqual(b.first) || !m.isEqual(b.second) {
		return most
	}
	same := 0
	for _, t := range b.turns {
		same = max(same, m.box[t.kind].Count)
	}
	return min(most, same)
}

// addEqualSides says that a half on the all-equal side of a border gives the whole region its pip. The
// linear relaxation would otherwise let a region of three cells take a third of each of three pips.
func (m *pipsModel) addEqualSides(b *border, groups [][]cpsat.IntVar) {
	capacity := int64(m.capacity(b))
	for side, region := range slices.Compact([]int{b.first, b.second}) {
		if !m.isEqual(region) {
			continue
		}
		withPip := make([][]cpsat.IntVar, len(m.halves))
		for i, t := range b.turns {
			pip := [2]int{t.dark, t.light}[side]
			withPip[pip] = append(withPip[pip], b.laid[i])
		}
		for pip, laid := range withPip {
			if laid != nil {
				m.b.AddLessOrEqual(cpsat.Sum(laid...), cpsat.NewLinearExpr().AddTerm(groups[region][pip], capacity))
			}
		}
		m.b.AddLessOrEqual(cpsat.Sum(b.used...), cpsat.Constant(capacity))
	}
}

// arrangements yields each way to put the dominoes that a response counts on the slots that it uses.
func (m *pipsModel) arrangements(borders []*border, r *cpsat.Response) iter.Seq[puzzle.Solution] {
	type place struct {
		*border
		slot pips.Slot
		left []int64 // by turn: those still to lay on its border
	}
	var places []place
	for _, b := range borders {
		left := make([]int64, len(b.laid))
		for i, laid := range b.laid {
			left[i] = r.Value(laid)
		}
		for i, used := range b.used {
			if r.BoolValue(used) {
				places = append(places, place{b, b.slots[i], left})
			}
		}
	}
	solution := make(pips.Solution, len(places))
	var fill func(n int, yield func(puzzle.Solution) bool) bool
	fill = func(n int, yield func(puzzle.Solution) bool) bool {
		if n == len(places) {
			return yield(slices.Clone(solution).Sorted())
		}
		at, more := places[n], true
		for i := 0; i < len(at.turns) && more; i++ {
			if at.left[i] == 0 {
				continue
			}
			t := at.turns[i]
			at.left[i]--
			solution[n] = m.place(at.slot, t)
			more = fill(n+1, yield)
			if more && at.first == at.second && t.dark != t.light {
				solution[n] = m.place(pips.Slot{at.slot[1], at.slot[0]}, t)
				more = fill(n+1, yield)
			}
			at.left[i]++
		}
		return more
	}
	return func(yield func(puzzle.Solution) bool) { fill(0, yield) }
}
