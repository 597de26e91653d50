package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/model"
	"pipscp/puzzle"
)

// testExtensions are those of the scripts' command "extended".
var testExtensions = map[string]func(*model.Model) error{
	"idle": func(*model.Model) error { return nil },
	"never": func(m *model.Model) error {
		m.Builder().AddBoolOr()
		return nil
	},
	"one-first": func(m *model.Model) error {
		shows, err := m.Shows(puzzle.Cell{}, 1)
		m.Builder().AddBoolOr(shows)
		return err
	},
	"panics": func(*model.Model) error { panic("on purpose") },
}

func TestAnOutsideModuleAddsADecisionStrategy(t *testing.T) {
	puzzletest.Long(t)
	puzzletest.ORTools(t)
	t.Parallel()
	dir, root := t.TempDir(), puzzletest.Root()
	run := func(program string, args ...string) string {
		t.Helper()
		cmd := exec.Command(program, args...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s %v: %v\n%s", program, args, err, out)
		}
		return string(out)
	}
	copyIn := func(path string) error {
		return os.WriteFile(filepath.Join(dir, filepath.Base(path)), must(os.ReadFile(filepath.Join(root, path))), 0o666)
	}
	if err := errors.Join(copyIn("go.mod"), copyIn("go.sum"), copyIn("examples/smallest-first/main.go")); err != nil {
		t.Fatal(err)
	}
	run("go", "mod", "edit", "-module", "outsider", "-require", "pipscp@v0.0.0", "-replace", "pipscp="+root)
	run("go", "build", "-buildvcs=false", "-o", "mine")
	run("./mine", "generate", "pips", "-o", "puzzles", "--dominoes", "6", "--count", "10", "--want", "unique")
	out := run("./mine", "compare", "puzzles", "-o", "study", "--repeats", "1", "--work-limit", "10",
		"--measure", "deterministic_time", "--solver", "cpsat", "--solver", "cpsat:extension=smallest-first")
	verdict := regexp.MustCompile(`(?s)All 10 puzzles, in deterministic time.*smallest-first +10 +0 +0 `)
	if !verdict.MatchString(out) {
		t.Fatal(out)
	}
	work := regexp.MustCompile(`"deterministic_time":[^,}]+`).FindAll(must(os.ReadFile(dir+"/study/results.jsonl")), -1)
	distinct := map[string]bool{}
	for _, figure := range work {
		distinct[string(figure)] = true
	}
	if len(distinct) <= 10 {
		t.Errorf("the strategy changes no work: %s", work)
	}
}
