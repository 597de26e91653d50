package prove

import (
	"pipscp/internal/engine/cdcl"
	"pipscp/internal/row"
)

// A log is the core's [cdcl.Proof]. It keeps the steps in memory, so that at the end it can write only those that
// the refutation needs. A long search would fill the memory, so now and then it writes all that are still in use.
type log struct {
	*derivation
	steps     []*step // by ID, beyond those of the rows; nil once forgotten
	forgotten []*step // those that are written, and that a step in memory may still rest on
	kept      int     // the terms and hints in memory
	written   int     // the steps up to this one are written, or forgotten
}

// mostKept is how many terms and hints a log keeps in memory. They take about 100 MB.
var mostKept = 4_000_000

func (l *log) add(s *step, size int) cdcl.ID {
	l.steps = append(l.steps, s)
	l.kept += 8 + size
	if l.kept > mostKept {
		for _, s := range l.steps[l.written:] {
			l.number(s)
		}
		l.del(l.forgotten)
		l.forgotten, l.kept, l.written = nil, 0, len(l.steps)
	}
	return len(l.model.Rows) + len(l.steps)
}

// times returns a row of the core, over rungs, times a factor.
func (l *log) times(id cdcl.ID, factor int64) part {
	if id < 0 {
		id, factor = -id, -factor
	}
	if id <= len(l.model.Rows) {
		return l.inRungs(id - 1).times(factor)
	}
	return part{l.steps[id-len(l.model.Rows)-1], factor}
}

func (l *log) termsOf(literals []cdcl.Literal) []term {
	terms := make([]term, len(literals))
	for i, literal := range literals {
		terms[i] = term{1, l.literalOf(literal)}
	}
	return terms
}

func (l *log) rupOf(literals []cdcl.Literal, atLeast int, ids []cdcl.ID) *step {
	hints := make([]*step, len(ids))
	for i, id := range ids {
		hints[i] = l.times(id, 1).step
	}
	return implied(constraint{l.termsOf(literals), int64(atLeast)}, hints...)
}

func (l *log) Sum(rows []row.Multiple, axioms []cdcl.Literal, divisor int64) cdcl.ID {
	s := &sum{parts: make([]part, len(rows)), axioms: l.termsOf(axioms), divisor: divisor}
	for i, m := range rows {
		s.parts[i] = l.times(m.Row, m.Factor)
	}
	return l.add(&step{sum: s}, len(rows)+len(axioms))
}

func (l *log) Implied(literals []cdcl.Literal, atLeast int, hints []cdcl.ID) cdcl.ID {
	return l.add(l.rupOf(literals, atLeast, hints), len(literals)+len(hints))
}

func (l *log) Ladder(literal cdcl.Literal) cdcl.ID {
	if l.ladderIDs[literal] == 0 {
		l.ladderIDs[literal] = l.add(later(func() *step { return l.ladder(literal) }), 0)
	}
	return l.ladderIDs[literal]
}

func (l *log) Forget(ids ...cdcl.ID) {
	for _, id := range ids {
		i := id - len(l.model.Rows) - 1
		if i < l.written {
			l.forgotten = append(l.forgotten, l.steps[i])
		}
		l.steps[i] = nil
	}
}

func (l *log) Refute(hints []cdcl.ID) {
	l.number(l.rupOf(nil, 1, hints))
}
