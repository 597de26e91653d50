package model

import (
	"context"
	"errors"
	"slices"

	"pipscp/cpsat"
	"pipscp/puzzle/pips"
)

// A turn is a kind of domino laid one way round: which pip lies on the dark cell of its
// slot, and which on the light one. A double has one turn, so turning it makes nothing new.
type turn struct {
	kind, dark, light int
}

// pipsModel is what the encodings of Pips share.
type pipsModel struct {
	*Model
	p       *pips.Puzzle
	regions []pips.Region
	box     []pips.Stock
	halves  []int
	turns   []turn
	slots   []pips.Slot

	// An encoding that knows cells fills these in: the pips on each cell, and by cell and pip the literal
	// "it shows that", which is the zero BoolVar where it cannot.
	value []cpsat.LinearArgument
	shows [][]cpsat.BoolVar
}

func newPipsModel(m *Model, p *pips.Puzzle) *pipsModel {
	pm := &pipsModel{Model: m, p: p, regions: slices.Clone(p.Regions), box: p.Box(), halves: p.Halves()}
	for range p.Cells {
		pm.shows = append(pm.shows, make([]cpsat.BoolVar, len(pm.halves)))
	}
	for kind, stock := range pm.box {
		a, b := stock.Domino[0], stock.Domino[1]
		if pm.turns = append(pm.turns, turn{kind, a, b}); a != b {
			pm.turns = append(pm.turns, turn{kind, b, a})
		}
	}
	// A target beyond every possible sum means the same as one just beyond.
	for i, r := range pm.regions {
		pm.regions[i].Target = min(max(r.Target, -1), len(r.Cells)*pips.MaxPip+1)
	}
	if m.options.NoRedundant {
		pm.slots = p.Slots()
	} else {
		pm.slots = p.TilingSlots()
	}
	return pm
}

// errImpossible means that an encoding has met a cell that no domino can cover.
var errImpossible = errors.New("the dominoes cannot cover the board")

func (m *Model) buildPips(ctx context.Context, p *pips.Puzzle) error {
	pm := newPipsModel(m, p)
	err := errImpossible
	if pm.coverable() {
		err = m.encoder.pips(pm, ctx)
	}
	if errors.Is(err, errImpossible) {
		m.b.AddBoolOr().WithName(err.Error())
		return nil
	}
	if err == nil && pm.value != nil && !m.options.NoRedundant {
		pm.addPipCounts()
		pm.addPipTotals()
		pm.addSupplies(pm.holdsOnCells)
	}
	return err
}

// coverable is no redundant extra. The element model gives each dark cell a light neighbour
// and a domino of its own, which covers the board only if the three are equal in number.
func (m *pipsModel) coverable() bool {
	inSlot := make([]bool, len(m.p.Cells))
	for _, slot := range m.slots {
		inSlot[slot[0]], inSlot[slot[1]] = true, true
	}
	return m.p.Balanced() && !slices.Contains(inSlot, false)
}

func (m *pipsModel) place(slot pips.Slot, t turn) pips.Placement {
	return pips.Place(t.dark, m.p.Cells[slot[0]], t.light, m.p.Cells[slot[1]])
}

// addSlots returns a Boolean for each slot, "a domino lies here", with one of them true for each cell.
func (m *pipsModel) addSlots() []cpsat.BoolVar {
	used := make([]cpsat.BoolVar, len(m.slots))
	covers := make([][]cpsat.BoolVar, len(m.p.Cells))
	for s, slot := range m.slots {
		place := m.place(slot, turn{})
		used[s] = named(m.Model, m.b.NewBoolVar(), "domino_"+direction(place), place.At)
		for _, cell := range slot {
			covers[cell] = append(covers[cell], used[s])
		}
	}
	for _, slots := range covers {
		m.b.AddExactlyOne(slots...)
	}
	return used
}

func direction(pl pips.Placement) string {
	if pl.Vertical {
		return "down"
	}
	return "right"
}

// A face lists the ways in which one cell comes to show one pip.
type face []cpsat.BoolVar

// newFaces returns an empty face for each cell and pip.
func (m *pipsModel) newFaces() [][]face {
	return slices.Collect(slices.Chunk(make([]face, len(m.p.Cells)*len(m.halves)), len(m.halves)))
}

// addSumRule compares the sum of a region with its target.
func addSumRule(b *cpsat.Builder, op pips.Op, sum, target cpsat.LinearArgument) cpsat.Constraint {
	switch op {
	case pips.Less:
		return b.AddLessThan(sum, target)
	case pips.Greater:
		return b.AddGreaterThan(sum, target)
	default:
		return b.AddEquality(sum, target)
	}
}

func pick[T any](all []T, indices []int) []T {
	picked := make([]T, len(indices))
	for k, i := range indices {
		picked[k] = all[i]
	}
	return picked
}
