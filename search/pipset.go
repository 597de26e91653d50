package search

import "math/bits"

// A pipSet is a set of the pips 0 to 127.
type pipSet struct{ lo, hi uint64 }

func only(pip int) pipSet { return pipSet{1 << uint(pip), 1 << uint(pip-64)} }

// below returns the pips less than n.
func below(n int) pipSet {
	return pipSet{1<<uint(max(n, 0)) - 1, 1<<uint(max(n-64, 0)) - 1}
}

func between(lo, hi int) pipSet { return below(hi + 1).without(below(lo)) }

func (s pipSet) and(t pipSet) pipSet     { return pipSet{s.lo & t.lo, s.hi & t.hi} }
func (s pipSet) or(t pipSet) pipSet      { return pipSet{s.lo | t.lo, s.hi | t.hi} }
func (s pipSet) without(t pipSet) pipSet { return pipSet{s.lo &^ t.lo, s.hi &^ t.hi} }
func (s pipSet) empty() bool             { return s.lo|s.hi == 0 }
func (s pipSet) size() int               { return bits.OnesCount64(s.lo) + bits.OnesCount64(s.hi) }
func (s pipSet) single() bool            { return s.rest().empty() }

func (s pipSet) min() int {
	if s.lo != 0 {
		return bits.TrailingZeros64(s.lo)
	}
	return 64 + bits.TrailingZeros64(s.hi)
}

func (s pipSet) max() int {
	if s.hi != 0 {
		return 63 + bits.Len64(s.hi)
	}
	return bits.Len64(s.lo) - 1
}

// rest returns s without its least pip.
func (s pipSet) rest() pipSet {
	if s.lo != 0 {
		return pipSet{s.lo & (s.lo - 1), s.hi}
	}
	return pipSet{0, s.hi & (s.hi - 1)}
}
