package prove

import (
	"bufio"
	"io"
	"strconv"
)

// A proofLog writes the steps of a proof and numbers what they derive. Its writer keeps the first error.
type proofLog struct {
	*bufio.Writer
	names []string
	last  int // the ID of the newest constraint
}

func (p *proofLog) text(line string) { p.end(append(p.AvailableBuffer(), line...)) }

func (p *proofLog) end(line []byte) { _, _ = p.Write(append(line, '\n')) }

func (p *proofLog) appendLiteral(line []byte, l literal) []byte {
	if l.negated() {
		line = append(line, '~')
	}
	return append(line, p.names[l.variable()]...)
}

// rup logs that so many of the literals are true, by reverse unit propagation, and returns the ID.
func (p *proofLog) rup(literals []literal, degree int, hints []int) int {
	line := append(p.AvailableBuffer(), "rup"...)
	for _, l := range literals {
		line = p.appendLiteral(append(line, " 1 "...), l)
	}
	line = strconv.AppendInt(append(line, " >= "...), int64(degree), 10)
	p.endWithIDs(append(line, " :"...), hints)
	p.last++
	return p.last
}

// sum logs a weighted sum of constraints and of literal axioms, divided by divisor.
func (p *proofLog) sum(parts []multiple, axioms []term, divisor int64) {
	line := append(p.AvailableBuffer(), "pol"...)
	scaleAndAdd := func(factor int64, first bool) {
		if factor != 1 {
			line = append(strconv.AppendInt(append(line, ' '), factor, 10), " *"...)
		}
		if !first {
			line = append(line, " +"...)
		}
	}
	for i, part := range parts {
		line = strconv.AppendInt(append(line, ' '), int64(part.id), 10)
		scaleAndAdd(int64(part.factor), i == 0)
	}
	for _, axiom := range axioms {
		line = p.appendLiteral(append(line, ' '), axiom.literal)
		scaleAndAdd(axiom.coefficient, false)
	}
	if divisor != 1 {
		line = append(strconv.AppendInt(append(line, ' '), divisor, 10), " d"...)
	}
	p.end(append(line, " ;"...))
	p.last++
}

func (p *proofLog) delete(ids []int) {
	if len(ids) > 0 {
		p.endWithIDs(append(p.AvailableBuffer(), "del id"...), ids)
	}
}

func (p *proofLog) endWithIDs(line []byte, ids []int) {
	for _, id := range ids {
		line = strconv.AppendInt(append(line, ' '), int64(id), 10)
	}
	p.end(append(line, " ;"...))
}

// A watchedWriter stops the search when it fails, since the proof is lost by then.
type watchedWriter struct {
	io.Writer
	stop func()
	err  error
}

func (w *watchedWriter) Write(data []byte) (int, error) {
	n, err := w.Writer.Write(data)
	if err != nil {
		w.err = err
		w.stop()
	}
	return n, err
}
