package regional

import "pipscp/puzzle/pips"

// A Rounding is a consequence of a rule with a target, after Chvátal and Gomory. Write the rule as
// Σ Sign·pip >= Bound over the region's cells, add Shift for each cell, divide by Divisor and round up.
// It says such things as that two cells with a sum under 4 hold one 2 at most, where a linear
// relaxation would allow one and a half. With the divisor 1 it is the rule itself.
type Rounding struct {
	Sign, Bound, Shift, Divisor int
	cells                       int
}

// largestDivisor keeps them few where the pips are high.
const largestDivisor = 6

// Sides returns the one or two inequalities of a rule with a target, unrounded.
func Sides(r pips.Region) []Rounding {
	atLeast := Rounding{Sign: +1, Bound: r.Target, Divisor: 1, cells: len(r.Cells)}
	atMost := Rounding{Sign: -1, Bound: -r.Target, Divisor: 1, cells: len(r.Cells)}
	switch {
	case r.Op == pips.Sum:
		return []Rounding{atLeast, atMost}
	case r.Op == pips.Less:
		atMost.Bound++
		return []Rounding{atMost}
	case r.Op == pips.Greater && r.Target >= 0:
		atLeast.Bound++
		return []Rounding{atLeast}
	}
	return nil
}

// Roundings returns those of a region in which rounding gains something.
func Roundings(r pips.Region) (roundings []Rounding) {
	for _, side := range Sides(r) {
		for divisor := 2; divisor <= largestDivisor && side.cells > 1; divisor++ {
			for shift := range divisor {
				if (side.Bound+shift*side.cells)%divisor != 0 {
					side.Divisor = divisor
					side.Shift = shift
					roundings = append(roundings, side)
				}
			}
		}
	}
	return roundings
}

// Worth returns what a cell that shows the pip adds to the left side.
func (r Rounding) Worth(pip int) int64 { return DivideUp(int64(r.Sign*pip+r.Shift), int64(r.Divisor)) }

// Least returns the right side.
func (r Rounding) Least() int64 { return DivideUp(int64(r.Bound+r.Shift*r.cells), int64(r.Divisor)) }

// DivideUp divides by a number above 0, and rounds up.
func DivideUp(a, divisor int64) int64 {
	if a > 0 {
		a += divisor - 1
	}
	return a / divisor
}
