package prove

import (
	"bufio"
	"io"
	"strconv"

	"pipscp/proof/prove/internal/cdcl"
)

// A proofLog writes the steps of a proof, as a cdcl.Proof. Its writer keeps the first error.
//
// Most facts are never used, so a fact is written only when a step first names it. Its ID is therefore
// not the number by which the proof knows it. An ID below 0 is the "at most" half of an equation.
type proofLog struct {
	*bufio.Writer
	names []string
	steps []step // by ID
	last  int    // the number of the newest constraint in the proof
}

// A step is a constraint of the proof, or how to derive one.
type step struct {
	numbers [2]int // of its "at least" and "at most" halves; 0 until written
	recipe  *recipe
}

// A recipe is a sum of constraints and of axioms, divided by a divisor and rounded up.
type recipe struct {
	parts   []cdcl.Multiple
	axioms  []axiom
	divisor int64
}

// An axiom says that a multiple of a literal is at least 0.
type axiom struct {
	literal cdcl.Literal
	factor  int64
}

// newProofLog gives the constraints of the model their numbers as IDs.
func newProofLog(w io.Writer, names []string, constraints int) *proofLog {
	p := &proofLog{Writer: bufio.NewWriterSize(w, 1<<16), names: names, last: constraints}
	for number := range constraints + 1 {
		p.steps = append(p.steps, step{numbers: [2]int{number, number + 1}})
	}
	p.text("pseudo-Boolean proof version 3.0")
	return p
}

func (p *proofLog) finish() error {
	p.text("output NONE ;\nconclusion UNSAT ;\nend pseudo-Boolean proof ;")
	return p.Flush()
}

func (p *proofLog) text(line string) { p.end(append(p.AvailableBuffer(), line...)) }

func (p *proofLog) end(line []byte) { _, _ = p.Write(append(line, '\n')) }

func (p *proofLog) newID(s step) cdcl.ID {
	p.steps = append(p.steps, s)
	return len(p.steps) - 1
}

// promise returns the ID of a constraint that will be derived if it is needed.
func (p *proofLog) promise(r recipe) cdcl.ID { return p.newID(step{recipe: &r}) }

// number returns the number of a constraint, and first derives it if need be.
func (p *proofLog) number(id cdcl.ID) int {
	s := &p.steps[max(id, -id)]
	half := 0
	sign := int64(1)
	if id < 0 {
		half = 1
		sign = -1
	}
	if s.numbers[half] == 0 {
		s.numbers[half] = p.derive(s.recipe, sign)
	}
	return s.numbers[half]
}

// derive writes a pol step, and returns its number.
func (p *proofLog) derive(r *recipe, sign int64) int {
	numbers := make([]int, len(r.parts))
	for i, part := range r.parts {
		if sign*part.Factor < 0 {
			part.ID = -part.ID
		}
		numbers[i] = p.number(part.ID)
	}
	line := append(p.AvailableBuffer(), "pol"...)
	for i, part := range r.parts {
		line = appendFactor(appendNumber(line, int64(numbers[i])), max(part.Factor, -part.Factor))
		if i > 0 {
			line = append(line, " +"...)
		}
	}
	for _, axiom := range r.axioms {
		line = p.appendLiteral(line, axiom.literal)
		line = append(appendFactor(line, axiom.factor), " +"...)
	}
	if r.divisor > 1 {
		line = append(appendNumber(line, r.divisor), " d"...)
	}
	p.end(append(line, " ;"...))
	p.last++
	return p.last
}

func appendNumber(line []byte, n int64) []byte { return strconv.AppendInt(append(line, ' '), n, 10) }

func appendFactor(line []byte, factor int64) []byte {
	if factor == 1 {
		return line
	}
	return append(appendNumber(line, factor), " *"...)
}

func (p *proofLog) appendLiteral(line []byte, l cdcl.Literal) []byte {
	line = append(line, ' ')
	if l.Negated() {
		line = append(line, '~')
	}
	return append(line, p.names[l.Variable()]...)
}

func (p *proofLog) endWithIDs(line []byte, ids []cdcl.ID) {
	for _, id := range ids {
		line = appendNumber(line, int64(p.number(id)))
	}
	p.end(append(line, " ;"...))
}

// Sum writes a pol step.
func (p *proofLog) Sum(parts []cdcl.Multiple) cdcl.ID {
	return p.newID(step{numbers: [2]int{p.derive(&recipe{parts: parts}, 1)}})
}

// Half promises a pol step.
func (p *proofLog) Half(parts []cdcl.Multiple, literals []cdcl.Literal) cdcl.ID {
	r := recipe{parts: parts, divisor: 2}
	for _, l := range literals {
		r.axioms = append(r.axioms, axiom{l, 1})
	}
	return p.promise(r)
}

// Implied writes a rup step.
func (p *proofLog) Implied(literals []cdcl.Literal, atLeast int, hints []cdcl.ID) cdcl.ID {
	for _, id := range hints {
		p.number(id) // their own steps come before this line
	}
	line := append(p.AvailableBuffer(), "rup"...)
	for _, l := range literals {
		line = p.appendLiteral(append(line, " 1"...), l)
	}
	line = appendNumber(append(line, " >="...), int64(atLeast))
	p.endWithIDs(append(line, " :"...), hints)
	p.last++
	return p.newID(step{numbers: [2]int{p.last}})
}

// Forget writes a del step.
func (p *proofLog) Forget(ids []cdcl.ID) { p.endWithIDs(append(p.AvailableBuffer(), "del id"...), ids) }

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
