package cpsat

import (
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
	var bounds []int64
	for _, v := range slices.Compact(slices.Sorted(slices.Values(values))) {
		if last := len(bounds) - 1; last > 0 && bounds[last] == v-1 {
			bounds[last] = v
		} else {
			bounds = append(bounds, v, v)
		}
	}
	return Domain{bounds}
}

func unbounded(bound int64) bool {
	return bound == math.MinInt64 || bound == math.MaxInt64
}
