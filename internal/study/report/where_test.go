package report_test

import (
	"slices"
	"strings"
	"testing"

	"pipscp/internal/store/record"
	"pipscp/internal/study/report"
)

// outcome returns the report as Markdown and CSV, or else the error.
func outcome(t *testing.T, options report.Options, records []record.Record) []byte {
	t.Helper()
	r, err := report.Load([]string{fileOf(t, records...)}, options)
	if err != nil {
		return []byte(err.Error())
	}
	return append(r.Markdown(), r.CSV()...)
}

func TestWhereOnKindSetAndSolver(t *testing.T) {
	records := bothKinds(alike, "a", "b:x=1,y=010")
	for _, name := range []string{"old/sets/loose/p", "nyt/day#easy", "nyt/day#hard"} {
		records = append(records, result("a", name, "solved", 1))
	}
	for where, want := range map[string]string{
		"kind=magnets":                      "Filtered to kind=magnets: 4 of 11 records.",
		"kind=pips set=tight/ solver=a":     "1 of 11 records. a decides 1 of 1 puzzles.",
		"solver=b:x=1,y=010":                "4 of 11 records",
		"set=nyt":                           "2 of 11 records",
		"set=nyt#hard set=sets/tight":       "5 of 11 records",
		"set=./sets/loose":                  "4 of 11 records",
		"set=loose":                         "several sets end so; use one of ./old/sets/loose, ./sets/loose",
		"set=ight":                          "set=ight: no record has that value",
		"solver=b":                          "use one of a, b:x=1,y=010",
		"kind=magnets set=nyt":              "no record has kind=magnets and set=nyt at once",
		"kind=pips kind=magnets solver=a":   "a decides 7 of 7",
		"set=tight solver=a kind=magnets a": "write KEY=VALUE",
	} {
		contains(t, outcome(t, report.Options{Where: strings.Fields(where)}, records), want)
	}
}

func TestLabelsNameTheSolversThatWhereLeaves(t *testing.T) {
	times := map[string]float64{"a": 1, "b": 2, "c": 3}
	records := bothKinds(func(solver, _ string) float64 { return times[solver] }, "a", "b", "c")
	for i, r := range records {
		records[i].Run.Place = int(times[r.Solver])
	}
	slices.Reverse(records) // with several jobs, runs end in any order
	options := report.Options{Where: []string{"solver=c", "solver=b"}, Labels: []string{"B", "C"}}
	contains(t, outcome(t, options, records), "all,all,B,4,4,0,0,0,0,2,", "all,all,C,4,4,0,0,0,0,3,", "B stands for b.")
	contains(t, read(t, saved(t, loadWith(t, options, records...)), "cactus.svg"), ">B<", ">C<")

	options.Order = []string{"a", "c"}
	text := outcome(t, options, records)
	contains(t, text, "all,all,B,4,4,0,0,0,0,3,")
	lacks(t, text, "no record of a")

	for labels, want := range map[string]string{
		",B":      "all,all,a,4,4,0,0,0,0,1,1,1,,,,,1\nall,all,B,",
		"A,B,C,D": "--label is given 4 times, but the solvers are only a, b, c",
		"X,X":     "--label X: two rows would have that name",
		"c":       "--label c: two rows would have that name",
	} {
		contains(t, outcome(t, report.Options{Labels: strings.Split(labels, ",")}, records), want)
	}
}

func TestNoFilterChangesTheOrderOfOlderRecords(t *testing.T) {
	records := bothKinds(alike, "a", "b")
	records[2], records[3] = records[3], records[2] // the solvers take turns to go first
	options := report.Options{Where: []string{"kind=pips"}, Labels: []string{"A"}}
	contains(t, outcome(t, options, records), "A stands for a.")
}
