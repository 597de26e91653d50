package model

import (
	"context"
	"iter"

	"pipscp/internal/encode/linear"
	"pipscp/internal/encode/regional"
	"pipscp/internal/sys/defaults"
	"pipscp/puzzle/pips"
)

// A placement is a turn on a slot, which is an index into the slots. Its first pip lies on the dark cell.
type placement struct {
	slot int
	regional.Turn
}

// These are the peak memory of a solve, in bytes for each placement. The element model is small as it is written, but
// CP-SAT expands it to a Boolean and two constraints for each placement.
const (
	elementBytes = 4500
	booleanBytes = 3000
)

// screened returns the placements that the regions leave possible, in the order of their slots. It counts them first,
// and refuses the model if bytesEach for every placement would pass the memory limit.
func (m *pipsModel) screened(ctx context.Context, regions []pips.Region, bytesEach int) ([]placement, error) {
	count := 0
	for range m.possible(ctx, regions) {
		count++
	}
	if err := linear.CheckSize(count, bytesEach, defaults.MemoryLimit(m.options.MemoryLimit)); err != nil {
		return nil, err
	}
	placements := make([]placement, 0, count)
	for pl := range m.possible(ctx, regions) {
		placements = append(placements, pl)
	}
	return placements, ctx.Err()
}

func (m *pipsModel) possible(ctx context.Context, regions []pips.Region) iter.Seq[placement] {
	allows := regional.Screen(m.p, regions)
	return func(yield func(placement) bool) {
		for s := 0; s < len(m.slots) && ctx.Err() == nil; s++ {
			for _, t := range m.turns {
				if allows(m.slots[s], t) && !yield(placement{s, t}) {
					return
				}
			}
		}
	}
}
