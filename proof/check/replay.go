package check

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// frame is the lines that every proof has, in order. The steps stand after the first.
var frame = []string{
	"pseudo-Boolean proof version 3.0", "output NONE ;", "conclusion UNSAT ;", "end pseudo-Boolean proof ;",
}

// A replay reads a proof that has one statement on each line.
type replay struct {
	*database
	stage   int  // how many lines of the frame were seen
	refuted bool // a contradiction was derived
	// complement is the line that must come next, after the first half of a definition.
	complement *half
}

func (r *replay) line(text string) error {
	text, _, _ = strings.Cut(text, "%")
	words := strings.Fields(strings.ReplaceAll(text, ";", " ; "))
	switch {
	case len(words) == 0 && r.stage > 0:
		return nil
	case r.stage == len(frame):
		return errors.New("there is text after the end of the proof")
	case r.complement != nil && words[0] != "red":
		return errUnfinished
	case len(words) <= 4 && strings.Join(words, " ") == frame[r.stage]:
		r.stage++
		if r.stage == 3 && !r.refuted {
			return errors.New("no contradiction was derived")
		}
		return nil
	case r.stage != 1:
		return fmt.Errorf("expected %q", frame[r.stage])
	case len(words) < 2 || slices.Index(words, ";") != len(words)-1:
		return errors.New("a line must be one statement that ends with ;")
	}
	return r.step(words[0], words[1:len(words)-1])
}

func (r *replay) end() error {
	if r.stage < len(frame) {
		return fmt.Errorf("the proof ends before %q", frame[r.stage])
	}
	return nil
}

func (r *replay) step(rule string, words []string) (err error) {
	var derived *constraint
	switch {
	case rule == "pol":
		derived, err = r.pol(words)
	case rule == "rup":
		derived, err = r.rup(words)
	case rule == "red":
		derived, err = r.red(words)
	case rule == "del" && len(words) > 0 && words[0] == "id":
		return r.del(words[1:])
	default:
		err = fmt.Errorf("the rule %.20q is not one of pol, rup, red and del id", rule)
	}
	if err != nil {
		return err
	}
	r.refuted = r.refuted || derived.total < derived.degree
	r.constraints = append(r.constraints, derived)
	return nil
}

// rup accepts a constraint if its opposite contradicts the constraints that are listed after a colon. Without a colon,
// it uses all constraints.
func (r *replay) rup(words []string) (*constraint, error) {
	premises := r.constraints
	if colon := slices.Index(words, ":"); colon >= 0 {
		premises = nil
		for _, id := range words[colon+1:] {
			c, err := r.byID(id)
			if err != nil {
				return nil, err
			}
			premises = append(premises, c)
		}
		words = words[:colon]
	}
	c, err := r.parseConstraint(words)
	if err == nil && !r.contradict(append([]*constraint{c.negated()}, premises...)) {
		err = errors.New("the constraint does not follow by unit propagation")
	}
	return c, err
}

func (r *replay) del(ids []string) error {
	for _, id := range ids {
		c, err := r.byID(id)
		if err != nil {
			return err
		}
		*c = constraint{deleted: true} // which says 0 >= 0
	}
	return nil
}

// pol works out a formula in reverse Polish notation.
func (r *replay) pol(words []string) (*constraint, error) {
	var stack []*sum
	for i := 0; i < len(words); i++ {
		word := words[i]
		top := len(stack) - 1
		switch scales := i+1 < len(words) && (words[i+1] == "*" || words[i+1] == "d"); {
		case scales && top >= 0:
			n, err := parseNumber(word)
			if err != nil || n < 1 {
				return nil, fmt.Errorf("%.30q is no factor or divisor from 1 to 2^60", word)
			}
			i++
			if words[i] == "*" {
				stack[top].multiply(n)
			} else {
				stack[top].divide(n)
			}
		case word == "+" && top >= 1:
			stack[top-1].add(stack[top])
			stack = stack[:top]
		default:
			c, err := r.operand(word)
			if err != nil {
				return nil, err
			}
			stack = append(stack, &sum{terms: slices.Clone(c.terms), degree: c.degree})
		}
	}
	if len(stack) != 1 {
		return nil, errors.New("the formula does not give one constraint")
	}
	return stack[0].normalised()
}

// operand returns the constraint with that ID, or the axiom that a literal is at least 0.
func (r *replay) operand(word string) (*constraint, error) {
	if l, ok := r.literal(word); ok {
		return &constraint{terms: []term{{1, l}}}, nil
	}
	return r.byID(word)
}

func (r *replay) byID(word string) (*constraint, error) {
	id, err := parseNumber(word)
	if err != nil || id < 1 || id > int64(len(r.constraints)) || r.constraints[id-1].deleted {
		return nil, fmt.Errorf("%.30q is no constraint that is known here", word)
	}
	return r.constraints[id-1], nil
}

func (r *replay) literal(word string) (literal, bool) {
	name, negated := strings.CutPrefix(word, "~")
	l, ok := r.literals[name]
	if negated {
		l = l.not()
	}
	return l, ok
}

// parseConstraint reads "COEFFICIENT LITERAL ... >= DEGREE".
func (r *replay) parseConstraint(words []string) (_ *constraint, err error) {
	n := len(words)
	if n < 2 || n%2 != 0 || words[n-2] != ">=" {
		return nil, errors.New(`expected a constraint such as "1 x 1 ~y >= 1"`)
	}
	s := sum{terms: make([]term, n/2-1)}
	for i := range s.terms {
		var known bool
		s.terms[i].literal, known = r.literal(words[2*i+1])
		if !known {
			return nil, fmt.Errorf("%.40q is no variable of the model", words[2*i+1])
		}
		s.terms[i].coefficient, err = parseNumber(words[2*i])
		if err != nil {
			return nil, err
		}
	}
	s.degree, err = parseNumber(words[n-1])
	if err != nil {
		return nil, err
	}
	return s.normalised()
}

func parseNumber(word string) (int64, error) {
	n, err := strconv.ParseInt(word, 10, 64)
	if err != nil || n > largest || n < -largest {
		return 0, fmt.Errorf("%.30q is no whole number within 2^60", word)
	}
	return n, nil
}
