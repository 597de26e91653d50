package certify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"pipscp/internal/encode/zeroone"
	"pipscp/proof"
	"pipscp/proof/check"
	"pipscp/puzzle"
	"pipscp/solver"
)

// MostSolutions is the highest count that is certified.
const MostSolutions = 10_000

// ErrOtherCount means that a puzzle has more or fewer solutions than were to be certified.
var ErrOtherCount = errors.New("the puzzle has another number of solutions")

// WriteCount is [WriteOrSolve] for a certificate that p has exactly n placements, which it returns. If the count is
// another, it writes nothing, and returns [ErrOtherCount] with all the solutions or with n+1 of them.
func WriteCount(
	ctx context.Context, p puzzle.Puzzle, dir string, n int, options solver.Options,
) ([]puzzle.Solution, error) {
	if n < 0 || n > MostSolutions {
		return nil, fmt.Errorf("the number of solutions must be from 0 to %d, not %d", MostSolutions, n)
	}
	var found []puzzle.Solution
	var further puzzle.Solution
	var err error
	if n == 0 {
		further, err = WriteOrSolve(ctx, p, dir, options)
	} else {
		if found, err = list(ctx, p, n, options); err != nil {
			return found, err
		}
		further, err = write(ctx, p, dir, found, Limits{Time: options.TimeLimit, Memory: options.MemoryLimit})
	}
	if further != nil {
		return append(found, further), ErrOtherCount
	}
	return found, err
}

// list has the search look for n+1 solutions. If it finds n and then runs out of time, the prover may still decide.
func list(ctx context.Context, p puzzle.Puzzle, n int, options solver.Options) (found []puzzle.Solution, _ error) {
	options.Engine = solver.Search
	start := time.Now()
	tally, err := solver.All(ctx, p, solver.CountOptions{Options: options}, func(solution puzzle.Solution) bool {
		found = append(found, solution)
		return len(found) <= n
	})
	switch {
	case err != nil || len(found) == n:
		return found, err
	case tally.Complete || len(found) > n:
		return found, ErrOtherCount
	case ctx.Err() != nil:
		return found, ctx.Err()
	case options.TimeLimit > 0 && time.Since(start) >= options.TimeLimit:
		return found, context.DeadlineExceeded
	}
	return found, fmt.Errorf("the solutions could not be listed: %s", tally.Reason)
}

// CheckCount checks that the certificate in a folder shows that p has exactly n placements.
func CheckCount(ctx context.Context, p puzzle.Puzzle, dir string, n int) error {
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
	if n == 0 {
		return check.Check(ctx, p, model, steps)
	}
	solutions, err := os.Open(filepath.Join(dir, proof.SolutionsFile))
	if errors.Is(err, os.ErrNotExist) {
		cause := errors.New("the file is missing, so this is no certificate of a count above 0")
		return &check.Rejection{File: proof.SolutionsFile, Line: 1, Cause: cause}
	}
	if err != nil {
		return err
	}
	defer solutions.Close()
	return check.Count(ctx, p, n, solutions, model, steps)
}

// removeList removes the list of an earlier certificate, but no other file of that name.
func removeList(dir string) error {
	path := filepath.Join(dir, proof.SolutionsFile)
	file, err := os.Open(path)
	if err != nil {
		return nil // what cannot be read is not known to be a list
	}
	defer file.Close()
	start := make([]byte, len(zeroone.ListHeader))
	if n, _ := io.ReadFull(file, start); string(start[:n]) != zeroone.ListHeader {
		return nil
	}
	return os.Remove(path)
}
