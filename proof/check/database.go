package check

import "pipscp/internal/encode/zeroone"

// A database holds the constraints that are known to follow from the model.
type database struct {
	literals    map[string]literal
	constraints []*constraint // by ID - 1

	isTrue []bool // by literal
	trail  []literal
}

func newDatabase(m *zeroone.Model) *database {
	d := &database{literals: make(map[string]literal, len(m.Names)), isTrue: make([]bool, 2*len(m.Names))}
	for v, name := range m.Names {
		d.literals[name] = literal(2 * v)
	}
	for _, c := range m.Constraints {
		d.addRule(c, +1)
		if c.Equal {
			d.addRule(c, -1)
		}
	}
	return d
}

func (d *database) newVariable(name string) literal {
	l := literal(len(d.isTrue))
	d.literals[name] = l
	d.isTrue = append(d.isTrue, false, false)
	return l
}

func (d *database) addRule(rule zeroone.Constraint, sign int64) {
	s := sum{terms: make([]term, len(rule.Terms)), degree: sign * rule.Bound}
	for i, t := range rule.Terms {
		s.terms[i] = term{sign * t.Coefficient, literal(2 * t.Variable)}
	}
	c, err := s.normalised()
	if err != nil {
		panic(err) // a valid puzzle's numbers are far smaller
	}
	d.constraints = append(d.constraints, c)
}

// contradict reports whether unit propagation on those constraints ends in a conflict.
func (d *database) contradict(constraints []*constraint) bool {
	for _, l := range d.trail {
		d.isTrue[l] = false
	}
	d.trail = d.trail[:0]
	for before := -1; before != len(d.trail); {
		before = len(d.trail)
		for _, c := range constraints {
			if !d.propagate(c) {
				return true
			}
		}
	}
	return false
}

// propagate makes true each literal without which c cannot hold, and reports whether c still can.
func (d *database) propagate(c *constraint) bool {
	slack := -c.degree
	for _, t := range c.terms {
		if !d.isTrue[t.literal.not()] {
			slack += t.coefficient
		}
	}
	if slack < 0 {
		return false
	}
	for _, t := range c.terms {
		if l := t.literal; t.coefficient > slack && !d.isTrue[l] && !d.isTrue[l.not()] {
			d.isTrue[l] = true
			d.trail = append(d.trail, l)
		}
	}
	return true
}
