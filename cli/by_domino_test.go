package cli

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
)

func TestAModelOfOnesOwnEntersAComparison(t *testing.T) {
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
	if err != nil || !strings.Contains(string(out), "by-domino decides 8 of 8") {
		t.Errorf("%v\n%s", err, out)
	}
}
