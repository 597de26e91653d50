package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/internal/store/record"
)

func TestTheExamplesCanBeTuned(t *testing.T) {
	for _, c := range []struct{ tool, name, variant, measure, limit, budget string }{
		{"clasp", "clasp", "clasp:decay=70,restarts=no", "choices", "--time-limit", "8s"},
		{"python3", "python", "python:cp_model_presolve=false", "deterministic_time", "--work-limit", "3s"},
	} {
		t.Run(c.name, func(t *testing.T) {
			puzzletest.NeedTool(t, c.tool)
			dir := t.TempDir()
			set, tuned := filepath.Join(dir, "set"), filepath.Join(dir, "tuned.yaml")
			t.Chdir(puzzletest.Root())
			call(t, "pipscp", "generate", "pips", "-o", set, "--count", "6", "--dominoes", "10")
			// work returns the total of the measure over the set.
			work := func(arguments ...string) (total float64) {
				results := filepath.Join(t.TempDir(), "results.jsonl")
				call(t, "pipscp", append([]string{"batch", set, "-o", results, "--jobs", "1", c.limit, "30"}, arguments...)...)
				for line := range strings.Lines(string(must(os.ReadFile(results)))) {
					r := must(record.Parse([]byte(line)))
					amount, _ := record.Measure(c.measure).Of(&r)
					total += amount
				}
				return total
			}
			const entries = "--config=examples/solvers.yaml"
			usual := work(entries, "--solver", c.name)
			if usual == work(entries, "--solver", c.variant) || usual == work(entries, "--solver", c.name, "--seed", "2") {
				t.Errorf("the work is %v, whatever the parameters or the seed", usual)
			}
			out := call(t, "pipscp", "tune", set, entries, "--solver", c.name, "--measure", c.measure, c.limit, "30",
				"--space", "scripts/tuning/"+c.name+"-space.yaml", "--budget", c.budget, "--jobs", "1", "-o", tuned)
			if !strings.Contains(out, "Held out, the start") || work("--config", tuned) == 0 {
				t.Errorf("nothing was measured on the held-out puzzles, or the file does not run the program:\n%s", out)
			}
		})
	}
}
