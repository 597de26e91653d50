package report_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pipscp/internal/store/record"
	"pipscp/internal/study/report"
)

// grid has two puzzles in each cell but one, which take as many seconds as they have dominoes, over ten.
func grid(solvers ...string) (records []record.Record) {
	for _, dominoes := range []int{20, 5} {
		for density, statuses := range map[json.Number][]string{
			"0.50": {"solved", "solved"}, "1": {"solved", "infeasible"}, "0.75": {"solved", "unknown"},
		} {
			for i, status := range statuses {
				for _, solver := range solvers {
					r := result(solver, fmt.Sprint(dominoes, "-", density, "-", i), status, float64(dominoes)/10)
					r.Size, r.Parameters = dominoes, map[string]any{"density": density, "dominoes": dominoes}
					if dominoes != 5 || density != "0.75" {
						records = append(records, r)
					}
				}
			}
		}
	}
	return records
}

var both = report.Options{By: []string{"density", "dominoes"}}

func TestTwoParametersGiveOneTable(t *testing.T) {
	r := loadWith(t, both, grid("a")...)
	contains(t, r.Markdown(), ""+
		"| 0.5 | 5 | 2 | 0 | 100% | 34% to 100% | 0 | 500 ms | 500 ms | 500 ms |\n"+
		"|  | 20 | 2 | 0 | 100% | 34% to 100% | 0 | 2 s | 2 s | 2 s |\n"+
		"| 0.75 | 20 | 2 | 1 | 50% to 100% | 9% to 100% | 1 | 11 s | >2 s | >2 s |\n"+
		"| 1 | 5 | 2 | 0 | 50% | 9% to 91% | 0 | 500 ms | 500 ms | 500 ms |\n")
	lacks(t, r.Markdown(), "By size", "By dominoes", "pools", "best on", "speed-up")
	contains(t, r.CSV(), "\n\"density,dominoes\",\"0.75,20\",a,2,1,0,1,", "\ndominoes,20,a,6,", "\nsize,pips 20,a,6,")
}

func TestEachValueHasAPanelWithACurveForEachSolver(t *testing.T) {
	folder := saved(t, loadWith(t, both, grid("first", "second")...))
	svg := read(t, folder, "by-density-dominoes.svg")
	contains(t, svg, ">dominoes = 5<", ">dominoes = 20<", ">first<", ">second<", ">open<", "with undecided")
	var points []int
	for _, line := range regexp.MustCompile(`d="([^"]*)"[^>]*stroke-width:1\.2`).FindAllSubmatch(svg, -1) {
		points = append(points, 1+bytes.Count(line[1], []byte("L")))
	}
	// The shares and their legend, then the two panels and their legend.
	if want := []int{2, 3, 2, 2, 2, 2, 3, 3, 2, 2}; !slices.Equal(points, want) {
		t.Errorf("the lines have %v points, not %v", points, want)
	}
	contains(t, read(t, folder, "table-density-dominoes.tex"), "density: 0.5, dominoes: 20")
	contains(t, read(t, folder, "table-dominoes.tex"), "By dominoes, over all values of density")
	if n := bytes.Count(read(t, folder, "table.md"), []byte("| virtual best |")); n != 1 {
		t.Errorf("the virtual best has %d rows", n)
	}
}

func TestParametersThatNoPuzzleHasTogether(t *testing.T) {
	magnets := result("a", "m", "solved", 1)
	magnets.Parameters = map[string]any{"clues": 1}
	path := fileOf(t, append(grid("a"), magnets)...)
	_, err := report.Load([]string{path}, report.Options{By: []string{"clues", "density"}})
	contains(t, fmt.Append(nil, err), "no puzzle has both clues and density")
}

func TestWhere(t *testing.T) {
	path := fileOf(t, append(grid("a"), result("a", "plain", "solved", 1))...)
	for where, want := range map[string]string{
		"density=0.5":                      "Filtered to density=0.5: 4 of 11 records. a decides 4 of 4",
		"density=.500 density=1.0":         "density=0.5 or 1: 8 of 11",
		"density=0.5 dominoes=5 density=1": "density=0.5 or 1 and dominoes=5: 4 of 11",
		"dominoes=20":                      "1 record without a parameter",
		"density=0.75 dominoes=5":          "no record has density=0.75 and dominoes=5 at once",
		"density=0.5 density=0.6":          "density=0.6: no record has that value; use one of 0.5, 0.75, 1,",
		"dominos=5":                        `use one of density, dominoes, kind, set, solver; did you mean "dominoes"?`,
		"dominoes":                         "write KEY=VALUE",
	} {
		r, err := report.Load([]string{path}, report.Options{Where: strings.Fields(where)})
		if err != nil {
			contains(t, []byte(err.Error()), want)
		} else {
			contains(t, r.Markdown(), want)
		}
	}
}

func TestAFilteredRecordStillShowsAnAnswerToBeWrong(t *testing.T) {
	solution, denial := result("a", "p", "solved", 1), result("b", "p", "infeasible", 1)
	denial.Parameters = map[string]any{"size": "8x8"}
	if r := loadWith(t, report.Options{Where: []string{"size=8x8"}}, solution, denial); len(r.Wrongs()) != 1 {
		t.Errorf("the wrong answers are %v", r.Wrongs())
	}
}

func TestASingleSolverHasAPanelForItsTail(t *testing.T) {
	records := grid("a")
	for _, r := range records {
		if r.Parameters["density"] == json.Number("0.50") {
			r.Parameters["density"] = 0
		}
		r.Parameters["max-pip"] = r.Size // it follows from a parameter of the sweep, and so no row pools it
	}
	r := loadWith(t, both, records...)
	lacks(t, r.Markdown(), "pools")
	svg := read(t, saved(t, r), "by-density-dominoes.svg")
	contains(t, svg, ">95% quantile<", ">0<")
	lacks(t, svg, ">-0<")
}

func TestSevenSolversFitOnAPage(t *testing.T) {
	size := regexp.MustCompile(`<svg width="([\d.]+)pt" height="([\d.]+)pt"`)
	for _, values := range []int{1, 4, 11, 20} {
		var records []record.Record
		for i := range 7 * values * 2 {
			solver := fmt.Sprintf("cpsat:linearization_level=2,cut_level=1,max_presolve_iterations=%d", i%7)
			r := result(solver, fmt.Sprint("p", i/7), "solved", float64(1+i)/100)
			r.Parameters = map[string]any{"density": i / 7 % 2, "dominoes": i / 14}
			records = append(records, r)
		}
		match := size.FindSubmatch(read(t, saved(t, loadWith(t, both, records...)), "by-density-dominoes.svg"))
		width, _ := strconv.ParseFloat(string(match[1]), 64)
		height, _ := strconv.ParseFloat(string(match[2]), 64)
		if cm := 72 / 2.54; width > 12.01*cm || height > 18*cm {
			t.Errorf("with %d values, the figure is %.1f by %.1f cm", values, width/cm, height/cm)
		}
	}
}

func TestAValueWithACommaStaysWhole(t *testing.T) {
	var records []record.Record
	for _, rules := range []string{"sum", "less,sum"} {
		r := result("a", rules, "solved", 1)
		r.Parameters = map[string]any{"rules": rules, "dominoes": 5}
		records = append(records, r)
	}
	r := loadWith(t, report.Options{By: []string{"rules", "dominoes"}}, records...)
	contains(t, r.Markdown(), "| less,sum | 5 | 1 |")
}
