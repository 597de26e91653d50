package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"pipscp/cpsat"
	"pipscp/internal/puzzletest"
)

func TestACrashInLoadingSaysToInstallAndThatMendsIt(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the cache is moved by XDG_CACHE_HOME")
	}
	puzzletest.ORTools(t)
	usual := must(cpsat.CacheDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir := must(cpsat.CacheDir())
	if err := os.CopyFS(dir, os.DirFS(usual)); err != nil {
		t.Fatal(err)
	}
	run := func(args ...string) (string, error) {
		out, err := exec.Command("pipscp", args...).CombinedOutput()
		return string(out), err
	}
	if out, err := run("ortools", "install"); err != nil || strings.Contains(out, "installing") {
		t.Fatalf("a sound copy was not kept: %v, %s", err, out)
	}

	// The headers stay, as do the size and an old time, so only the loader meets the damage.
	path := cpsat.PathIn(dir)
	library := must(os.ReadFile(path))
	copy(library[len(library)/4:], bytes.Repeat([]byte{0xff}, len(library)/2))
	later := time.Now().Add(time.Hour)
	err := errors.Join(os.WriteFile(path, library, 0o666), os.Chtimes(filepath.Join(dir, "files.json"), later, later))
	if err != nil {
		t.Fatal(err)
	}
	out, err := run("solve", sample("pips.txt"))
	const cure = `while it loaded OR-Tools, which may be damaged; run "pipscp ortools install"`
	if err == nil || !strings.Contains(out, cure) {
		t.Errorf("%v, %s", err, out)
	}
	if out, err := run("ortools", "install"); err != nil || !strings.Contains(out, "is damaged") {
		t.Errorf("%v, %s", err, out)
	}
	if out, err := run("solve", sample("pips.txt")); err != nil || strings.Contains(out, "OR-Tools") {
		t.Errorf("%v, %s", err, out)
	}
}
