package export

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"pipscp/internal/sys/defaults"
	"pipscp/model"
	"pipscp/puzzle"
)

// A literal is a variable's number from 1, or the negative of that.
type literal int

// A formula is a list of clauses in the making. It keeps its first error, and then takes no more clauses.
type formula struct {
	ctx         context.Context
	memoryLimit int64
	variables   int
	clauses     int
	text        []byte
	err         error
}

const (
	// textCopies is how often the text is in memory at worst, while it grows and is handed on.
	textCopies = 5
	// checkEvery is the number of clauses between two looks at the limits.
	checkEvery = 1024
)

// writeCNF writes the 0/1 model in DIMACS. Its variables come first, and they fix the values of all others.
func (e Encoding) writeCNF(ctx context.Context, p puzzle.Puzzle, options model.Options) ([]byte, error) {
	m, err := e.build(ctx, p, options)
	if err != nil {
		return nil, err
	}
	f := &formula{ctx: ctx, memoryLimit: defaults.MemoryLimit(options.MemoryLimit), variables: len(m.Names)}
	for _, c := range m.Constraints {
		f.require(c, m.Below)
		if f.err != nil {
			return nil, f.err
		}
	}
	head := fmt.Appendf(nil, "c %s puzzle %s\n", p.Kind(), p.ID())
	if e == Strong {
		head = fmt.Appendf(head, "c %s\n", strongNote)
	}
	head = append(head, "c a variable without a name belongs to a counter, and is fixed by those with names\n"...)
	for v, name := range m.Names {
		head = fmt.Appendf(head, "c %d is %s\n", v+1, name)
	}
	head = fmt.Appendf(head, "p cnf %d %d\n", f.variables, f.clauses)
	return slices.Concat(head, f.text), nil
}

func (f *formula) newVariable() literal {
	f.variables++
	return literal(f.variables)
}

func (f *formula) clause(literals ...literal) {
	if f.err == nil && f.clauses%checkEvery == 0 {
		f.err = f.pastLimit()
	}
	if f.err != nil {
		return
	}
	for _, l := range literals {
		f.text = strconv.AppendInt(f.text, int64(l), 10)
		f.text = append(f.text, ' ')
	}
	f.text = append(f.text, "0\n"...)
	f.clauses++
}

func (f *formula) pastLimit() error {
	if int64(len(f.text))*textCopies > f.memoryLimit {
		return fmt.Errorf("%w: it has over %d clauses and memory_limit is %d MB; raise that",
			model.ErrTooLarge, f.clauses, f.memoryLimit>>20)
	}
	return f.ctx.Err()
}
