package report_test

import (
	"fmt"
	"testing"

	"pipscp/internal/store/record"
	"pipscp/internal/study/report"
)

func TestTheVerdictSetsTheBestAgainstTheNext(t *testing.T) {
	for want, seconds := range map[string][2]float64{ // of b, on most puzzles and on the last
		"b decides 30 of 30 puzzles. It has the lowest PAR-2, and the next best is a. " +
			"b is typically 4.00 times faster than a (95% interval: 4.00 to 4.00).\n": {0.05, 0.05},
		"a decides 30 of 30 puzzles. It has the lowest PAR-2, and the next best is b, which decides 1 fewer. " +
			"a is typically 3.35 times slower than b": {0.05, 11},
		"the next best is b. On a typical puzzle, no difference between them is shown.\n": {0.2, 0.3},
	} {
		var records []record.Record
		for i := range 30 {
			name := fmt.Sprint("p", i)
			records = append(records, result("slow", name, "solved", 3), result("a", name, "solved", 0.2),
				result("b", name, "solved", seconds[i/29]))
		}
		contains(t, load(t, records...).Markdown(), want)
	}
}

// bothKinds has a puzzle of each kind in each of two sets, on which each solver takes as long as seconds says.
func bothKinds(seconds func(solver, kind string) float64, solvers ...string) (records []record.Record) {
	for _, set := range []string{"sets/loose", "sets/tight"} {
		for _, kind := range []string{"magnets", "pips"} {
			for _, solver := range solvers {
				r := result(solver, set+"/"+kind, "solved", seconds(solver, kind))
				r.Kind = kind
				records = append(records, r)
			}
		}
	}
	return records
}

func alike(_, _ string) float64 { return 1 }

func TestTheVerdictNamesAKindWithAnotherLeader(t *testing.T) {
	times := map[string]float64{"apips": 1, "bpips": 9, "amagnets": 3, "bmagnets": 2}
	r := load(t, bothKinds(func(solver, kind string) float64 { return times[solver+kind] }, "a", "b")...)
	contains(t, r.Markdown(), "a decides 4 of 4", "On magnets, b has the lowest PAR-2.")
	contains(t, r.CSV(), "kind,magnets,b,2,2,0,0,0,0,2,")
	lacks(t, r.Markdown(), "On pips")
}

func TestTheVerdictSaysWhereATunedFileHasNothing(t *testing.T) {
	records := bothKinds(alike, "fast", "tuned.yaml", "from-fast.yaml")
	for i, r := range records {
		settings := map[string]any{"memory_limit": "1GB"}
		if r.Solver != "tuned.yaml" {
			settings["model"] = "boolean"
		}
		if r.Solver != "fast" && r.Kind == "pips" {
			settings["cpsat.cut_level"] = 0
		}
		records[i].Run.Settings = settings
	}
	text := load(t, records...).Markdown()
	contains(t, text, "tuned.yaml has nothing for magnets beyond the settings of cpsat,",
		"from-fast.yaml has nothing for magnets beyond the settings of fast,")
	lacks(t, text, "nothing for pips", "fast has nothing")
	lacks(t, loadWith(t, report.Options{Where: []string{"kind=pips"}}, records...).Markdown(), "has nothing")
}
