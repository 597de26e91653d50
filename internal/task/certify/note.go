package certify

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"time"

	"pipscp/internal/store/record"
	"pipscp/proof"
	"pipscp/puzzle"
)

// Exists reports whether the files that [Note] has left for a puzzle's ID under dir are there and whole.
// It does not check the proof again.
func Exists(dir, id string) bool {
	return wholeProof(filepath.Join(dir, id, proof.ProofFile)) && wholeModel(filepath.Join(dir, id, proof.ModelFile))
}

// Stands reports whether what is stored for a puzzle under dir checks within the limit.
func Stands(p puzzle.Puzzle, dir string, limit time.Duration) bool {
	ctx, cancel := limited(context.Background(), limit)
	defer cancel()
	return CheckCount(ctx, p, filepath.Join(dir, p.ID()), 0) == nil
}

// wholeProof reports whether a proof has its last line.
func wholeProof(path string) bool {
	const last = "\nend pseudo-Boolean proof ;\n"
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	if _, err := file.Seek(-int64(len(last)), io.SeekEnd); err != nil {
		return false
	}
	tail, err := io.ReadAll(file)
	return err == nil && string(tail) == last
}

// wholeModel reports whether a model has as many constraints as its first line says.
func wholeModel(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, math.MaxInt)
	lines.Scan()
	var variables, missing int
	if _, err := fmt.Sscanf(lines.Text(), "* #variable= %d #constraint= %d", &variables, &missing); err != nil {
		return false
	}
	for lines.Scan() {
		if !bytes.HasPrefix(lines.Bytes(), []byte("*")) && bytes.HasSuffix(lines.Bytes(), []byte(";")) {
			missing--
		}
	}
	return lines.Err() == nil && missing == 0
}

// Note certifies the puzzle of an infeasible record, in a folder under dir that is named by its ID,
// and notes the outcome in the record.
func Note(r *record.Record, p puzzle.Puzzle, dir string, limits Limits) {
	start, dir := time.Now(), filepath.Join(dir, r.ID)
	solution, err := Write(context.Background(), p, dir, limits)
	r.Certificate = &record.Certificate{Seconds: time.Since(start).Seconds()}
	switch {
	case solution != nil:
		r.Disprove()
	case errors.Is(err, context.DeadlineExceeded):
		r.Certificate.Reason, r.Certificate.TimeLimit = record.TimedOut(limits.Time), limits.Time.Seconds()
	case err != nil:
		r.Certificate.Reason = err.Error()
	default:
		r.Certificate.Checked, r.Certificate.Path = true, dir
	}
}
