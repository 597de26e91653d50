// Package certify keeps certificates in folders: whole and checked, or not at all.
package certify

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"pipscp/proof"
	"pipscp/proof/check"
	"pipscp/proof/prove"
	"pipscp/puzzle"
)

// Limits bound the making of a certificate. 0 means none.
type Limits struct {
	Time   time.Duration // for proving, model building included, and as much again for checking
	Memory int64         // in bytes
}

// Write proves that p has no solution, checks the proof, and only then puts the certificate
// into dir. If p has a solution, Write returns it and writes nothing.
func Write(ctx context.Context, p puzzle.Puzzle, dir string, limits Limits) (puzzle.Solution, error) {
	proving, cancel := limited(ctx, limits.Time)
	defer cancel()
	model, err := proof.ModelWith(proving, p, proof.ModelOptions{MemoryLimit: limits.Memory})
	if err != nil {
		return nil, err
	}
	steps, err := scratchFile(dir)
	if err != nil {
		return nil, err
	}
	defer steps.Close()

	if solution, err := prove.Prove(proving, p, steps); solution != nil || err != nil {
		return solution, err
	}
	const whole = 1 << 62
	checking, cancel := limited(ctx, limits.Time)
	defer cancel()
	if err := check.Check(checking, p, bytes.NewReader(model), io.NewSectionReader(steps, 0, whole)); err != nil {
		return nil, err
	}
	return nil, publish(dir, bytes.NewReader(model), io.NewSectionReader(steps, 0, whole))
}

func limited(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, limit)
}

// scratchFile returns a file without a name, which not even a killed process leaves behind. It
// lies on the disk of dir, since a proof can be large.
func scratchFile(dir string) (*os.File, error) {
	for _, err := os.Stat(dir); errors.Is(err, os.ErrNotExist) && dir != filepath.Dir(dir); _, err = os.Stat(dir) {
		dir = filepath.Dir(dir)
	}
	file, err := os.CreateTemp(dir, ".pipscp-*")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}

// publish gives the files their names when both are whole.
func publish(dir string, model, steps io.Reader) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(dir, ".pipscp-*")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	names := []string{proof.ModelFile, proof.ProofFile}
	for i, content := range []io.Reader{model, steps} {
		file, err := os.Create(filepath.Join(staging, names[i]))
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	for _, name := range names {
		if err := os.Rename(filepath.Join(staging, name), filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

// Check is check.Check for the certificate in a folder.
func Check(ctx context.Context, p puzzle.Puzzle, dir string) error {
	model, err := os.Open(filepath.Join(dir, proof.ModelFile))
	if err != nil {
		return err
	}
	defer model.Close()
	steps, err := os.Open(filepath.Join(dir, proof.ProofFile))
	if err != nil {
		return err
	}
	defer steps.Close()
	return check.Check(ctx, p, model, steps)
}
