package export

import (
	"bytes"
	"context"
	"slices"

	"pipscp/internal/encode/linear"
	"pipscp/internal/encode/zeroone"
	"pipscp/internal/sys/defaults"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/puzzle/implied"
)

// An Encoding says which model stands behind OPB, CNF and MiniZinc. The other formats ignore it.
type Encoding string

// The encodings.
const (
	Plain  Encoding = "plain"  // the bare rules, which in OPB and CNF are as the certificates have them
	Strong Encoding = "strong" // the model of our engines, in which a solution can stand for many placements
)

// strongNote heads a strong model.
const strongNote = "the strong encoding: no certificate is about it"

func buildStrong(ctx context.Context, p puzzle.Puzzle, options model.Options) (*linear.Model, error) {
	return linear.Build(ctx, p, linear.Options{
		Omit:        options.Omit | implied.All&^implied.InExports,
		MemoryLimit: defaults.MemoryLimit(options.MemoryLimit),
	})
}

func (e Encoding) build(ctx context.Context, p puzzle.Puzzle, options model.Options) (*zeroone.Model, error) {
	if e != Strong {
		return zeroone.Build(ctx, p, options.MemoryLimit)
	}
	m, err := buildStrong(ctx, p, options)
	if err != nil {
		return nil, err
	}
	z := m.ZeroOne()
	z.Title = strongNote
	return z, nil
}

func (e Encoding) opbWriter(numbered bool) func(context.Context, puzzle.Puzzle, model.Options) ([]byte, error) {
	return func(ctx context.Context, p puzzle.Puzzle, options model.Options) ([]byte, error) {
		m, err := e.build(ctx, p, options)
		if err != nil {
			return nil, err
		}
		return m.OPB(ctx, numbered)
	}
}

// writeOPB2016 ends the header after the number of constraints, since clasp 3.3.5 reads no more.
func (e Encoding) writeOPB2016(ctx context.Context, p puzzle.Puzzle, options model.Options) ([]byte, error) {
	text, err := e.opbWriter(true)(ctx, p, options)
	if err != nil {
		return nil, err
	}
	return slices.Delete(text, bytes.Index(text, []byte(" #equal=")), bytes.IndexByte(text, '\n')), nil
}
