package model

import (
	"context"
	"iter"

	"pipscp/cpsat"
	"pipscp/internal/encode/regional"
	"pipscp/puzzle"
)

// regionalModel chooses a tiling, and counts the dominoes of each turn on each border between regions.
// Where on its border a domino lies is left open, since no rule asks.
type regionalModel struct {
	*pipsModel
	plan   *regional.Map
	used   []cpsat.BoolVar  // by slot
	laid   [][]cpsat.IntVar // by border and turn
	groups [][]cpsat.IntVar // by region and pip: how often it holds that; an all-equal region counts as one
}

func (pm *pipsModel) encodeRegional(ctx context.Context) error {
	if err := pm.checkSize(len(pm.slots)*len(pm.turns), regionalBytes); err != nil {
		return err
	}
	m := &regionalModel{pipsModel: pm, plan: regional.New(pm.p, pm.slots), used: pm.addSlots()}
	halves, err := m.addBorders(ctx)
	if err != nil {
		return err
	}
	m.addHoldings(halves)
	if !m.options.NoRedundant {
		m.addSupplies(func(region, pip int) cpsat.LinearArgument { return m.groups[region][pip] })
		m.addEqualSides()
	}
	m.grid = m.placement
	m.decode = func(r *cpsat.Response) iter.Seq[puzzle.Solution] {
		used := func(slot int) bool { return r.BoolValue(m.used[slot]) }
		laid := func(border, turn int) int { return int(r.Value(m.laid[border][turn])) }
		return m.plan.Arrangements(used, laid)
	}
	return nil
}

// addBorders lays as many dominoes on each border as it has slots in use, and each domino once. It returns,
// by region and pip, the counts of the dominoes that put that half there.
func (m *regionalModel) addBorders(ctx context.Context) (map[[2]int][]cpsat.IntVar, error) {
	halves := map[[2]int][]cpsat.IntVar{}
	uses := make([][]cpsat.IntVar, len(m.box))
	m.placement = arguments(m.used)
	for _, b := range m.plan.Borders {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		laid := make([]cpsat.IntVar, len(b.Turns))
		for i, t := range b.Turns {
			laid[i] = m.count(m.plan.Most(b, t), "lay_%d_%d_in_%d_%d", t.First, t.Second, b.First, b.Second)
			uses[t.Kind] = append(uses[t.Kind], laid[i])
			for _, half := range [][2]int{{b.First, t.First}, {b.Second, t.Second}} {
				halves[half] = append(halves[half], laid[i])
			}
		}
		m.b.AddEquality(cpsat.Sum(laid...), cpsat.Sum(pick(m.used, b.Indices)...))
		m.laid = append(m.laid, laid)
		m.placement = append(m.placement, arguments(laid)...)
	}
	for kind, stock := range m.box {
		m.b.AddEquality(cpsat.Sum(uses[kind]...), cpsat.Constant(stock.Count))
	}
	return halves, nil
}

// addHoldings says how often each region holds each pip, and states the rules over those numbers.
func (m *regionalModel) addHoldings(halves map[[2]int][]cpsat.IntVar) {
	ofPip := make([][]*cpsat.LinearExpr, len(m.halves))
	m.groups = make([][]cpsat.IntVar, len(m.plan.Regions))
	for i, r := range m.plan.Regions {
		cells, sum := cpsat.NewLinearExpr(), cpsat.NewLinearExpr()
		for pip := range m.halves {
			most, size := m.plan.Holding(i, pip)
			m.groups[i] = append(m.groups[i], m.count(most, "holds_%d_in_%d", pip, i))
			holds := cpsat.NewLinearExpr().AddTerm(m.groups[i][pip], int64(size))
			m.b.AddEquality(holds, cpsat.Sum(halves[[2]int{i, pip}]...))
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
}

// addEqualSides says that a half in an all-equal region gives the whole region its pip.
func (m *regionalModel) addEqualSides() {
	for i, b := range m.plan.Borders {
		sides := m.plan.EqualSides(b)
		for _, side := range sides {
			most := cpsat.NewLinearExpr().AddTerm(m.groups[side.Region][side.Pip], int64(b.Capacity))
			m.b.AddLessOrEqual(cpsat.Sum(pick(m.laid[i], side.Turns)...), most)
		}
		if sides != nil {
			m.b.AddLessOrEqual(cpsat.Sum(pick(m.used, b.Indices)...), cpsat.Constant(b.Capacity))
		}
	}
}
