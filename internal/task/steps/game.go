package steps

import (
	"iter"
	"math/bits"

	"pipscp/puzzle"
)

// A game is what a kind of puzzle gives to the mechanism: variables, numbered from 0, and deductions about them.
type game interface {
	// start returns the marks before any step. They rest on no rule.
	start() marks
	// deductions lists all that a player may look at, simplest first. When every variable has one value and
	// no deduction finds a contradiction, the marks must be a solution.
	deductions() []deduction
	// values returns the value of each variable in a solution, which may be of the puzzle with fewer rules.
	// Different solutions have different values.
	values(puzzle.Solution) []int
	// cells returns those that a variable is about.
	cells(variable int) []puzzle.Cell
	// exclusions returns what it means for the cells that a variable lacks a value. It may be nothing.
	exclusions(variable, value int) []Exclusion
	// claim says that a variable has one of some values, as a clause such as "(1,2) is 3 or 4".
	// A split has a case for each value of one variable, and takes its words from here.
	claim(variable int, values set) string
}

// A deduction is one way to look at one thing, such as a rule, a line, a cell or a domino.
type deduction struct {
	name  string        // of the way to look, such as "full line"
	level int           // how hard it is, from 0; the mechanism chooses freely within a level
	rules []int         // the indices of the rules that it rests on
	cells []puzzle.Cell // the thing that it looks at
	reads []int         // every variable that apply reads or narrows

	recalls []int // variables that say should know where they are settled, needed or not
	obvious bool  // it goes without saying, unless it finds a contradiction
	effort  int   // the work of apply, beyond reading each variable once

	// apply takes out of m the values that it rules out. To return false, or to leave a variable no value, is a
	// contradiction. It must be sound for any marks in which each variable has a value. The mechanism finds what a
	// step rests on by trying it on marks with values put back.
	apply func(m marks) bool
	// say gives the step as whole sentences. Before has only the marks that the step rests on. After lacks, beyond
	// that, only the values that later steps need gone; it is nil for a contradiction.
	say func(before, after marks) string
}

// marks are a player's pencil marks: for each variable, the values that it may still have.
type marks []set

// A set holds values from 0 to 63.
type set uint64

func only(value int) set { return 1 << value }

// below returns the values from 0 to n-1.
func below(n int) set { return 1<<n - 1 }

func (s set) has(value int) bool { return s&only(value) != 0 }
func (s set) size() int          { return bits.OnesCount64(uint64(s)) }
func (s set) first() int         { return bits.TrailingZeros64(uint64(s)) }
func (s set) last() int          { return bits.Len64(uint64(s)) - 1 }

// all yields the values in ascending order.
func (s set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.first()); {
			rest &= rest - 1
		}
	}
}
