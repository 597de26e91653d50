package cli

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"pipscp/cpsat"
	"pipscp/internal/puzzletest"
	"pipscp/internal/sys/install"
)

// TestMain puts this test binary on the PATH as pipscp, and with some extensions as extended.
func TestMain(m *testing.M) {
	testscript.Main(withOwnCache{m}, map[string]func(){
		"pipscp":   func() { Main(nil) },
		"extended": func() { Main(testExtensions) },
	})
}

// withOwnCache keeps what the tests cache out of the user's folder. Only OR-Tools and Go's builds are shared with it.
type withOwnCache struct{ *testing.M }

func (m withOwnCache) Run() int {
	_, _ = install.Ensure(os.Stderr) // the tests that need it report a failure
	usual, own := must(cpsat.CacheDir()), must(os.MkdirTemp("", "pipscp-cache"))
	defer os.RemoveAll(own)
	builds, _ := exec.Command("go", "env", "GOCACHE").Output() // without Go, nothing is built
	err := errors.Join(
		os.Setenv("GOCACHE", strings.TrimSpace(string(builds))),
		os.Setenv("XDG_CACHE_HOME", own),
		os.Mkdir(filepath.Join(own, "pipscp"), 0o777),
		os.Symlink(usual, filepath.Join(own, "pipscp", filepath.Base(usual))),
	)
	return must(m.M, err).Run()
}

func sample(name string) string { return filepath.Join(puzzletest.Root(), "testdata", name) }

func TestScripts(t *testing.T) {
	puzzletest.ORTools(t)
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", os.Getenv("HOME"))
			env.Setenv("XDG_CACHE_HOME", cache)
			env.Setenv("ROOT", puzzletest.Root())
			return os.CopyFS(env.WorkDir, os.DirFS(sample("")))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		// A slow script begins with "[!TEST_LONG] skip".
		Condition: func(variable string) (bool, error) { return os.Getenv(variable) != "", nil },
	})
}

// exits is the script command "exits CODE PROGRAM ARGS...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, want %s", code, args[0])
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAnswersWhileStandardInputStaysOpen(t *testing.T) {
	puzzletest.ORTools(t)
	cmd := exec.CommandContext(t.Context(), "pipscp", "solve")
	must(must(cmd.StdinPipe()).Write(must(os.ReadFile(sample("pips.txt")))))
	if out, err := cmd.Output(); err != nil || strings.Count(string(out), "\n") != 6 {
		t.Errorf("%q, %v", out, err)
	}
}

func TestCtrlCStopsCPSAT(t *testing.T) {
	puzzletest.ORTools(t)
	cmd := exec.CommandContext(t.Context(), "pipscp", "solve", "--all", "--time-limit", "0")
	cmd.Stdin = strings.NewReader(strings.Repeat("....\n", 4) + "\n01 02 03 04 05 06 11 12")
	out := bufio.NewReader(must(cmd.StdoutPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	must(out.ReadString('\n')) // CP-SAT has run once, and could have taken the signal for itself
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	must(io.Copy(io.Discard, out))
	if err := cmd.Wait(); err == nil || !strings.Contains(err.Error(), "interrupt") {
		t.Errorf("it ended with %v", err)
	}
}

func TestContestOutputIsMatched(t *testing.T) {
	paths := puzzletest.CorpusPaths(t, "magnets-samples/contest.in", "magnets-samples/contest.out")
	got, want := must(exec.Command("pipscp", "solve", paths[0]).Output()), must(os.ReadFile(paths[1]))
	if string(got) != string(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEveryVerbHasAnExample(t *testing.T) {
	for _, verb := range new(app).root().Commands() {
		if !verb.Hidden && !strings.Contains(verb.Example, verb.CommandPath()) {
			t.Errorf("%s has no example", verb.Name())
		}
	}
}
