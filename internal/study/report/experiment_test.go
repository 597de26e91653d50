package report_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pipscp/internal/store/record"
	"pipscp/internal/study/report"
)

func fileOf(t *testing.T, records ...record.Record) string {
	t.Helper()
	var text bytes.Buffer
	for _, r := range records {
		text.Write(record.Line(r))
	}
	path := filepath.Join(t.TempDir(), "results.jsonl")
	if err := os.WriteFile(path, text.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func loadWith(t *testing.T, options report.Options, records ...record.Record) *report.Report {
	t.Helper()
	r, err := report.Load([]string{fileOf(t, records...)}, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func lacks(t *testing.T, text []byte, unwanted ...string) {
	t.Helper()
	for _, word := range unwanted {
		if bytes.Contains(text, []byte(word)) {
			t.Errorf("%q is in\n%s", word, text)
		}
	}
}

func worked(solver, engine string, puzzle int, status string, stats map[string]any) record.Record {
	r := result(solver, fmt.Sprint("p", puzzle), status, 1)
	r.Stats, r.Run.Settings = stats, map[string]any{"engine": engine}
	return r
}

func TestWorkIsComparedWithinOneEngine(t *testing.T) {
	var records []record.Record
	for i := range 8 {
		records = append(records,
			worked("a", "cpsat", i, "solved", map[string]any{"conflicts": 10}),
			worked("s", "search", i, "solved", map[string]any{"conflicts": 1, "nodes": 7}),
			worked("b", "cpsat", i, "solved", map[string]any{"conflicts": 22}))
	}
	r := loadWith(t, report.Options{Measure: "conflicts"}, records...)
	contains(t, r.Markdown(), "a typically does 2.20 times less work than b", "different ways: s.")
	contains(t, r.CSV(), "all,all,virtual best,8,8,0,0,0,0,10,10,10,")
	lacks(t, r.CSV(), ",s,")
	r = loadWith(t, report.Options{Measure: "nodes"}, records...)
	contains(t, r.Markdown(), "s decides 8 of 8 puzzles.", "| 7 | 7 | 7 |", "part of the work: a, b.")

	_, err := report.Load([]string{fileOf(t, records...)}, report.Options{Measure: "conflits"})
	if err == nil || !strings.Contains(err.Error(), "conflicts, nodes, wall") {
		t.Error(err)
	}
}

func TestAnUndecidedRunCostsTheSameOnAnyMachine(t *testing.T) {
	for measure, want := range map[string]string{
		"nodes":  "all,all,s,3,2,0,1,0,0,30,30,,",  // 0, 30, and twice 30
		"effort": "all,all,s,3,2,0,1,0,0,1.66667,", // 0.25, 0.75, and twice the limit
	} {
		for _, reached := range []float64{1, 1000} {
			records := []record.Record{
				worked("s", "search", 1, "solved", map[string]any{"nodes": 0, "effort": 0.25}),
				worked("s", "search", 2, "solved", map[string]any{"nodes": 30, "effort": 0.75}),
				worked("s", "search", 3, "unknown", map[string]any{"nodes": reached, "effort": reached / 1000}),
			}
			for i := range records {
				records[i].Run.WorkLimit = 2
			}
			records[0].Seconds = 11 // past the time limit
			records[2].Reason = record.TimedOut(10e9)
			r := loadWith(t, report.Options{Measure: measure}, records...)
			contains(t, r.CSV(), want)
			contains(t, r.Markdown(), "The time limit ended 1 run of s")
			lacks(t, r.Markdown(), ">2 |") // the clock ended it short of the work limit
		}
	}
}

func TestABusyMachineAndOverruledSettingsAreWarnedOf(t *testing.T) {
	busy, quiet := result("busy", "p", "solved", 4), result("quiet", "p", "solved", 1.1)
	busy.CPUSeconds, quiet.CPUSeconds = 1, 1
	quiet.Run.Overruled = []string{"seed"}
	text := loadWith(t, report.Options{}, busy, quiet).Markdown()
	contains(t, text, "The runs of busy took 4.0 times as much wall as CPU", "quiet did not run with the seed")
	lacks(t, text, "The runs of quiet")
	r := loadWith(t, report.Options{Measure: "cpu"}, busy, quiet)
	contains(t, r.CSV(), "all,all,busy,1,1,0,0,0,0,1,1,1,")
	lacks(t, r.Markdown(), "as much wall")
}

func TestAProgramsInfeasibleNeedsConfirming(t *testing.T) {
	var records, truth []record.Record
	for i := range 10 {
		name := fmt.Sprint("p", i)
		records = append(records, result("cpsat", name, "unknown", 10))
		for _, program := range []string{"echo", "parrot"} {
			r := result(program, name, "infeasible", 0.001)
			r.Run.Settings = map[string]any{"command": "echo infeasible"}
			records = append(records, r)
		}
		truth = append(truth, result("search", name, []string{"solved", "infeasible"}[min(i, 1)], 100))
	}
	r := loadWith(t, report.Options{Known: []string{fileOf(t, records...)}}, records...)
	contains(t, r.Markdown(), "counts as undecided: 10 of echo, 10 of parrot.")
	contains(t, r.CSV(), "all,all,echo,10,0,0,0,0,0,20,,,,,,,,10,,\n", "all,all,virtual best,10,0,0,10,")
	lacks(t, r.Markdown(), "faster")

	r = loadWith(t, report.Options{Known: []string{fileOf(t, truth...)}}, records...)
	contains(t, r.Markdown(), "Not ranked, because of wrong answers: echo, parrot.", "| echo | 0 | 9 | 0 | 0 | 1 |")
	lacks(t, r.Markdown(), "faster", "search", "unconfirmed")

	records[0].Known, records[3].Known = record.Solved, record.Infeasible
	contains(t, loadWith(t, report.Options{Where: []string{"solver=echo"}}, records...).Markdown(),
		"echo decides 1 of 10 puzzles (it is wrong on 1, and calls 8 more infeasible")
}

func TestCopiesCountOnce(t *testing.T) {
	var records []record.Record
	for i, seconds := range []float64{1, 2, 9} {
		r := result("a", fmt.Sprint("copy", i), "solved", seconds)
		r.ID = "same"
		records = append(records, r)
	}
	r := loadWith(t, report.Options{}, records...)
	contains(t, r.CSV(), "all,all,a,1,1,0,0,0,0,2,2,2,")
	contains(t, r.Markdown(), "Copies of other puzzles: 2, such as copy1")
}

func TestASweep(t *testing.T) {
	records := []record.Record{result("a", "plain", "solved", 1)}
	for size, statuses := range map[float64]string{
		10:   "solved infeasible unknown unknown",
		9:    "solved solved solved solved",
		0.25: "infeasible infeasible infeasible infeasible",
	} {
		for i, status := range strings.Fields(statuses) {
			r := result("a", fmt.Sprint(size, "/", i), status, 1)
			if status == "unknown" {
				r.Seconds = 10
			}
			r.Parameters, r.Size = map[string]any{"size": size, "clues": i, "seed": i}, i
			records = append(records, r)
		}
	}
	r := loadWith(t, report.Options{By: []string{"size"}}, records...)
	// Wilson's intervals for 0, 4, 1 and 3 of 4 are 0 to 0.490, 0.510 to 1, 0.046 to 0.699 and 0.301 to 0.954.
	contains(t, r.Markdown(), ""+
		"| 0.25 | 4 | 0 | 0% | 0% to 49% | 0 | 1 s | 1 s | 1 s |\n"+
		"| 9 | 4 | 0 | 100% | 51% to 100% | 0 | 1 s | 1 s | 1 s |\n"+
		"| 10 | 4 | 2 | 25% to 75% | 5% to 95% | 2 | 10.5 s | >5.5 s | >10 s |\n",
		"1 puzzle with no size", "also differ in clues, and", "the share is a range")
	contains(t, r.CSV(), ",1,2,0.0455873,0.954413,lower,lower\n")

	_, err := report.Load([]string{fileOf(t, records...)}, report.Options{By: []string{"sise"}})
	if err == nil || !strings.Contains(err.Error(), "use one of clues, seed, size") {
		t.Error(err)
	}
}
