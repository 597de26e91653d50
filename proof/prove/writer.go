package prove

import (
	"bufio"
	"context"
	"io"
	"strconv"
)

// A writer puts steps into the text of a proof, each after those that it rests on.
type writer struct {
	ctx   context.Context
	out   *bufio.Writer
	err   error // the first, after which nothing is written
	names []string
	// definitions has, for each fresh variable that is not yet defined, what writes its two lines.
	definitions map[literal]func()
	last        int  // the number of the newest constraint
	refuted     bool // a contradiction was written, so nothing else is needed
	line        []byte
}

func newWriter(ctx context.Context, w io.Writer, names []string, constraints int) *writer {
	out := bufio.NewWriterSize(w, 1<<16)
	_, _ = out.WriteString("pseudo-Boolean proof version 3.0\n") // it keeps its error
	return &writer{ctx: ctx, out: out, names: names, last: constraints, definitions: map[literal]func(){}}
}

func (w *writer) finish() error {
	_, _ = w.out.WriteString("output NONE ;\nconclusion UNSAT ;\nend pseudo-Boolean proof ;\n")
	if w.err != nil {
		return w.err
	}
	return w.out.Flush()
}

// number writes a step if need be, and returns its number, or 0 if it says nothing.
func (w *writer) number(s *step) int {
	switch {
	case s == nil:
		return 0
	case s.done || w.refuted || w.err != nil:
		return s.number
	case s.later != nil:
		s.number = w.number(s.later())
	case s.sum != nil:
		s.number, s.own = w.pol(s.sum)
	default:
		s.number, s.own = w.rup(s.rup), true
	}
	s.done, s.later, s.sum, s.rup = true, nil, nil, nil // what it rests on may now be freed
	return s.number
}

func (w *writer) pol(s *sum) (number int, own bool) {
	var parts []part
	for _, p := range s.parts {
		if p.factor != 0 && w.number(p.step) != 0 {
			parts = append(parts, p)
		}
	}
	switch operands := len(parts) + len(s.axioms); {
	case operands == 0:
		return 0, false
	case operands == 1 && len(parts) == 1 && parts[0].factor == max(s.divisor, 1):
		return parts[0].number, false
	}
	w.define(s.axioms)
	w.line = append(w.line[:0], "pol"...)
	for i, p := range parts {
		w.addNumber(int64(p.number))
		w.addFactor(p.factor, i > 0)
	}
	for i, axiom := range s.axioms {
		w.addLiteral(axiom.literal)
		w.addFactor(axiom.coefficient, i > 0 || len(parts) > 0)
	}
	if s.divisor > 1 {
		w.addNumber(s.divisor)
		w.line = append(w.line, " d"...)
	}
	return w.endConstraint(), true
}

func (w *writer) rup(r *rup) int {
	for _, hint := range r.hints {
		w.number(hint)
	}
	w.define(r.terms)
	w.addConstraint("rup", r.constraint)
	for _, hint := range r.hints {
		if hint != nil && hint.number != 0 {
			w.addNumber(int64(hint.number))
		}
	}
	return w.endConstraint()
}

// red writes one half of a definition: c holds unless the guard is true.
func (w *writer) red(c constraint, guard literal) int {
	c.terms = append(c.terms, term{max(c.degree, 1), guard})
	w.addConstraint("red", c)
	w.addLiteral(guard &^ 1)
	w.line = append(w.line, []string{" -> 1", " -> 0"}[guard&1]...)
	return w.endConstraint()
}

// define writes the definitions of those variables that still lack them.
func (w *writer) define(terms []term) {
	for _, t := range terms {
		if int(t.literal/2) < len(w.names) {
			continue
		}
		if write := w.definitions[t.literal&^1]; write != nil {
			write()
		}
	}
}

// del has the checker forget those of the steps that have a line.
func (w *writer) del(steps []*step) {
	w.line = append(w.line[:0], "del id"...)
	some := false
	for _, s := range steps {
		if s.own {
			some = true
			w.addNumber(int64(s.number))
		}
	}
	if some {
		w.endLine()
	}
}

func (w *writer) addConstraint(rule string, c constraint) {
	w.line = append(w.line[:0], rule...)
	for _, t := range c.terms {
		w.addNumber(t.coefficient)
		w.addLiteral(t.literal)
	}
	w.line = append(w.line, " >="...)
	w.addNumber(c.degree)
	w.line = append(w.line, " :"...)
}

func (w *writer) addNumber(n int64) { w.line = strconv.AppendInt(append(w.line, ' '), n, 10) }

func (w *writer) addFactor(factor int64, plus bool) {
	if factor != 1 {
		w.addNumber(factor)
		w.line = append(w.line, " *"...)
	}
	if plus {
		w.line = append(w.line, " +"...)
	}
}

func (w *writer) addLiteral(l literal) {
	w.line = append(w.line, []string{" ", " ~"}[l&1]...)
	if v := int(l / 2); v < len(w.names) {
		w.line = append(w.line, w.names[v]...)
	} else {
		w.line = strconv.AppendInt(append(w.line, 's'), int64(v-len(w.names)), 10)
	}
}

func (w *writer) endConstraint() (number int) {
	w.endLine()
	w.last++
	return w.last
}

func (w *writer) endLine() {
	if w.err == nil && !w.refuted {
		_, w.err = w.out.Write(append(w.line, " ;\n"...))
	}
	if w.err == nil && w.last%64 == 0 {
		w.err = w.ctx.Err()
	}
}
