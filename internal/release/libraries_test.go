package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pipscp/cpsat"
	"pipscp/internal/puzzletest"
)

func TestEveryLibraryHasALicenceOrTheReleaseFails(t *testing.T) {
	puzzletest.ORTools(t)
	cache, err := cpsat.CacheDir()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "lib"), os.DirFS(cache)); err != nil {
		t.Fatal(err)
	}
	if err := listLibraries(dir); err != nil {
		t.Fatal(err)
	}
	list, err := os.ReadFile(filepath.Join(dir, "licences", "LIBRARIES.txt"))
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range libraries {
		if !strings.Contains(string(list), "\n"+l.name+"\n  licence: "+l.licence+"\n  source:  https://") {
			t.Errorf("%s is not listed", l.name)
		}
	}

	// Its name starts like zlib's.
	if err := os.WriteFile(filepath.Join(dir, "lib/ortools/.libs/libzstd.so.1"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if err := listLibraries(dir); !strings.Contains(fmt.Sprint(err), "libzstd.so.1 has no known licence") {
		t.Errorf("got %v", err)
	}
}
