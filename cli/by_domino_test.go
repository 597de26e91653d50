package cli

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"pipscp/internal/puzzletest"
)

func TestAModelOfOnesOwnEntersAComparison(t *testing.T) {
	puzzletest.Long(t)
	t.Parallel()
	puzzletest.ORTools(t)
	dir, examples := t.TempDir(), filepath.Join(puzzletest.Root(), "examples")
	call(t, "go", "build", "-C", examples, "-buildvcs=false", "-o", dir, "./by-domino")
	call(t, "pipscp", "generate", "pips", "-o", dir+"/puzzles",
		"--dominoes", "5", "--count", "4", "--vary", "want=unique,infeasible")
	cmd := exec.Command("pipscp", "compare", "puzzles", "-o", "study", "--repeats", "1", "--time-limit", "1m",
		"--config", examples+"/solvers.yaml", "--solver", "by-domino", "--solver", "search")
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil || !regexp.MustCompile(`\nby-domino +4 +4 +0 +0 +0 `).Match(out) {
		t.Errorf("%v\n%s", err, out)
	}
}
