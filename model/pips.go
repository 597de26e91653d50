package model

import (
	"context"
	"errors"
	"slices"

	"pipscp/cpsat"
	"pipscp/internal/encode/regional"
	"pipscp/puzzle/implied"
	"pipscp/puzzle/pips"
)

// pipsModel is what the encodings of Pips that know cells share.
type pipsModel struct {
	*Model
	p       *pips.Puzzle
	regions []pips.Region
	box     []pips.Stock
	halves  []int
	turns   []regional.Turn
	slots   []pips.Slot

	// An encoding fills in the fields below. value has the pips on each cell. shows has, by cell and pip, the literal that
	// the cell shows that pip, or the zero BoolVar if it cannot.
	value []cpsat.LinearArgument
	shows [][]cpsat.BoolVar
	used  []cpsat.BoolVar // by slot: a domino lies there
	// inSlot has, by slot, the literals of which one is true if a domino lies there.
	inSlot [][]cpsat.BoolVar
}

func newPipsModel(m *Model, p *pips.Puzzle) *pipsModel {
	pm := &pipsModel{Model: m, p: p, regions: regional.Clamped(p.Regions), box: p.Box(), halves: p.Halves()}
	for range p.Cells {
		pm.shows = append(pm.shows, make([]cpsat.BoolVar, len(pm.halves)))
	}
	m.cells = pm
	pm.turns = regional.Turns(pm.box)
	if m.wants(implied.Tiling) {
		pm.slots = p.TilingSlots()
	} else {
		pm.slots = p.Slots()
	}
	return pm
}

// errImpossible means that an encoding has met a cell that no domino can cover.
var errImpossible = errors.New("the dominoes cannot cover the board")

func (m *Model) buildPips(ctx context.Context, p *pips.Puzzle) error {
	if m.options.Encoding == Regional {
		return m.translate(ctx, p)
	}
	pm := newPipsModel(m, p)
	var err error
	switch {
	case !pm.coverable():
		err = errImpossible
	case m.options.Encoding == Element:
		err = pm.encodeElement(ctx)
	default:
		err = pm.encodeBoolean(ctx)
	}
	if errors.Is(err, errImpossible) {
		m.b.AddBoolOr().WithName(err.Error())
		return nil
	}
	if err == nil {
		pm.addImplied()
	}
	return err
}

// coverable reports whether each cell has a slot, and dark cells, light cells and dominoes are equal in number. The
// element model relies on that, since it only gives each dark cell a light neighbour and a domino.
func (m *pipsModel) coverable() bool {
	inSlot := make([]bool, len(m.p.Cells))
	for _, slot := range m.slots {
		inSlot[slot[0]], inSlot[slot[1]] = true, true
	}
	return m.p.Balanced() && !slices.Contains(inSlot, false)
}

func (m *pipsModel) place(slot pips.Slot, t regional.Turn) pips.Placement {
	return pips.Place(t.First, m.p.Cells[slot[0]], t.Second, m.p.Cells[slot[1]])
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
