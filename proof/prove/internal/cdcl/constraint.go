package cdcl

import "pipscp/internal/row"

// A Variable is a number from 0. It is 0 or 1, false or true.
type Variable = int32

// A Literal is twice its variable, plus 1 if negated.
type Literal int32

const noLiteral Literal = -1

// Is returns the literal that says that v is true.
func Is(v Variable) Literal { return Literal(2 * v) }

// Not returns the opposite of l.
func (l Literal) Not() Literal { return l ^ 1 }

// Negated reports whether l says that its variable is false.
func (l Literal) Negated() bool { return l&1 == 1 }

// Variable returns the variable of l.
func (l Literal) Variable() Variable { return Variable(l >> 1) }

// A Term is a multiple of a variable.
type Term = row.Term

// A Constraint says that its terms add up to Bound or, unless Equal, more. No variable comes twice.
type Constraint struct {
	Terms []Term
	Bound int64
	Equal bool
	// ID is its name in the proof, if there is one.
	ID ID
}

// An ID names a constraint in a proof. Its negative names the "at most" half of an equation.
type ID = int

// A Multiple is a constraint times a factor, which is below 0 only for an equation.
type Multiple struct {
	ID     ID
	Factor int64
}

// A Proof is told of each constraint that the solver derives, and gives it an ID.
type Proof interface {
	// Sum derives a sum of constraints.
	Sum([]Multiple) ID
	// Half derives a sum of constraints and of literals, each at least 0, halved and rounded up.
	// Every coefficient of the sum is even.
	Half([]Multiple, []Literal) ID
	// Implied derives that at least so many of the literals are true. If fewer were, unit propagation
	// on the hints, in their order, would end in a conflict. With no literals it ends the proof.
	Implied(literals []Literal, atLeast int, hints []ID) ID
	// Forget says that those will not be used again.
	Forget([]ID)
}
