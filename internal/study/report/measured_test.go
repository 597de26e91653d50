package report_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"pipscp/internal/store/record"
	"pipscp/internal/study/report"
)

// eight returns what runs gives for each of eight puzzles, which are of two sizes.
func eight(runs func(name string) []record.Record) (records []record.Record) {
	for i := range 8 {
		for _, r := range runs(fmt.Sprint("p", i)) {
			r.Size += i % 2
			records = append(records, r)
		}
	}
	return records
}

func withCPU(r record.Record, seconds float64) record.Record {
	r.CPUSeconds = seconds
	if r.Status == record.Unknown {
		r.Reason = record.TimedOut(10e9)
	}
	return r
}

func TestAStarvedRunIsBoundedByTheCPUTimeItGot(t *testing.T) {
	r := loadWith(t, report.Options{Measure: "cpu"}, eight(func(name string) []record.Record {
		return []record.Record{
			withCPU(result("starved", name, "unknown", 10), 4),
			withCPU(result("quick", name, "solved", 2), 2),
			withCPU(result("slow", name, "solved", 5), 5),
		}
	})...)
	contains(t, r.Markdown(), "| 20 s | >4 s | >4 s |", "| 2.00 | 2.00 to 2.00 |", "| 5 s | ~ | too few puzzles |",
		"The runs of starved that met the time limit took 2.5 times as much wall as CPU time")
	contains(t, r.CSV(), "all,all,starved,8,0,0,8,0,0,20,4,4,", ",median_bound,p95_bound\n", ",lower,lower\n")
	contains(t, r.LaTeX(), "$>$4 s & $>$4 s")
	contains(t, read(t, filepath.Dir(saved(t, r)), "report.html"), "starved: timed out after 4 s")
}

func TestAQuantileAboveATimeoutsBoundIsNotExact(t *testing.T) {
	r := loadWith(t, report.Options{Measure: "cpu"}, withCPU(result("a", "p1", "unknown", 10), 3),
		withCPU(result("a", "p2", "solved", 1), 1), withCPU(result("a", "p3", "solved", 9), 9))
	contains(t, r.Markdown(), "| 10 s | >3 s | >8.4 s |")
}

func TestGivingUpIsNoEvidenceOfSpeed(t *testing.T) {
	r := load(t, eight(func(name string) []record.Record {
		return []record.Record{result("a", name, "solved", 1), result("quitter", name, "unknown", 0.5)}
	})...)
	contains(t, r.Markdown(), "quitter, which decides 8 fewer.\n", "| >500 ms | >500 ms |")
}

func TestAFailedRunGivesNoBound(t *testing.T) {
	r := load(t, eight(func(name string) []record.Record {
		return []record.Record{result("a", name, "solved", 1), result("broken", name, "error", 0.001)}
	})...)
	folder := saved(t, r)
	contains(t, r.Markdown(), "| 20 s | open | open |")
	contains(t, r.CSV(), "all,all,broken,8,0,0,0,8,0,20,,,")
	contains(t, read(t, folder, "size-pips.svg"), ">open<")
	contains(t, read(t, filepath.Dir(folder), "report.html"), "broken: failed<")
	lacks(t, append(r.LaTeX(), read(t, folder, "table-all.tex")...), "$>$")
}

func TestAWorkLimitThatEndsRunsLeavesNoVerdictBetweenEngines(t *testing.T) {
	var records []record.Record
	for i := range 8 {
		for _, solver := range [][2]string{{"a", "cpsat"}, {"s", "search"}, {"b", "cpsat"}} {
			r := worked(solver[0], solver[1], i, "solved", nil)
			r.Run.WorkLimit = 0.5
			records = append(records, r)
		}
	}
	contains(t, load(t, records...).CSV(), "all,all,s,8,8,")

	records[0].Status, records[0].Reason = record.Unknown, "the work limit of 0.5 was reached"
	r := load(t, records...)
	contains(t, r.Markdown(), "b decides 8",
		"the work limit ended some runs, and engines count work in different ways: s.")
	lacks(t, append(r.Markdown(), r.CSV()...), "s decides", ",s,")
}

func TestTheVerdictIsSilentOnSpeedIfEitherSolverIsWrong(t *testing.T) {
	for liar, want := range []string{
		"b decides 8 of 8 puzzles. Not ranked, because of wrong answers: a.\n",
		"a decides 8 of 8 puzzles. Not ranked, because of wrong answers: b.\n",
	} {
		records := eight(func(name string) []record.Record {
			return []record.Record{result("a", name, "solved", 1), result("b", name, "solved", 3)}
		})
		records[liar].Status = record.Infeasible
		contains(t, load(t, records...).Markdown(), want)
	}
}

func TestTheMeanCPUTimeIsMeasuredOrAbsent(t *testing.T) {
	work := map[string]any{"effort": 1}
	r := loadWith(t, report.Options{Measure: "effort"},
		withCPU(worked("all", "search", 1, "solved", work), 2), withCPU(worked("all", "search", 2, "solved", work), 4),
		withCPU(worked("some", "search", 1, "solved", work), 2), worked("some", "search", 2, "solved", work))
	contains(t, r.CSV(), "all,all,all,2,2,0,0,0,0,1,1,1,3,", "all,all,some,2,2,0,0,0,0,1,1,1,,")
}

func TestAMissingOrPartialCountIsNotTakenForTheWhole(t *testing.T) {
	counted := map[string]any{"conflicts": 5, "deterministic_time": 1}
	var records []record.Record
	for i, sometimes := range []map[string]any{counted, nil} {
		several := worked("several", "cpsat", i, "solved", counted)
		several.Run.Settings["cpsat.num_workers"] = 4
		records = append(records, several, worked("one", "cpsat", i, "solved", counted),
			worked("some", "cpsat", i, "solved", sometimes), worked("none", "cpsat", i, "solved", nil))
	}
	r := loadWith(t, report.Options{Measure: "conflicts"}, records...)
	contains(t, r.Markdown(), "one decides 2 of 2", "part of the work: several, some, none.")
	contains(t, loadWith(t, report.Options{Measure: "deterministic_time"}, records...).Markdown(), "several decides 2")

	_, err := report.Load([]string{fileOf(t, records[0])}, report.Options{Measure: "conflicts"})
	contains(t, fmt.Append(nil, err), "no solver has that for every answer")

	// The search leaves out some counts if they are 0.
	r = loadWith(t, report.Options{Measure: "pivots"},
		worked("s", "search", 1, "solved", map[string]any{"pivots": 8}), worked("s", "search", 2, "solved", nil))
	contains(t, r.CSV(), "all,all,s,2,2,0,0,0,0,4,")
}

func TestATimeWithAPauseDoesNotCount(t *testing.T) {
	paused := withCPU(result("a", "p", "solved", 500), 3)
	paused.Stats = map[string]any{"suspended": 1}
	records := []record.Record{paused, withCPU(result("a", "q", "solved", 1), 1)}
	r := load(t, records...)
	contains(t, r.CSV(), "all,all,a,1,1,0,0,0,0,1,")
	contains(t, r.Markdown(), "leaves out 1 run whose time includes a pause")
	contains(t, loadWith(t, report.Options{Measure: "cpu"}, records...).CSV(), "all,all,a,2,2,0,0,0,0,2,")
}
