package install

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"pipscp/cpsat"
)

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fillAtOnce runs several installers, each of which must find dir whole when it is done.
func fillAtOnce(t *testing.T, dir, wheel string) {
	t.Helper()
	var installers sync.WaitGroup
	for range 2 {
		installers.Go(func() {
			if err := fill(dir, wheel, io.Discard); err != nil || !whole(dir) {
				t.Errorf("the cache is not whole: %v", err)
			}
		})
	}
	installers.Wait()
	if !Host().sound(dir) {
		t.Fatal("the cache is not sound")
	}
	if left, _ := filepath.Glob(dir + ".partial*"); len(left) > 0 {
		t.Errorf("%v was left behind", left)
	}
}

// overwrite damages the library without changing its size, and gives it a time.
func overwrite(t *testing.T, dir string, when time.Time) {
	t.Helper()
	file, err := os.OpenFile(cpsat.PathIn(dir), os.O_WRONLY, 0)
	succeed(t, err)
	_, err = file.WriteAt([]byte("damage"), 1<<20)
	succeed(t, errors.Join(err, file.Close(), os.Chtimes(file.Name(), when, when)))
}

func TestInstalling(t *testing.T) {
	t.Setenv("PIP_REQUIRE_VIRTUALENV", "true")
	wheel, err := Host().download(t.TempDir())
	succeed(t, err)

	t.Run("over wreckage", func(t *testing.T) {
		dir := filepath.Join(t.TempDir(), "ortools")
		succeed(t, os.MkdirAll(dir+".partial1/unpacked", 0o777)) // as a killed installer leaves it
		fillAtOnce(t, dir, wheel)
		_, err := os.Stat(filepath.Join(dir, "LICENSE"))
		succeed(t, err)

		later := time.Now().Add(time.Hour)
		succeed(t, os.Chtimes(cpsat.PathIn(dir), later, later))
		if !whole(dir) {
			t.Error("a new time was taken for damage")
		}
		overwrite(t, dir, later)
		if whole(dir) {
			t.Error("a library that was overwritten went unnoticed")
		}
		succeed(t, os.Truncate(cpsat.PathIn(dir), 1000))
		if whole(dir) {
			t.Error("a library that was cut short went unnoticed")
		}
		fillAtOnce(t, dir, wheel)
	})

	t.Run("without locks", func(t *testing.T) {
		dir := filepath.Join(t.TempDir(), "ortools")
		succeed(t, os.Mkdir(dir+".lock", 0o777)) // which cannot be locked
		fillAtOnce(t, dir, wheel)
		overwrite(t, dir, time.Unix(1, 0))
		if Host().sound(dir) {
			t.Fatal("damage of the right size and time went unnoticed")
		}
		fillAtOnce(t, dir, wheel)
	})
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
	if err == nil || !strings.Contains(err.Error(), "pip was not found") ||
		!strings.Contains(err.Error(), "--wheel FILE") {
		t.Errorf("got %v", err)
	}
}
