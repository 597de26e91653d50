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

// rangeOf restates a constraint, times a sign, without negative terms. A literal of weight w becomes a unary number
// that holds it w times. The rungs of one ladder, such as a cell's pips, become one number, whatever their sign.
func rangeOf(c zeroone.Constraint, below map[zeroone.Var]zeroone.Var, sign int64) sumRange {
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
		rung, last := slices.Repeat(unary{l}, int(weight)), len(r.numbers)-1
		switch {
		case isRung && l > 0 && previous == literal(under)+1:
			r.numbers[last] = append(r.numbers[last], rung...)
		case isRung && l < 0 && -previous == literal(under)+1: // negated, a ladder stands on its head
			r.numbers[last] = append(rung, r.numbers[last]...)
		default:
			r.numbers = append(r.numbers, rung)
		}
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

// ceiling is as far as the sum must be counted to tell whether it is in its range.
func (r sumRange) ceiling() int64 {
	if r.high < r.most {
		return r.high + 1
	}
	return r.low
}

// nonZero returns for each number the literal that says that it is above 0.
func (r sumRange) nonZero() (literals []literal) {
	for _, number := range r.numbers {
		literals = append(literals, number[0])
	}
	return literals
}

// require adds clauses that hold exactly if the constraint does. It counts the true literals or the false ones,
// whichever needs the smaller counter.
func (f *formula) require(c zeroone.Constraint, below map[zeroone.Var]zeroone.Var) {
	r := rangeOf(c, below, +1)
	if other := rangeOf(c, below, -1); other.ceiling() < r.ceiling() {
		r = other
	}
	switch {
	case r.low > r.high:
		f.clause()
	case r.low == 0 && r.high == r.most: // it always holds
	case r.low == 1 && r.high == r.most:
		f.clause(r.nonZero()...)
	case r.high <= 1:
		for _, number := range r.numbers {
			f.atMost(number, r.high)
		}
		if r.high == 1 {
			f.atMostOne(r.nonZero())
		}
		if r.low == 1 {
			f.clause(r.nonZero()...)
		}
	case totalClauses(r.numbers, int(r.ceiling())) > clausesPerTerm*len(c.Terms):
		f.requireInBinary(r)
	default:
		sum := f.total(r.numbers, int(r.ceiling()))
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

// A totaliser propagates far more than adders do, but it grows with the square of the sum. So it is used as long as
// it takes no more than clausesPerTerm clauses for each term of its constraint.
const clausesPerTerm = 300

// totalClauses bounds the number of clauses that total would add.
func totalClauses(numbers []unary, ceiling int) int {
	if len(numbers) == 1 {
		return 0
	}
	values := func(part []unary) int {
		most := 0
		for _, number := range part {
			most += len(number)
		}
		return min(most, ceiling) + 1
	}
	a, b := numbers[:len(numbers)/2], numbers[len(numbers)/2:]
	return totalClauses(a, ceiling) + totalClauses(b, ceiling) + 2*values(a)*values(b)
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
