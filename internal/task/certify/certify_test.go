package certify

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pipscp/internal/puzzletest"
	"pipscp/internal/store/record"
	"pipscp/proof"
	"pipscp/proof/check"
	"pipscp/proof/prove"
	"pipscp/puzzle"
	"pipscp/solver"
)

const (
	impossible = "AA\n\nA =\n\n12"
	twoWays    = "..\n\n12"
	manyWays   = "....\n....\n....\n\n01 02 03 04 05 06"
)

func wantEmpty(t *testing.T, dir string) {
	t.Helper()
	if files, _ := os.ReadDir(dir); len(files) > 0 {
		t.Errorf("it left %v", files)
	}
}

func TestAProofThatTheCheckerRejectsIsNotKept(t *testing.T) {
	refute = func(_ context.Context, _ puzzle.Puzzle, _ []puzzle.Solution, w io.Writer) (puzzle.Solution, error) {
		_, err := io.WriteString(w, "pseudo-Boolean proof version 3.0\nrup >= 1 ;\n")
		return nil, err
	}
	defer func() { refute = prove.Without }()
	dir := t.TempDir()
	_, err := Write(t.Context(), puzzletest.Parse(t, twoWays), dir, Limits{})
	if _, rejected := errors.AsType[*check.Rejection](err); !rejected {
		t.Error(err)
	}
	wantEmpty(t, dir)
}

func TestTheProverFindsWhatTheSearchHadNoTimeFor(t *testing.T) {
	p, dir := puzzletest.Parse(t, manyWays), t.TempDir()
	options := solver.Options{Engine: solver.Search, WorkLimit: 0.0001}
	n := 0
	tally, err := solver.All(t.Context(), p, solver.CountOptions{Options: options}, func(puzzle.Solution) bool {
		n++
		return true
	})
	if err != nil || n == 0 || tally.Complete {
		t.Fatal(n, tally.Complete, err)
	}
	found, err := WriteCount(t.Context(), p, dir, n, options)
	if !errors.Is(err, ErrOtherCount) || len(found) != n+1 {
		t.Errorf("%d found, want %d: %v", len(found), n+1, err)
	}
	// One more than it listed is neither shown nor ruled out.
	_, err = WriteCount(t.Context(), p, dir, n+1, options)
	if err == nil || !strings.Contains(err.Error(), "could not be listed: the work limit") {
		t.Error(err)
	}
	wantEmpty(t, dir)
}

func TestEachCountHasItsOutcome(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx      context.Context
		puzzle   string
		n, found int
		limit    time.Duration
		want     string
	}{
		{t.Context(), twoWays, -1, 0, 0, "must be from 0"},
		{t.Context(), twoWays, 0, 1, 0, ErrOtherCount.Error()},
		{t.Context(), twoWays, 1, 2, 0, ErrOtherCount.Error()},
		{t.Context(), twoWays, 3, 2, 0, ErrOtherCount.Error()},
		{t.Context(), twoWays, MostSolutions, 2, 0, ErrOtherCount.Error()},
		{t.Context(), twoWays, MostSolutions + 1, 0, 0, "must be from 0"},
		{t.Context(), manyWays, 5, 0, time.Nanosecond, context.DeadlineExceeded.Error()},
		{ended, manyWays, 5, 0, 0, context.Canceled.Error()},
	} {
		dir := t.TempDir()
		found, err := WriteCount(c.ctx, puzzletest.Parse(t, c.puzzle), dir, c.n, solver.Options{TimeLimit: c.limit})
		if len(found) != c.found || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%d of %q: %d found, %v", c.n, c.puzzle, len(found), err)
		}
		wantEmpty(t, dir)
	}
}

func TestACertificateReplacesAnEarlierOneWhole(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	list := filepath.Join(dir, proof.SolutionsFile)
	write := func(text string, n int) {
		t.Helper()
		p := puzzletest.Parse(t, text)
		_, err := WriteCount(t.Context(), p, dir, n, solver.Options{})
		if err := errors.Join(err, CheckCount(t.Context(), p, dir, n)); err != nil {
			t.Fatal(err)
		}
	}
	write(twoWays, 2)
	if CheckCount(t.Context(), puzzletest.Parse(t, twoWays), dir, 1) == nil {
		t.Error("it passes for another count")
	}
	write(impossible, 0)
	err := CheckCount(t.Context(), puzzletest.Parse(t, impossible), dir, 1)
	if _, rejected := errors.AsType[*check.Rejection](err); !rejected || !strings.Contains(err.Error(), "missing") {
		t.Errorf("the earlier list is still there: %v", err)
	}
	if err := os.WriteFile(list, []byte("my own notes on the solutions\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	write(impossible, 0)
	if _, err := os.Stat(list); err != nil {
		t.Error(err)
	}
}

func TestANoteSaysHowTheProofEnded(t *testing.T) {
	note := func(text string, limits Limits) (r record.Record, p puzzle.Puzzle, dir string) {
		p, dir = puzzletest.Parse(t, text), t.TempDir()
		r = record.New("a", p, "search", record.Run{})
		Note(&r, p, dir, limits)
		return r, p, dir
	}
	if r, _, _ := note(twoWays, Limits{}); !r.Disproved() || r.Certificate != nil {
		t.Errorf("solvable: %s", record.Line(r))
	}
	if r, _, _ := note(impossible, Limits{Time: 1}); r.Certificate.Checked || r.Certificate.TimeLimit != 1e-9 {
		t.Errorf("without time: %s", record.Line(r))
	}
	if r, _, _ := note(impossible, Limits{Memory: 1}); r.Certificate.Checked || r.Certificate.Reason == "" {
		t.Errorf("without memory: %s", record.Line(r))
	}
	for _, name := range []string{proof.ModelFile, proof.ProofFile} {
		r, p, dir := note(impossible, Limits{Time: time.Minute})
		if !r.Certificate.Checked || !Exists(dir, r.ID) || !Stands(p, dir, 0) {
			t.Fatalf("impossible: %s", record.Line(r))
		}
		path := filepath.Join(r.Certificate.Path, name)
		info, _ := os.Stat(path)
		for _, size := range []int64{info.Size() - 2, 0} {
			if err := os.Truncate(path, size); err != nil || Exists(dir, r.ID) || size == 0 && Stands(p, dir, 0) {
				t.Errorf("%s passes with %d bytes (%v)", name, size, err)
			}
		}
	}
}
