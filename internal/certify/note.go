package certify

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"pipscp/internal/record"
	"pipscp/proof"
	"pipscp/puzzle"
)

// Exists reports whether [Note] has left the files for a puzzle's ID under dir.
func Exists(dir, id string) bool {
	_, noModel := os.Stat(filepath.Join(dir, id, proof.ModelFile))
	_, noProof := os.Stat(filepath.Join(dir, id, proof.ProofFile))
	return noModel == nil && noProof == nil
}

// Note certifies the puzzle of an infeasible record, in a folder under dir that is named by its ID,
// and notes the outcome in the record.
func Note(r *record.Record, p puzzle.Puzzle, dir string, limit time.Duration) {
	start, dir := time.Now(), filepath.Join(dir, r.ID)
	solution, err := Write(context.Background(), p, dir, Limits{Time: limit})
	r.Certificate = &record.Certificate{Seconds: time.Since(start).Seconds()}
	switch {
	case solution != nil:
		r.Certificate = nil
		r.Fail(errors.New("the engine said infeasible, but the prover found a solution"))
	case errors.Is(err, context.DeadlineExceeded):
		r.Certificate.Reason = record.TimedOut(limit)
	case err != nil:
		r.Certificate.Reason = err.Error()
	default:
		r.Certificate.Checked, r.Certificate.Path = true, dir
	}
}
