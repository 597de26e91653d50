package cli

import (
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/internal/store/record"
	"pipscp/solver"
)

// A stat that is missing from the list would be refused as a measure.
func TestTheListedStatsAreThoseOfRealRuns(t *testing.T) {
	puzzletest.ORTools(t)
	dir := t.TempDir()
	for _, line := range []string{
		"generate pips -o small --dominoes 6",
		"generate magnets -o small --size 6x6",
		"generate magnets -o hard --size 30x30 --clues 1 --count 2",
		"batch small --engine cpsat -o cpsat.jsonl",
		"batch small hard --engine search --work-limit 0.05 -o search.jsonl",
	} {
		cmd := exec.Command("pipscp", strings.Fields(line)...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", line, err, out)
		}
	}
	for _, engine := range []solver.Engine{solver.CPSAT, solver.Search} {
		given := map[string]any{}
		must(record.ReadFile(filepath.Join(dir, string(engine)+".jsonl"), func(r *record.Record) {
			maps.Copy(given, r.Stats)
		}))
		got, want := slices.Sorted(maps.Keys(given)), slices.Sorted(slices.Values(record.StatsOf(engine)))
		if !slices.Equal(got, want) {
			t.Errorf("%s gives %v, but its list has %v", engine, got, want)
		}
	}
}
