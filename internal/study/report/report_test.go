package report_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/internal/store/record"
	"pipscp/internal/study/report"
	"pipscp/internal/sys/display"
	"pipscp/puzzle/format"
)

func result(solver, name, status string, seconds float64) record.Record {
	return record.Record{
		Schema: 1, Name: name, ID: name, Kind: "pips", Size: 6, Status: status, Seconds: seconds, Solver: solver,
		Run: record.Run{TimeLimit: 10, CPU: "one"},
	}
}

func load(t *testing.T, records ...record.Record) *report.Report {
	t.Helper()
	return loadWith(t, report.Options{}, records...)
}

func contains(t *testing.T, text []byte, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !bytes.Contains(text, []byte(want)) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

// The figures were worked out on paper.
func TestTheTable(t *testing.T) {
	elsewhere := result("b", "p4", "unknown", 10)
	elsewhere.Run.CPU = "another"
	r := load(t,
		result("a", "p1", "unknown", 10), result("a", "p1", "solved", 1), // the last record counts
		result("b", "p1", "solved", 4),
		result("a", "p2", "infeasible", 8), result("b", "p2", "infeasible", 2),
		result("a", "p3", "solved", 2.5), result("b", "p3", "infeasible", 0.1), // wrong
		result("a", "p4", "solved", 11), elsewhere, // too late
		result("a", "p5", "solved", 1), // not run by b
	)
	contains(t, r.CSV(),
		"all,all,a,4,2,1,1,0,0,7.875,5.25,9.7,,,,,0.666667,,lower\n",
		"all,all,b,4,1,1,1,0,1,11.5,7,,,1,,,0.333333,lower,\n",
		"all,all,virtual best,4,2,1,1,0,0,6.375,2.25,8.875,,1.5874,,,,,lower\n",
		"answer,infeasible,b,1,0,1,0,0,0,2,")
	if text := r.Text(); !bytes.HasPrefix(text, []byte("WRONG ANSWERS\n- b on p3: it says infeasible")) {
		t.Errorf("the wrong answer is not first:\n%s", text)
	}
	contains(t, r.Text(), "few puzzles (4)", "many timeouts (1 of 4)", "different machines: another, one",
		"leaves out 1 puzzle that", "~")
}

func TestSeedsAreRepeatsAndSettingsAreSolvers(t *testing.T) {
	var records []record.Record
	for i := range 40 {
		for seed, seconds := range []float64{1, 2, 6} {
			for model, factor := range map[string]float64{"element": 1, "boolean": 0.25} {
				r := result("cpsat", fmt.Sprint("p", i), "solved", seconds*factor)
				r.Run.Seed, r.Run.Settings = int32(seed), map[string]any{"model": model, "seed": seed}
				records = append(records, r)
			}
		}
	}
	r := load(t, records...)
	contains(t, r.CSV(), "all,all,cpsat model=element,40,40,0,0,0,0,2,2,2,")
	contains(t, r.Markdown(), "cpsat model=boolean decides 40", "typically 4.00 times faster")
}

const hostile = `=<script>alert(1)</script>\input{x}_%|*b*` + "\x1b[2J\n"

// hostileReport has names that would be obeyed in a page, a spreadsheet, LaTeX and a terminal.
func hostileReport(t *testing.T) *report.Report {
	t.Helper()
	var records []record.Record
	for i := range 20 {
		p, err := format.Parse(fmt.Sprintf("1 2\n1 2\n2\n1 = 1\n2 = %d\n1\n1 2\n", i))
		if err != nil {
			t.Fatal(err)
		}
		for k, solver := range []string{"search", hostile} {
			r := result(solver, fmt.Sprint(hostile, i%2, "/", i), "solved", float64(1+i+5*k*i)/100)
			r.ID, r.Puzzle = p.ID(), puzzletest.Text(p)
			records = append(records, r)
		}
	}
	return load(t, records...)
}

func TestNamesStayText(t *testing.T) {
	r := hostileReport(t)
	contains(t, r.LaTeX(), `=$<$script$>$alert(1)$<$/script$>$\textbackslash{}input\{x\}\_\%$|${*}b{*}`)
	contains(t, r.Markdown(), `=\<script>alert(1)\</script>\\input{x}\_%\|\*b\*`)
	rows, err := csv.NewReader(bytes.NewReader(r.CSV())).ReadAll()
	if err != nil || rows[2][2] != "'"+display.Printable(hostile) ||
		bytes.ContainsRune(r.Text(), '\x1b') || bytes.Contains(r.LaTeX(), []byte(`\input`)) {
		t.Errorf("%v\n%s\n%s", err, r.CSV(), r.Text())
	}
}

func TestManyRecordsGiveASmallPage(t *testing.T) {
	puzzletest.Long(t)
	var records []record.Record
	rng := rand.New(rand.NewPCG(1, 0))
	for i := range 100_000 {
		status := []string{"solved", "infeasible"}[i/4%2]
		r := result(fmt.Sprint("solver ", i%4), fmt.Sprint("set", i/4%100, "/", i/4), status, math.Exp(-12*rng.Float64()))
		r.Size = i / 4 % 500
		records = append(records, r)
	}
	path := filepath.Join(t.TempDir(), "report.html")
	folder, err := load(t, records...).Save(path)
	page, _ := os.ReadFile(path)
	if err != nil || len(page) > 5_000_000 || strings.Count(string(page), "<svg") != 6 {
		t.Errorf("%d bytes, %d plots, %v", len(page), strings.Count(string(page), "<svg"), err)
	}
	if pdf, _ := os.ReadFile(filepath.Join(folder, "scatter-1-4.pdf")); !bytes.HasPrefix(pdf, []byte("%PDF")) {
		t.Error("there is no PDF")
	}
}
