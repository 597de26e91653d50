package cli

import (
	"bytes"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"pipscp/cpsat"
	"pipscp/internal/puzzletest"
)

func TestADamagedORToolsGetsACureThatWorks(t *testing.T) {
	puzzletest.Long(t)
	if runtime.GOOS != "linux" {
		t.Skip("the cache is moved by XDG_CACHE_HOME")
	}
	puzzletest.ORTools(t)
	usual := must(cpsat.CacheDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir := must(cpsat.CacheDir())
	run := func(args ...string) (string, error) {
		out, err := exec.Command("pipscp", args...).CombinedOutput()
		return string(out), err
	}
	solve := []string{"solve", sample("pips.txt")}
	install := []string{"ortools", "install"}
	if err := os.CopyFS(dir, os.DirFS(usual)); err != nil {
		t.Fatal(err)
	}
	if out, err := run(install...); err != nil || strings.Contains(out, "installing") {
		t.Fatalf("a sound copy was not kept: %v, %s", err, out)
	}

	path := cpsat.PathIn(dir)
	library := must(os.ReadFile(path))
	overwritten := bytes.Clone(library)
	copy(overwritten[len(library)/4:], bytes.Repeat([]byte{0xff}, len(library)/2))
	cure := "delete the folder " + dir + ` and run "pipscp ortools install"`
	for _, damage := range []struct {
		name string
		do   func() error
	}{
		{"overwritten", func() error { return os.WriteFile(path, overwritten, 0o666) }},
		{"cut short", func() error { return os.WriteFile(path, library[:len(library)/2], 0o666) }},
		{"emptied", func() error { return os.Truncate(path, 0) }},
		{"deleted", func() error { return os.Remove(path) }},
	} {
		if err := damage.do(); err != nil {
			t.Fatal(err)
		}
		for _, args := range [][]string{solve, install} {
			if out, err := run(args...); err == nil || !strings.Contains(out, cure) {
				t.Errorf("%s, %v: %v, %s", damage.name, args, err, out)
			}
		}
	}

	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	if out, err := run(install...); err != nil {
		t.Errorf("%v, %s", err, out)
	}
	if out, err := run(solve...); err != nil || strings.Contains(out, "OR-Tools") {
		t.Errorf("%v, %s", err, out)
	}
}

func TestSolvingUnderAnotherAllocator(t *testing.T) {
	puzzletest.NeedTool(t, "ldd")
	puzzletest.ORTools(t)
	for _, allocator := range []string{"libjemalloc.so.2", "libtcmalloc_minimal.so.4"} {
		cmd := exec.Command("pipscp", "solve", sample("pips.txt"), "--engine", "cpsat", "--format", "json")
		cmd.Env = append(os.Environ(), "LD_PRELOAD="+allocator)
		out, err := cmd.CombinedOutput()
		// The loader only warns of an allocator that is not installed.
		if err != nil || !bytes.Contains(out, []byte(`"status":"solved"`)) || bytes.Contains(out, []byte("LD_PRELOAD")) {
			t.Errorf("%s: %v, %s", allocator, err, out)
		}
	}
}
