package search

import (
	"iter"
	"slices"

	"pipscp/internal/encode/regional"
	"pipscp/internal/engine/cdcl"
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

// A number is a count in unary: its variable i says that it is more than i.
type number []cdcl.Variable

func (n number) times(factor int64) (terms []cdcl.Term) {
	for i := 0; i < len(n) && factor != 0; i++ {
		terms = append(terms, cdcl.Term{Coefficient: factor, Variable: n[i]})
	}
	return terms
}

// A pipsCore is Pips as package regional sees it, in 0/1 variables for clause learning.
type pipsCore struct {
	*cdcl.Solver
	*regional.Map
	board *board

	variables int
	numbers   []number
	laid      [][]number // by border and turn
	used      []number   // by slot
	groups    [][]number // by region and pip: how often it holds that; an all-equal region counts as one

	// For the relaxation: the regions' rules, the sums of halves that follow from the rest, the tiling with
	// its dominoes, and what it takes in only when that is violated.
	rules, totals, rest, cuts []cdcl.Constraint
}

// coreSize is about the number of variables, without the cost of making them.
func (b *board) coreSize() int { return len(b.slots) * len(b.box) }

// newCore needs a puzzle with a domino.
func (b *board) newCore() core {
	c := &pipsCore{Map: regional.New(b.p, b.slots), board: b}
	c.addVariables()
	c.Solver = cdcl.New(c.variables, nil)
	c.PlainShare = 10 // without a proof to write, conflicts are cheap
	for _, n := range c.numbers {
		for i := 1; i < len(n); i++ {
			c.imply(n[i], n[i-1])
		}
	}
	c.addTiling()
	c.addHoldings()
	c.addBorders()
	c.addEqualSupplies()
	return c
}

func (c *pipsCore) newNumber(most int) number {
	n := make(number, most)
	for i := range n {
		n[i] = cdcl.Variable(c.variables)
		c.variables++
	}
	c.numbers = append(c.numbers, n)
	return n
}

// addVariables makes last those that are to be decided first.
func (c *pipsCore) addVariables() {
	c.laid = make([][]number, len(c.Borders))
	for i, b := range c.Borders {
		for _, t := range b.Turns {
			c.laid[i] = append(c.laid[i], c.newNumber(c.Most(b, t)))
		}
	}
	c.groups = make([][]number, len(c.Regions))
	for r := range c.Regions {
		for pip := range c.Halves {
			most, _ := c.Holding(r, pip)
			c.groups[r] = append(c.groups[r], c.newNumber(most))
		}
	}
	for range c.board.slots {
		c.used = append(c.used, c.newNumber(1))
	}
}

func (c *pipsCore) imply(premise, conclusion cdcl.Variable) {
	c.Add(cdcl.Constraint{Terms: []cdcl.Term{
		{Coefficient: -1, Variable: premise}, {Coefficient: 1, Variable: conclusion},
	}})
}

// atLeast adds an inequality, and returns it for the relaxation.
func (c *pipsCore) atLeast(bound int64, terms []cdcl.Term) cdcl.Constraint {
	constraint := cdcl.Constraint{Terms: terms, Bound: bound}
	c.Add(constraint)
	return constraint
}

// exactly adds an equation, and returns it for the relaxation.
func (c *pipsCore) exactly(bound int, terms []cdcl.Term) cdcl.Constraint {
	constraint := cdcl.Constraint{Terms: terms, Bound: int64(bound), Equal: true}
	c.Add(constraint)
	return constraint
}

func (c *pipsCore) addTiling() {
	for _, cell := range c.board.cells {
		var covers []cdcl.Term
		for _, s := range cell.slots[:cell.degree] {
			covers = append(covers, c.used[s].times(1)...)
		}
		c.rest = append(c.rest, c.exactly(1, covers))
	}
}

// worth returns the terms for a region's halves, each at the worth of its pip.
func (c *pipsCore) worth(region int, worth func(pip int) int64) (terms []cdcl.Term) {
	for pip, groups := range c.groups[region] {
		_, size := c.Holding(region, pip)
		terms = append(terms, groups.times(int64(size)*worth(pip))...)
	}
	return terms
}

// addHoldings fills each region, by its rule, and uses each half.
func (c *pipsCore) addHoldings() {
	top := len(c.Halves) - 1
	for r, region := range c.Regions {
		c.totals = append(c.totals, c.exactly(len(region.Cells), c.worth(r, func(int) int64 { return 1 })))
		for i, side := range regional.Sides(region) {
			if i == 0 {
				rule := cdcl.Constraint{Terms: c.worth(r, side.Worth), Bound: side.Least(), Equal: region.Op == pips.Sum}
				c.rules = append(c.rules, rule)
			}
			if side.Sign > 0 {
				side.Shift = -top // counted down from the highest, the pips that are there are what breaks the rule
			}
			c.atLeast(side.Least(), c.worth(r, side.Worth))
		}
		for _, rounding := range regional.Roundings(region) {
			c.cuts = append(c.cuts, cdcl.Constraint{Terms: c.worth(r, rounding.Worth), Bound: rounding.Least()})
		}
	}
	for pip, supply := range c.Halves {
		var held []cdcl.Term
		for r := range c.Regions {
			_, size := c.Holding(r, pip)
			held = append(held, c.groups[r][pip].times(int64(size))...)
		}
		c.totals = append(c.totals, c.exactly(supply, held))
	}
}

// addBorders lays a domino on each used slot, and each domino once, and gives the regions their halves.
func (c *pipsCore) addBorders() {
	uses := make([][]cdcl.Term, len(c.Box))
	halves := slices.Collect(slices.Chunk(make([][]cdcl.Term, len(c.Regions)*len(c.Halves)), len(c.Halves)))
	for i, b := range c.Borders {
		var free, balance []cdcl.Term
		for _, s := range b.Indices {
			free = append(free, c.used[s].times(-1)...)
		}
		for k, t := range b.Turns {
			laid := c.laid[i][k]
			balance = append(balance, laid.times(1)...)
			uses[t.Kind] = append(uses[t.Kind], laid.times(1)...)
			if b.First == b.Second && t.First == t.Second {
				halves[b.First][t.First] = append(halves[b.First][t.First], laid.times(2)...)
			} else {
				halves[b.First][t.First] = append(halves[b.First][t.First], laid.times(1)...)
				halves[b.Second][t.Second] = append(halves[b.Second][t.Second], laid.times(1)...)
			}
			for _, v := range laid {
				c.SetImportance(v, placementImportance)
			}
			c.implyHolding(laid, b.First, t.First)
			c.implyHolding(laid, b.Second, t.Second)
		}
		c.rest = append(c.rest, c.exactly(0, slices.Concat(balance, free)))
		c.atLeast(-int64(b.Capacity), free)
		c.addEqualSides(i)
	}
	for kind, stock := range c.Box {
		c.rest = append(c.rest, c.exactly(stock.Count, uses[kind]))
	}
	for r := range c.Regions {
		for pip, groups := range c.groups[r] {
			_, size := c.Holding(r, pip)
			terms := slices.Concat(halves[r][pip], groups.times(-int64(size)))
			if len(terms) > 0 {
				c.rest = append(c.rest, c.exactly(0, terms))
			}
		}
	}
}

// placementImportance has the search decide what regions hold, and where dominoes lie, before which lie where.
const placementImportance = 0.1

// implyHolding adds what the equations imply, but would not propagate.
func (c *pipsCore) implyHolding(laid number, region, pip int) {
	if groups := c.groups[region][pip]; len(groups) > 1 {
		c.imply(laid[0], groups[0])
	}
}

func (c *pipsCore) addEqualSides(border int) {
	b := c.Borders[border]
	for _, side := range c.EqualSides(b) {
		terms := c.groups[side.Region][side.Pip].times(int64(b.Capacity))
		for _, turn := range side.Turns {
			terms = append(terms, c.laid[border][turn].times(-1)...)
		}
		c.cuts = append(c.cuts, cdcl.Constraint{Terms: terms})
	}
}

// addEqualSupplies says that the halves with one pip fill only so many whole all-equal regions of a size or more.
func (c *pipsCore) addEqualSupplies() {
	done := map[int]bool{1: true}
	for _, region := range c.Regions {
		size := len(region.Cells)
		if region.Op != pips.Equal || done[size] {
			continue
		}
		done[size] = true
		for pip, supply := range c.Halves {
			var filled []cdcl.Term
			for r, other := range c.Regions {
				if other.Op == pips.Equal {
					filled = append(filled, c.groups[r][pip].times(-int64(len(other.Cells)/size))...)
				}
			}
			c.cuts = append(c.cuts, c.atLeast(-int64(supply/size), filled))
		}
	}
}

func (c *pipsCore) solver() *cdcl.Solver { return c.Solver }

// relax first tries the halves without their dominoes. That is small on any board, and often enough.
func (c *pipsCore) relax(goOn func() bool) {
	c.Relax(slices.Concat(c.rules, c.totals), nil, goOn)
	c.Relax(slices.Concat(c.rest, c.rules), c.cuts, goOn)
}

func (c *pipsCore) count(n number) (count int) {
	for count < len(n) && c.Value(n[count]) {
		count++
	}
	return count
}

func (c *pipsCore) takeSolutions() iter.Seq[puzzle.Solution] {
	used := func(slot int) bool { return c.count(c.used[slot]) == 1 }
	laid := func(border, turn int) int { return c.count(c.laid[border][turn]) }
	solutions := c.Arrangements(used, laid)
	// Any other solution lacks one of these slots or dominoes, since all have as many.
	var taken []cdcl.Term
	for _, n := range slices.Concat(slices.Concat(c.laid...), c.used) {
		if count := c.count(n); count > 0 {
			taken = append(taken, n[count-1:count].times(-1)...)
		}
	}
	c.atLeast(1-int64(len(taken)), taken)
	return solutions
}

// assumptions returns what the board has decided so far, as far as the core can say it.
func (c *pipsCore) assumptions() (literals []cdcl.Literal, possible bool) {
	counts := map[*number]int{}
	var order []*number
	add := func(n *number) {
		if counts[n] == 0 {
			order = append(order, n)
		}
		counts[n]++
	}
	b := c.board
	for cell, domain := range b.domain.at {
		r := c.RegionOf[cell]
		if domain.single() && (c.Regions[r].Op != pips.Equal || cell == c.Regions[r].Cells[0]) {
			add(&c.groups[r][domain.min()])
		}
	}
	for i, border := range c.Borders {
		for k, slot := range border.Slots {
			if int(b.cover.at[slot[0]]) != border.Indices[k] {
				continue
			}
			first, second := b.domain.at[slot[0]].min(), b.domain.at[slot[1]].min()
			if border.First == border.Second {
				first, second = min(first, second), max(first, second)
			}
			turn := slices.IndexFunc(border.Turns, func(t regional.Turn) bool { return t.First == first && t.Second == second })
			if turn < 0 {
				return nil, false
			}
			add(&c.used[border.Indices[k]])
			add(&c.laid[i][turn])
		}
	}
	for _, n := range order {
		if counts[n] > len(*n) {
			return nil, false
		}
		literals = append(literals, cdcl.Is((*n)[counts[n]-1]))
	}
	return literals, true
}
