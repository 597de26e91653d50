package cpsat

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// A Domain is a set of integers. The zero Domain is empty.
type Domain struct {
	bounds []int64 // the ends of sorted intervals that do not touch
}

// NewDomain returns the integers from lo to hi, both included.
// [math.MinInt64] and [math.MaxInt64] stand for no bound.
func NewDomain(lo, hi int64) Domain {
	if lo > hi {
		return Domain{}
	}
	return Domain{[]int64{lo, hi}}
}

// FromValues returns the set of the values, which may come in any order and repeat.
func FromValues(values []int64) Domain {
	intervals := make([]ClosedInterval, len(values))
	for i, v := range values {
		intervals[i] = ClosedInterval{v, v}
	}
	return FromIntervals(intervals)
}

// NewEmptyDomain returns the set without members.
func NewEmptyDomain() Domain { return Domain{} }

// NewSingleDomain returns the set whose one member is value.
func NewSingleDomain(value int64) Domain { return NewDomain(value, value) }

// FromIntervals returns the union of the intervals, which may come in any order and overlap.
func FromIntervals(intervals []ClosedInterval) Domain {
	byStart := func(a, b ClosedInterval) int { return cmp.Compare(a.Start, b.Start) }
	var bounds []int64
	for _, next := range slices.SortedFunc(slices.Values(intervals), byStart) {
		if next.Start > next.End {
			continue
		}
		last := len(bounds) - 1
		if last > 0 && (next.Start <= bounds[last] || next.Start-1 == bounds[last]) {
			bounds[last] = max(bounds[last], next.End)
		} else {
			bounds = append(bounds, next.Start, next.End)
		}
	}
	return Domain{bounds}
}

// FromFlatIntervals is [FromIntervals] for a list of the form start, end, start, end and so on.
func FromFlatIntervals(bounds []int64) (Domain, error) {
	if len(bounds)%2 != 0 {
		return Domain{}, fmt.Errorf("cpsat: a domain has %d bounds, but each interval needs two", len(bounds))
	}
	var intervals []ClosedInterval
	for pair := range slices.Chunk(bounds, 2) {
		intervals = append(intervals, ClosedInterval{pair[0], pair[1]})
	}
	return FromIntervals(intervals), nil
}

// FlattenedIntervals returns the start and the end of each interval of d, in rising order.
func (d Domain) FlattenedIntervals() []int64 { return slices.Clone(d.bounds) }

// Min returns the least member of d, and whether there is one.
func (d Domain) Min() (int64, bool) {
	if len(d.bounds) == 0 {
		return 0, false
	}
	return d.bounds[0], true
}

// Max returns the greatest member of d, and whether there is one.
func (d Domain) Max() (int64, bool) {
	if len(d.bounds) == 0 {
		return 0, false
	}
	return d.bounds[len(d.bounds)-1], true
}

// A ClosedInterval is the integers from Start to End, both included. It is empty if Start > End.
type ClosedInterval struct {
	Start, End int64
}

// Offset returns c moved by delta. An end that stands for no bound stays, and one that would overflow becomes one.
func (c ClosedInterval) Offset(delta int64) ClosedInterval {
	return ClosedInterval{moveBound(c.Start, delta), moveBound(c.End, delta)}
}

func moveBound(bound, delta int64) int64 {
	switch {
	case unbounded(bound):
		return bound
	case delta > 0:
		return min(bound, math.MaxInt64-delta) + delta
	default:
		return max(bound, math.MinInt64-delta) + delta
	}
}

func unbounded(bound int64) bool {
	return bound == math.MinInt64 || bound == math.MaxInt64
}
