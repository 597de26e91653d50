package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/internal/store/record"
	"pipscp/puzzle/format"
)

func TestGeneralSolversOfTheExamplesAnswerRightly(t *testing.T) {
	for _, program := range []string{"cadical", "clasp", "minizinc", "python3"} {
		puzzletest.NeedTool(t, program)
	}
	puzzles, study := t.TempDir(), t.TempDir()
	want := map[string]string{}
	add := func(text string) {
		p := puzzletest.Parse(t, text)
		want[p.ID()] = record.Infeasible
		if len(puzzletest.BruteForce(p)) > 0 {
			want[p.ID()] = record.Solved
		}
		if err := os.WriteFile(filepath.Join(puzzles, p.ID()+".txt"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	add("1 2\n1 1\n1\n1 = 0\n1\n0 0\n") // a sum with no terms in the 0/1 model
	add("1 2\n1 1\n1\n1 = 1\n1\n0 0\n")
	for p := range puzzletest.Puzzles(17, 5) {
		if text, err := format.Text(p, format.Usual(p.Kind())); err == nil {
			add(text)
		}
	}
	solvers := []string{"search", "cadical", "clasp", "gecode", "exact", "highs", "scip", "clasp-plain", "scip-plain"}
	cmd := exec.Command("pipscp", "compare", puzzles, "-o", study, "--config", "examples/solvers.yaml", "--repeats", "1")
	for _, name := range solvers {
		cmd.Args = append(cmd.Args, "--solver", name)
	}
	cmd.Dir = puzzletest.Root()
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	runs := map[string]bool{}
	for line := range strings.Lines(string(must(os.ReadFile(study + "/results.jsonl")))) {
		r := must(record.Parse([]byte(line)))
		runs[fmt.Sprint(r.Solver, r.ID)] = true
		if r.Status != want[r.ID] || r.Solver != "search" && r.Stats["export_seconds"] == nil {
			t.Errorf("want %s, with the time of the export: %s", want[r.ID], line)
		}
	}
	if len(runs) != len(want)*len(solvers) {
		t.Errorf("%d runs of %d solvers on %d puzzles", len(runs), len(solvers), len(want))
	}
}
