package report_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/internal/store/record"
	"pipscp/internal/study/report"
)

// wideReport has ten solvers with long names, on thirty sets.
func wideReport(t *testing.T) *report.Report {
	t.Helper()
	solvers := []string{"cpsat", "search", "search:search.ordering=false", strings.Repeat("W", 40) + "é中ą"}
	for i := range 6 {
		solvers = append(solvers, fmt.Sprintf("cpsat:linearization_level=%d,cut_level=%d", i/2, i%2))
	}
	var records []record.Record
	rng := rand.New(rand.NewPCG(1, 0))
	for i := range 210 {
		set := fmt.Sprint("r", i%30)
		if i%30 > 26 {
			set += strings.Repeat("_a_long_name_of_a_set", 6)
		}
		for k, solver := range solvers {
			seconds := 2e-4 * math.Exp(0.6*float64(k+i%4)+3*rng.Float64())
			r := result(solver, fmt.Sprint(set, "/", i), []string{"solved", "infeasible"}[i%2], seconds)
			r.Size = 6 + 4*(i%4)
			r.Parameters = map[string]any{"density": 0.5 + float64(i%3)/8, "dominoes": r.Size}
			if k == 9 && i%5 == 0 {
				r.Status, r.Seconds = "unknown", 10
			}
			records = append(records, r)
		}
	}
	return loadWith(t, report.Options{By: []string{"dominoes", "density"}}, records...)
}

// saved returns the folder of a report's files.
func saved(t *testing.T, r *report.Report) string {
	t.Helper()
	folder, err := r.Save(filepath.Join(t.TempDir(), "report.html"))
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func read(t *testing.T, folder, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// compile sets a paper with the documented preamble in a folder, and returns what went amiss.
func compile(t *testing.T, folder, class, body string) [][]byte {
	t.Helper()
	text := `\documentclass` + class + `\usepackage{array,booktabs,longtable,graphicx}\begin{document}Text.` + "\n" +
		body + `\end{document}`
	if err := os.WriteFile(filepath.Join(folder, "paper.tex"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	for range 2 { // the second run knows the labels
		cmd := exec.Command("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex")
		cmd.Dir = folder
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	faults := regexp.MustCompile(`Overfull.*|.*too large.*|.*undefined.*|.*multiply defined.*|Missing character.*`)
	return faults.FindAll(read(t, folder, "paper.log"), -1)
}

func TestPdflatexFitsTheTablesOnThePage(t *testing.T) {
	puzzletest.NeedTool(t, "pdflatex")
	for name, r := range map[string]*report.Report{"wide": wideReport(t), "hostile": hostileReport(t)} {
		for _, r.Columns = range [][]string{nil, report.ColumnNames()} {
			folder := saved(t, r)
			body := `See Tables \ref{tab:pipscp-all} and \ref{tab:pipscp-set}.`
			tables, _ := filepath.Glob(filepath.Join(folder, "table-*.tex"))
			for _, table := range tables {
				body += `\input{` + filepath.Base(table) + "}\n"
			}
			for _, class := range []string{"{article}", "[11pt]{article}", "[12pt]{article}", "[conference]{IEEEtran}"} {
				if faults := compile(t, folder, class, body); faults != nil {
					t.Errorf("%s in %s, with the columns %v: %q", name, class, r.Columns, faults)
				}
			}
		}
	}
}

func TestPdflatexFitsThePlainTablesInTwoColumns(t *testing.T) {
	puzzletest.NeedTool(t, "pdflatex")
	var records []record.Record
	for i := range 12 {
		for k, solver := range []string{"cpsat", "portfolio", "search"} {
			r := result(solver, fmt.Sprint([]string{"中文", "żółć_Ω"}[i%2], "/", i), "solved", float64(1+i+k)/7e3)
			records = append(records, r)
		}
	}
	const body = `\begin{table*}\caption{Solvers}\input{table}\end{table*}`
	for name, r := range map[string]*report.Report{"three": load(t, records...), "hostile": hostileReport(t)} {
		if faults := compile(t, saved(t, r), "[conference]{IEEEtran}", body); faults != nil {
			t.Errorf("%s: %q", name, faults)
		}
	}
	for _, fault := range compile(t, saved(t, wideReport(t)), "[conference]{IEEEtran}", body) {
		if !regexp.MustCompile(`too large|vbox`).Match(fault) { // all its tables together are longer than a page
			t.Errorf("wide: %s", fault)
		}
	}
}

func TestASweepKeepsItsQuantilesInAPaper(t *testing.T) {
	table := read(t, saved(t, wideReport(t)), "table-density.tex")
	contains(t, table, `\label{tab:\pipscpstudy-density}`, "solver & puzzles & solvable & ", `& median & 95\% \\`)
}

func TestSetsSortByTheirNumbers(t *testing.T) {
	var records []record.Record
	for _, set := range []string{"r12", "r2", "r1", "d0.5", "d0.45", "d1"} {
		records = append(records, result("a", set+"/p", "solved", 1))
	}
	var sets []string
	for _, match := range regexp.MustCompile(`(?m)^set,([^,]*)`).FindAllSubmatch(load(t, records...).CSV(), -1) {
		sets = append(sets, string(match[1]))
	}
	if got := strings.Join(sets, " "); got != "d0.45 d0.5 d1 r1 r2 r12" {
		t.Errorf("the order is %s", got)
	}
}
