// Package puzzletest is what the tests of all packages share: small random puzzles, brute
// force to judge them by, the corpus, and a real OR-Tools. Only tests import it.
package puzzletest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"pipscp/cpsat"
	"pipscp/internal/sys/install"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
)

// ORTools returns the real library, and installs it if need be. No test goes without it.
func ORTools(tb testing.TB) *cpsat.Library {
	tb.Helper()
	library, err := install.Ensure(os.Stderr)
	if err != nil {
		tb.Fatal(err)
	}
	return library
}

// Main runs a package's tests and examples with OR-Tools installed.
func Main(m *testing.M) {
	if _, err := install.Ensure(os.Stderr); err != nil {
		panic(err)
	}
	m.Run()
}

// NeedTool skips a test that needs an outside program. With TEST_OUTSIDE_TOOLS set, as .ci/run
// does, the test runs and the program must be there.
func NeedTool(tb testing.TB, program string) {
	tb.Helper()
	if os.Getenv("TEST_OUTSIDE_TOOLS") == "" {
		tb.Skipf("it needs %s; set TEST_OUTSIDE_TOOLS=1 to run it", program)
	}
	if _, err := exec.LookPath(program); err != nil {
		tb.Fatal(err)
	}
}

// Long skips a test that would make "go test" slow, unless TEST_LONG is set, as .ci/run does.
func Long(tb testing.TB) {
	tb.Helper()
	if os.Getenv("TEST_LONG") == "" {
		tb.Skip("it is slow; set TEST_LONG=1 to run it")
	}
}

// Rounds returns how often a seeded test repeats: few times, or many with TEST_LONG.
func Rounds(few, many int) int {
	if os.Getenv("TEST_LONG") == "" {
		return few
	}
	return many
}

// Root returns the folder of the module.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// CorpusPaths returns the files of the corpus that match the patterns. The corpus is not part
// of the project, so the test is skipped where it is absent.
func CorpusPaths(tb testing.TB, patterns ...string) []string {
	tb.Helper()
	dir := filepath.Join(Root(), "..", "shared", "corpus")
	if _, err := os.Stat(dir); err != nil {
		tb.Skip("no corpus in ../shared/corpus")
	}
	var paths []string
	for _, pattern := range patterns {
		matches, err := filepath.Glob(filepath.Join(dir, pattern))
		if err != nil || len(matches) == 0 {
			tb.Fatalf("the corpus has no %s (%v)", pattern, err)
		}
		paths = append(paths, matches...)
	}
	return paths
}

// Corpus returns the puzzles in those files.
func Corpus(tb testing.TB, patterns ...string) []format.Entry {
	tb.Helper()
	return Read(tb, CorpusPaths(tb, patterns...)...)
}

// Read returns the puzzles of files that must have no fault.
func Read(tb testing.TB, paths ...string) (entries []format.Entry) {
	tb.Helper()
	for _, path := range paths {
		for entry := range format.ReadFile(path, "") {
			if entry.Err != nil {
				tb.Fatal(entry.Err)
			}
			if entry.Puzzle != nil {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// Sample returns a puzzle of the project's testdata folder.
func Sample(tb testing.TB, name string) puzzle.Puzzle {
	tb.Helper()
	return Read(tb, filepath.Join(Root(), "testdata", name))[0].Puzzle
}

// Parse returns the one puzzle of a text.
func Parse(tb testing.TB, text string) puzzle.Puzzle {
	tb.Helper()
	p, err := format.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// Text returns a puzzle as a failed test should show it.
func Text(p puzzle.Puzzle) string {
	return format.AnyText(p, format.Usual(p.Kind()))
}
