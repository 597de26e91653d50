package steps

import (
	"iter"
	"math/bits"

	"pipscp/puzzle"
)

// A game is what the reasoner needs of a kind of puzzle: variables, numbered from 0, and deductions about them.
type game interface {
	// blank returns the marks of a board of which nothing is known.
	blank() marks
	// deductions lists all that a player may look at, simplest first. When every variable has one value and
	// no deduction finds a contradiction, the marks must be a solution.
	deductions() []deduction
	// marksOf returns the one value that a move leaves to each of its variables. In a solution, a variable that belongs to
	// no move has the value 0.
	marksOf(puzzle.Move) []mark
	// cells returns the cells that a variable is about.
	cells(variable int) []puzzle.Cell
	// exclusions returns what it means for the cells that a variable lacks a value. It may be nothing.
	exclusions(variable, value int) []Exclusion
	// claim says that a variable has one of some values, as a clause such as "(1,2) is 3 or 4".
	// A split has a case for each value of one variable, and takes its words from here.
	claim(variable int, values set) string
}

// withMoves returns the marks of a board on which some moves were made.
func withMoves(g game, moves []puzzle.Move) marks {
	m := g.blank()
	for _, mv := range moves {
		for _, made := range g.marksOf(mv) {
			m[made.variable] = made.values
		}
	}
	return m
}

// valuesOf returns the value of each variable, given all moves of a solution.
func valuesOf(g game, moves []puzzle.Move) (values []int) {
	for _, left := range withMoves(g, moves) {
		values = append(values, left.first())
	}
	return values
}

// A deduction is one way to look at one thing, such as a rule, a line, a cell or a domino.
type deduction struct {
	name  string        // of the way to look, such as "full line"
	level int           // how hard it is, from 0; the mechanism chooses freely within a level
	rules []int         // the indices of the rules that it rests on
	cells []puzzle.Cell // the thing that it looks at
	reads []int         // every variable that apply reads or narrows

	obvious  bool // every player sees it at once, so it is no step unless it finds a contradiction
	sweeping bool // it is about the whole board, so its step names only the variables that later steps need
	effort   int  // the work of apply, beyond reading each variable once

	// apply takes out of m the values that it rules out. To return false, or to leave a variable no value, is a
	// contradiction. It must be sound for any marks in which each variable has a value. The mechanism finds what a
	// step rests on by trying it on marks with values put back.
	apply func(m marks) bool
	// withoutRules may be nil. It reports whether the step can do without its rules, given those marks.
	withoutRules func(before marks) bool
	// recalls may be nil. It returns the variables whose present marks the step must know, though it would follow
	// without them: a step that counts or lists something must not leave out what the reader has been told.
	recalls func(before, present marks) []int
	// say gives the step as whole sentences. The marks before are only those that the step rests on. The marks after have
	// all that follows from them, for each variable that the step changes, and are nil for a contradiction.
	say func(before, after marks) string
}

// marks are a player's pencil marks: for each variable, the values that it may still have.
type marks []set

// A set holds values below setSize.
type set uint64

const setSize = 64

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
