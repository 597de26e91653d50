package check

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
)

// The rule red may only define a fresh variable s as short for a constraint C on known variables, in two lines:
//
//	red C, with ~s added so that it alone meets the degree : s -> 0 ;
//	red the opposite of C, with s added likewise          : s -> 1 ;
//
// Give s the truth of C, and any solution of the earlier constraints meets both lines. So they rule nothing out.
// The opposite is worked out here from all of C's coefficients, so neither line can slip in a bound on their sum.

// freshName keeps defined variables apart from the model's, and from words that VeriPB reads otherwise.
var freshName = regexp.MustCompile(`^s[0-9]{1,9}$`)

var errUnfinished = errors.New("the second half of the definition must come next")

// A half is one line of a definition: a constraint that holds unless the guard is true.
type half struct {
	guard literal
	body  *constraint
}

// whole returns the body with the guard added. The guard gets the least coefficient that meets the degree alone.
func (h half) whole() (*constraint, error) {
	s := sum{terms: append(slices.Clone(h.body.terms), term{max(h.body.degree, 1), h.guard}), degree: h.body.degree}
	return s.normalised()
}

func (r *replay) red(words []string) (*constraint, error) {
	n := len(words)
	if n < 4 || words[n-4] != ":" || words[n-2] != "->" {
		return nil, errors.New(`expected a definition such as "red 1 x 1 ~s1 >= 1 : s1 -> 0"`)
	}
	name, value, text := words[n-3], words[n-1], words[:n-4]
	if r.complement != nil {
		return r.secondHalf(name, value, text)
	}
	if _, known := r.literals[name]; known || !freshName.MatchString(name) || value != "0" {
		return nil, fmt.Errorf("%.40q must be a fresh variable such as s1, and be set to 0", name)
	}
	fresh := r.newVariable(name)
	c, err := r.parseConstraint(text)
	if err != nil {
		return nil, err
	}
	// The terms are in order, so the fresh variable comes last.
	body, err := (&sum{terms: slices.Clone(c.terms[:max(0, len(c.terms)-1)]), degree: c.degree}).normalised()
	if err != nil {
		return nil, err
	}
	r.complement = &half{fresh, body.negated()}
	return c, c.mustBe(half{fresh.not(), body})
}

func (r *replay) secondHalf(name, value string, text []string) (*constraint, error) {
	want := *r.complement
	if l, known := r.literals[name]; !known || l != want.guard || value != "1" {
		return nil, errUnfinished
	}
	c, err := r.parseConstraint(text)
	if err != nil {
		return nil, err
	}
	r.complement = nil
	return c, c.mustBe(want)
}

func (c *constraint) mustBe(h half) error {
	want, err := h.whole()
	if err == nil && (c.degree != want.degree || !slices.Equal(c.terms, want.terms)) {
		err = errors.New("this says more or less than that the fresh variable stands for a constraint")
	}
	return err
}
