package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
)

// releases has the commit of each release.
var releases = map[string]string{"1.0.0": "dedfdef", "1.1.0": "232a9cf"}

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
	for _, words := range []string{
		"batch puzzles boards -o plain.jsonl --certify proofs",
		"batch puzzles boards -o tuned.csv --config tuned.yaml",
		"batch puzzles boards -o boolean.jsonl --model boolean --set cpsat.symmetry_level=1",
		"batch puzzles boards -o element.jsonl --model element",
		"batch puzzles boards -o element.csv --model element",
		"compare puzzles boards -o study --repeats 1 --solver cpsat --solver search --solver tuned.yaml",
	} {
		run(old, words)
		if out := run("pipscp", words); !strings.Contains(out, "of these were done before") {
			t.Errorf("%s was not resumed:\n%s", words, out)
		}
	}
	for file, want := range map[string]int{"plain.jsonl": 34, "tuned.csv": 35, "study/results.jsonl": 102} {
		if got := strings.Count(string(must(os.ReadFile(filepath.Join(dir, file)))), "\n"); got != want {
			t.Errorf("%s has %d lines, want %d", file, got, want)
		}
	}
	run("pipscp", "batch puzzles -o anew.jsonl --config tuned.yaml")
	for _, p := range []string{"puzzles/pips-12-infeasible-s1-00002.txt", "boards/magnets-8x8-infeasible-s1-00001.txt"} {
		run("pipscp", "check "+p+" proofs/"+puzzletest.Read(t, filepath.Join(dir, p))[0].Puzzle.ID())
		// The format has not changed, so the release checks new certificates too.
		run("pipscp", "prove "+p+" -o new")
		run(old, "check "+p+" new")
	}
	run("pipscp", "check plain.jsonl")
	// Scripts take exit 0 to mean that there is no solution.
	run("pipscp", "prove "+sample("pips.txt")+" -o count --solutions 1")
	if err := exec.Command(old, "check", sample("pips.txt"), filepath.Join(dir, "count")).Run(); err == nil {
		t.Error("the release accepts a certificate of a count")
	}
}
