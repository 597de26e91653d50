package pipscp_test

import (
	"errors"
	"os"
	"testing"

	"pipscp"
	"pipscp/internal/puzzletest"
)

func TestCertifyCountWritesOnlyTheTrueCount(t *testing.T) {
	p := puzzletest.Parse(t, "..\n\n12")
	for n, want := range []struct {
		found, files int
		err          error
	}{{1, 0, pipscp.ErrOtherCount}, {2, 0, pipscp.ErrOtherCount}, {2, 3, nil}, {2, 0, pipscp.ErrOtherCount}} {
		dir := t.TempDir()
		found, err := pipscp.CertifyCount(t.Context(), p, dir, n)
		files, _ := os.ReadDir(dir)
		if !errors.Is(err, want.err) || len(found) != want.found || len(files) != want.files {
			t.Errorf("for %d: %d solutions, %d files and %v, want %v", n, len(found), len(files), err, want)
		}
	}
}
