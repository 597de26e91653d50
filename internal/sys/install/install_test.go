package install

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pipscp/cpsat"
)

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A hook is a log that runs a function when an installer says that it begins.
type hook func()

func (h hook) Write(text []byte) (int, error) {
	h()
	return len(text), nil
}

func TestInstallersAtOnceLeaveEachOtherAlone(t *testing.T) {
	t.Setenv("PIP_REQUIRE_VIRTUALENV", "true")
	wheel, err := Host().download(t.TempDir())
	succeed(t, err)
	dir := filepath.Join(t.TempDir(), "ortools")

	// An installer on another node is halfway, and no lock of this node knows of it.
	elsewhere := dir + ".partial1"
	succeed(t, os.Mkdir(elsewhere, 0o777))
	// A second one on this node overtakes the first.
	var winner os.FileInfo
	succeed(t, fill(dir, wheel, hook(func() {
		succeed(t, fill(dir, wheel, io.Discard))
		winner, err = os.Stat(cpsat.PathIn(dir))
		succeed(t, err)
	})))

	library, err := os.Stat(cpsat.PathIn(dir))
	if err != nil || !os.SameFile(library, winner) || !exists(filepath.Join(dir, "LICENSE")) {
		t.Errorf("the first copy to arrive did not stay: %v", err)
	}
	if left, _ := filepath.Glob(dir + ".*"); len(left) != 1 || left[0] != elsewhere {
		t.Errorf("%v is left; want only %s", left, elsewhere)
	}
}

func TestRefusesAnotherWheel(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "ortools")
	if err := fill(dir, "install.go", io.Discard); !errors.Is(err, ErrWrongWheel) || exists(dir) {
		t.Errorf("got %v", err)
	}
}

// failingPip is a script that answers as pip of that version does when it finds no wheel.
func failingPip(version string) string {
	return `#!/bin/sh
case "$*" in *--version) echo "pip ` + version + ` from /usr/lib/python3.6/site-packages (python 3.6)"; exit;; esac
echo "No matching distribution found by ` + version + `"
exit 1
`
}

func TestAFailedDownloadNamesItsCause(t *testing.T) {
	for _, c := range []struct {
		versions map[string]string // by program
		want     string
	}{
		{nil, "pip was not found"},
		{map[string]string{"python3": "9.0.3"}, `pip 9.0.3 is too old, and 20 or newer is needed; run "python3 -m pip`},
		{map[string]string{"pip3": "19.2"}, `pip 19.2 is too old, and 20 or newer is needed; run "pip3 install`},
		{map[string]string{"python3": "20.0.2"}, "want of a network: No matching distribution found by 20.0.2"},
		{map[string]string{"python3": "9.0.3", "pip": "23.2"}, "No matching distribution found by 23.2"},
	} {
		bin := t.TempDir()
		t.Setenv("PATH", bin)
		for program, version := range c.versions {
			succeed(t, os.WriteFile(filepath.Join(bin, program), []byte(failingPip(version)), 0o777))
		}
		err := fill(filepath.Join(t.TempDir(), "ortools"), "", io.Discard)
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "--wheel FILE") {
			t.Errorf("with %v: got %v, want %q", c.versions, err, c.want)
		}
	}
}
