package check

import (
	"cmp"
	"errors"
	"slices"
)

// A literal is twice its variable, plus 1 if negated.
type literal int32

func (l literal) not() literal { return l ^ 1 }

type term struct {
	coefficient int64
	literal     literal
}

// A constraint says that its terms add up to degree or more. The coefficients are above 0,
// and no variable comes twice.
type constraint struct {
	terms         []term
	degree, total int64 // total is the sum of the coefficients
	deleted       bool
}

// largest bounds every number, so that adding a few of them cannot overflow.
const largest = 1 << 60

var errTooLarge = errors.New("a number passes 2^60, the limit of this checker's exact arithmetic")

// A sum is a constraint in the making. Its terms may be negative or share a variable.
type sum struct {
	terms    []term
	degree   int64
	tooLarge bool
}

func (s *sum) plus(a, b int64) int64 {
	if a+b > largest || a+b < -largest {
		s.tooLarge = true
		return 0
	}
	return a + b
}

func (s *sum) times(a, factor int64) int64 {
	if max(a, -a) > largest/factor {
		s.tooLarge = true
		return 0
	}
	return a * factor
}

func (s *sum) add(other *sum) {
	s.terms = append(s.terms, other.terms...)
	s.degree = s.plus(s.degree, other.degree)
	s.tooLarge = s.tooLarge || other.tooLarge
}

func (s *sum) multiply(factor int64) {
	for i, t := range s.terms {
		s.terms[i].coefficient = s.times(t.coefficient, factor)
	}
	s.degree = s.times(s.degree, factor)
}

// divide rounds up, which is sound when no coefficient is negative.
func (s *sum) divide(divisor int64) {
	up := func(a int64) int64 {
		if a%divisor > 0 {
			return a/divisor + 1
		}
		return a / divisor
	}
	s.merge()
	for i, t := range s.terms {
		s.terms[i].coefficient = up(t.coefficient)
	}
	s.degree = up(s.degree)
}

// merge leaves one positive term for each variable, by ~x = 1 - x.
func (s *sum) merge() {
	slices.SortFunc(s.terms, func(a, b term) int { return cmp.Compare(a.literal, b.literal) })
	merged := s.terms[:0]
	for rest := s.terms; len(rest) > 0; {
		x := rest[0].literal &^ 1
		coefficient := int64(0)
		for ; len(rest) > 0 && rest[0].literal&^1 == x; rest = rest[1:] {
			if t := rest[0]; t.literal == x {
				coefficient = s.plus(coefficient, t.coefficient)
			} else {
				coefficient = s.plus(coefficient, -t.coefficient)
				s.degree = s.plus(s.degree, -t.coefficient)
			}
		}
		if coefficient > 0 {
			merged = append(merged, term{coefficient, x})
		} else if coefficient < 0 {
			merged = append(merged, term{-coefficient, x.not()})
			s.degree = s.plus(s.degree, -coefficient)
		}
	}
	s.terms = merged
}

func (s *sum) normalised() (*constraint, error) {
	s.merge()
	c := &constraint{terms: slices.Clone(s.terms), degree: s.degree}
	for _, t := range c.terms {
		c.total = s.plus(c.total, t.coefficient)
	}
	if s.tooLarge {
		return nil, errTooLarge
	}
	return c, nil
}

// negated returns the constraint that holds exactly when c does not.
func (c *constraint) negated() *constraint {
	not := &constraint{terms: make([]term, len(c.terms)), degree: c.total - c.degree + 1, total: c.total}
	for i, t := range c.terms {
		not.terms[i] = term{t.coefficient, t.literal.not()}
	}
	return not
}
