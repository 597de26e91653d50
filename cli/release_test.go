package cli

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
)

// releases has the commit of each release.
var releases = map[string]string{"1.0.0": "dedfdef", "1.1.0": "232a9cf", "1.2.0": "9d6a61e"}

func TestTheFilesOfEachReleaseStayInUse(t *testing.T) {
	puzzletest.NeedTool(t, "git")
	puzzletest.ORTools(t)
	for name, commit := range releases {
		t.Run(name, func(t *testing.T) { useFilesOf(t, commit) })
	}
}

func useFilesOf(t *testing.T, commit string) {
	source, dir := t.TempDir(), t.TempDir()
	archive, old := filepath.Join(source, "source.tar"), filepath.Join(source, "old")
	call(t, "git", "-C", puzzletest.Root(), "archive", "-o", archive, commit)
	call(t, "tar", "-xf", archive, "-C", source)
	call(t, "go", "build", "-C", source, "-buildvcs=false", "-o", old, "./cmd/pipscp")
	run := func(program, words string) string {
		t.Helper()
		cmd := exec.Command(program, strings.Fields(words)...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s %s: %v\n%s", program, words, err, out)
		}
		return string(out)
	}
	run(old, "generate pips -o puzzles --count 30 --dominoes 8")
	run(old, "generate pips -o puzzles --count 2 --want infeasible")
	run(old, "generate magnets -o boards --count 2 --want infeasible")
	run(old, "tune puzzles --budget 6s -o tuned.yaml")
	for results, words := range map[string]string{
		"plain.jsonl":         "batch puzzles boards -o plain.jsonl --certify proofs",
		"tuned.csv":           "batch puzzles boards -o tuned.csv --config tuned.yaml",
		"element.csv":         "batch puzzles boards -o element.csv --model element",
		"study/results.jsonl": "compare puzzles boards -o study --repeats 1 --solver search --solver tuned.yaml",
	} {
		run(old, words)
		before := must(os.ReadFile(filepath.Join(dir, results)))
		run("pipscp", "report "+results+" -o report.md")
		if out := run("pipscp", "check "+results); strings.Contains(out, ": 0 verified") {
			t.Errorf("nothing is verified:\n%s", out)
		}
		if !bytes.Equal(before, must(os.ReadFile(filepath.Join(dir, results)))) {
			t.Errorf("%s was changed", results)
		}
	}
	run("pipscp", "batch puzzles -o anew.jsonl --config tuned.yaml")
	for _, p := range []string{"puzzles/pips-12-infeasible-s1-00002.txt", "boards/magnets-8x8-infeasible-s1-00001.txt"} {
		run("pipscp", "check "+p+" proofs/"+puzzletest.Read(t, filepath.Join(dir, p))[0].Puzzle.ID())
	}
	// Scripts take exit 0 to mean that there is no solution.
	run("pipscp", "prove "+sample("pips.txt")+" -o count --solutions 1")
	if err := exec.Command(old, "check", sample("pips.txt"), filepath.Join(dir, "count")).Run(); err == nil {
		t.Error("the release accepts a certificate of a count")
	}
}

func TestTheLastReleasesTutorialAndReadmeStillRun(t *testing.T) {
	puzzletest.NeedTool(t, "git")
	puzzletest.ORTools(t)
	for _, page := range []string{"docs/tutorial.md", "README.md"} {
		t.Run(page, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir+"/testdata", os.DirFS(sample(""))); err != nil {
				t.Fatal(err)
			}
			text := call(t, "git", "-C", puzzletest.Root(), "show", releases["1.2.0"]+":"+page)
			steps := regexp.MustCompile(`(?m)^\d\. .*\n`) // the changelog says that their sentences have changed
			followBlocks(t, dir, steps.ReplaceAllString(text, ""))
		})
	}
}
