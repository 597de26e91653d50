package export

import (
	"slices"

	"pipscp/internal/encode/zeroone"
)

// A unary is a number in the order encoding: its literal i is true exactly if the number is above i.
type unary []literal

// A sumRange says that some numbers add up to between low and high, where 0 <= low and high <= most.
type sumRange struct {
	numbers   []unary
	low, high int64
	most      int64 // the greatest sum that the numbers can have
}

// rangeOf restates a constraint without negative terms. A literal of weight w is a number that has it w times,
// and the rungs of one ladder, such as a cell's pips, are one number.
func rangeOf(c zeroone.Constraint, below map[zeroone.Var]zeroone.Var) sumRange {
	// The model writes "at most" as "at least" with all signs turned.
	sign := int64(-1)
	if slices.ContainsFunc(c.Terms, func(t zeroone.Term) bool { return t.Coefficient > 0 }) {
		sign = 1
	}
	var r sumRange
	var previous literal
	bound := sign * c.Bound
	for _, t := range c.Terms {
		l, weight := literal(t.Variable)+1, sign*t.Coefficient
		if weight < 0 { // -w x = w (not x) - w
			l, weight = -l, -weight
			bound += weight
		}
		under, isRung := below[t.Variable]
		if !isRung || l < 0 || previous != literal(under)+1 {
			r.numbers = append(r.numbers, nil)
		}
		last := &r.numbers[len(r.numbers)-1]
		*last = append(*last, slices.Repeat(unary{l}, int(weight))...)
		r.most += weight
		previous = l
	}
	r.high = r.most
	if c.Equal || sign > 0 {
		r.low = max(bound, 0)
	}
	if c.Equal || sign < 0 {
		r.high = min(bound, r.most)
	}
	return r
}

// require adds clauses that hold exactly if the sum is in its range.
func (f *formula) require(r sumRange) {
	switch {
	case r.low > r.high:
		f.clause()
	case r.low == 0 && r.high == r.most: // it always holds
	case r.high <= 1:
		var nonZero []literal
		for _, number := range r.numbers {
			nonZero = append(nonZero, number[0])
			f.atMost(number, r.high)
		}
		if r.high == 1 {
			f.atMostOne(nonZero)
		}
		if r.low == 1 {
			f.clause(nonZero...)
		}
	default:
		ceiling := r.low
		if r.high < r.most {
			ceiling = r.high + 1
		}
		sum := f.total(r.numbers, int(ceiling))
		f.atMost(sum, r.high)
		if r.low > 0 {
			f.clause(sum[r.low-1])
		}
	}
}

func (f *formula) atMost(number unary, bound int64) {
	if bound < int64(len(number)) {
		f.clause(-number[bound])
	}
}

// Up to pairwiseUpTo literals exclude each other pair by pair. More are cut into groups of groupSize.
const (
	pairwiseUpTo = 6
	groupSize    = 4
)

// atMostOne is the commander encoding of Klieber and Kwon. A commander is true exactly if one of its group is.
func (f *formula) atMostOne(literals []literal) {
	if len(literals) <= pairwiseUpTo {
		for i, a := range literals {
			for _, b := range literals[:i] {
				f.clause(-a, -b)
			}
		}
		return
	}
	var commanders []literal
	for group := range slices.Chunk(literals, groupSize) {
		commander := f.newVariable()
		f.atMostOne(group)
		for _, l := range group {
			f.clause(-l, commander)
		}
		f.clause(append([]literal{-commander}, group...)...)
		commanders = append(commanders, commander)
	}
	f.atMostOne(commanders)
}

// total is the totaliser of Bailleux and Boufkhad. It returns the sum of the numbers, or ceiling if that is less.
func (f *formula) total(numbers []unary, ceiling int) unary {
	if len(numbers) == 1 {
		return numbers[0][:min(len(numbers[0]), ceiling)]
	}
	a := f.total(numbers[:len(numbers)/2], ceiling)
	b := f.total(numbers[len(numbers)/2:], ceiling)
	sum := make(unary, min(len(a)+len(b), ceiling))
	for i := range sum {
		sum[i] = f.newVariable()
	}
	// Clauses in both directions leave the sum no freedom.
	for i := 0; i <= len(a) && f.err == nil; i++ {
		for j := 0; j <= len(b) && i+j <= len(sum); j++ {
			if i+j > 0 { // a >= i and b >= j give sum >= i+j
				f.clause(slices.Concat(a.under(i), b.under(j), sum.over(i+j-1))...)
			}
			if i+j < len(sum) { // a <= i and b <= j give sum <= i+j
				f.clause(slices.Concat(a.over(i), b.over(j), sum.under(i+j+1))...)
			}
		}
	}
	return sum
}

// under returns the literal that says that u is under n, or none if that cannot be.
func (u unary) under(n int) []literal {
	if n == 0 {
		return nil
	}
	return []literal{-u[n-1]}
}

// over returns the literal that says that u is over n, or none if that cannot be.
func (u unary) over(n int) []literal {
	if n == len(u) {
		return nil
	}
	return u[n : n+1]
}
