package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"pipscp/internal/puzzletest"
)

// TestFromOneStudyToAPaper follows "Files for a paper" in the manual, and then compiles the paper that it shows.
func TestFromOneStudyToAPaper(t *testing.T) {
	puzzletest.NeedTool(t, "pdflatex")
	puzzletest.ORTools(t)
	page := string(must(os.ReadFile(puzzletest.Root() + "/docs/comparing.md")))
	dir := t.TempDir()
	followBlocks(t, dir, regexp.MustCompile(`(?s)## Files for a paper.*`).FindString(page))
	for range 2 { // the second run knows the labels
		cmd := exec.Command("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex")
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	for file, want := range map[string]string{
		"paper.log":                            `(?s)IEEEtran.*by-tightness-dominoes.*Output written on paper.pdf`,
		"pips-files/by-tightness-dominoes.svg": `(?s)>dominoes = 6<.*>CP-SAT<.*>Search<.*>No counting<`,
		"magnets-files/table-all.tex":          `(?s)All 18 puzzles.*\nCP-SAT & .*\nSearch & [^\n]*\nvirtual best & `,
	} {
		if text := must(os.ReadFile(filepath.Join(dir, file))); !regexp.MustCompile(want).Match(text) {
			t.Errorf("%s does not match %s:\n%s", file, want, text)
		}
	}
	faults := regexp.MustCompile(`Overfull.*|.*too large.*|.*undefined.*|.*multiply defined.*|Missing character.*`)
	for _, fault := range faults.FindAll(must(os.ReadFile(dir+"/paper.log")), 5) {
		t.Errorf("%s", fault)
	}
}
