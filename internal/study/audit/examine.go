package audit

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"sync"

	"pipscp/internal/task/certify"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
)

func (c *claim) examineSolution(p puzzle.Puzzle) {
	if p == nil || c.Solution == nil || string(c.Solution) == "null" {
		return
	}
	solution, err := verify(p, c.Solution)
	if err == nil {
		c.grid = puzzle.SolutionKey(p, solution, true)
	} else if !c.Wrong {
		c.blame(Failed, "the solution is wrong: %v", err)
	}
}

func verify(p puzzle.Puzzle, text []byte) (puzzle.Solution, error) {
	answers, err := format.ReadAnswers(bytes.NewReader(text), "solution")
	if err != nil {
		return nil, err
	}
	solution, err := answers.For(format.Entry{Puzzle: p}, 1)
	if err != nil {
		return nil, err
	}
	return solution, p.Verify(solution)
}

// examineCertificate replays the claim's certificate. Claims that ask the same of one folder share a replay.
func (c *claim) examineCertificate(ctx context.Context, p puzzle.Puzzle, replays *sync.Map) {
	if c.certificate == "" {
		return
	}
	var err error
	if p != nil {
		replay, _ := replays.LoadOrStore([3]any{c.certificate, c.ID, c.count()}, sync.OnceValue(func() error {
			return certify.CheckCount(ctx, p, c.certificate, c.count())
		}))
		err = replay.(func() error)()
		c.certified = err == nil
	} else if !certify.Exists(filepath.Split(c.certificate)) { // without the puzzle, no more can be seen
		err = fs.ErrNotExist
	}
	if errors.Is(err, fs.ErrNotExist) {
		c.blame(Missing, "the certificate %s, or a part of it, was not found", c.Certificate.Path)
	} else if err != nil {
		c.blame(Failed, "the certificate %s is rejected: %v", c.certificate, err)
	}
}
