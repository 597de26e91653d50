// Package certify keeps certificates in folders. A certificate is stored only when it is whole and has been checked.
package certify

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"pipscp/internal/encode/zeroone"
	"pipscp/internal/sys/activity"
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

// refute is the prover. A test puts a faulty one in its place.
var refute = prove.Without

// Write proves that p has no solution, checks the proof, and only then puts the certificate
// into dir. If p has a solution, Write returns it and writes nothing.
func Write(ctx context.Context, p puzzle.Puzzle, dir string, limits Limits) (puzzle.Solution, error) {
	return write(ctx, p, dir, nil, limits)
}

// write is [Write] for the claim that p has no solution but the known ones.
func write(
	ctx context.Context, p puzzle.Puzzle, dir string, known []puzzle.Solution, limits Limits,
) (puzzle.Solution, error) {
	activity.Begin(ctx, "proving")
	proving, cancel := limited(ctx, limits.Time)
	defer cancel()
	model, list, err := statement(proving, p, known, limits.Memory)
	if err != nil {
		return nil, err
	}
	steps, err := scratchFile(dir)
	if err != nil {
		return nil, err
	}
	defer steps.Close()

	if solution, err := refute(proving, p, known, steps); solution != nil || err != nil {
		return solution, err
	}
	const whole = 1 << 62
	activity.Begin(ctx, "checking the proof")
	checking, cancel := limited(ctx, limits.Time)
	defer cancel()
	err = check.Count(checking, p, len(known),
		bytes.NewReader(list), bytes.NewReader(model), io.NewSectionReader(steps, 0, whole))
	if err != nil {
		return nil, err
	}
	files := map[string]io.Reader{
		proof.ModelFile: bytes.NewReader(model),
		proof.ProofFile: io.NewSectionReader(steps, 0, whole),
	}
	if len(known) > 0 {
		files[proof.SolutionsFile] = bytes.NewReader(list)
	}
	return nil, publish(dir, files)
}

// statement returns the model with the known solutions excluded, and the list of those solutions.
func statement(
	ctx context.Context, p puzzle.Puzzle, known []puzzle.Solution, memory int64,
) (model, list []byte, err error) {
	m, err := zeroone.Build(ctx, p, memory)
	if err != nil {
		return nil, nil, err
	}
	if err := m.Exclude(known); err != nil {
		return nil, nil, err
	}
	model, err = m.OPB(ctx, false)
	return model, m.List(known), err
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

// publish writes the files into dir. They get their names only when all of them are whole.
func publish(dir string, files map[string]io.Reader) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(dir, ".pipscp-*")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	for name, content := range files {
		file, err := os.Create(filepath.Join(staging, name))
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	if err := removeList(dir); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := os.Rename(filepath.Join(staging, name), filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}
