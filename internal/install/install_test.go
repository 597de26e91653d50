package install

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"pipscp/cpsat"
)

func TestInstallsAtOnceAndOverWreckage(t *testing.T) {
	wheel, err := Host().download(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "ortools")
	// This is what an installer leaves when it is killed.
	if err := os.MkdirAll(dir+".partial/ortools", 0o777); err != nil {
		t.Fatal(err)
	}
	var installers sync.WaitGroup
	for range 3 {
		installers.Go(func() {
			if err := fill(dir, wheel, io.Discard); err != nil {
				t.Error(err)
			}
		})
	}
	if installers.Wait(); !whole(dir) {
		t.Fatal("the cache is not whole")
	}
	if _, err := os.Stat(filepath.Join(dir, "LICENSE")); err != nil {
		t.Error(err)
	}

	if err := os.Truncate(cpsat.PathIn(dir), 1000); err != nil || whole(dir) {
		t.Fatalf("a library that was cut short went unnoticed (%v)", err)
	}
	if err := fill(dir, wheel, io.Discard); err != nil || !whole(dir) {
		t.Errorf("the cache was not mended: %v", err)
	}
}

func TestRefusesAnotherWheel(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "ortools")
	if err := fill(dir, "install.go", io.Discard); !errors.Is(err, ErrWrongWheel) || whole(dir) {
		t.Errorf("got %v", err)
	}
}

func TestWithoutPipItSaysWhatToDo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	err := fill(filepath.Join(t.TempDir(), "ortools"), "", io.Discard)
	if err == nil || !strings.Contains(err.Error(), "pip was not found") || !strings.Contains(err.Error(), "--wheel FILE") {
		t.Errorf("got %v", err)
	}
}
