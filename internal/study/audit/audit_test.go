package audit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/internal/store/record"
	"pipscp/internal/task/certify"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func text(p puzzle.Puzzle) string { return format.AnyText(p, format.Usual(p.Kind())) }

// study writes n good records, nearly all of one file of puzzles, and after them one with each kind of fault.
func study(t *testing.T, n int) (path string) {
	t.Helper()
	dir := t.TempDir()
	var results, puzzles bytes.Buffer
	add := func(name string, p puzzle.Puzzle, solution puzzle.Solution, certificate string) {
		r := record.New(name, p, "search", record.Run{})
		r.Status, r.Certificate = record.Infeasible, &record.Certificate{Checked: true, Path: certificate}
		if solution != nil {
			r.Status, r.Certificate = record.Solved, nil
			r.Solution, _ = json.Marshal(solution)
		}
		results.Write(record.Line(r))
	}
	var some []puzzle.Puzzle
	for rng := rand.New(rand.NewPCG(1, 2)); len(some) < n-1; {
		p := puzzletest.Pips(rng, 2)
		if solutions := puzzletest.BruteForce(p); len(solutions) > 0 {
			some = append(some, p)
			text, err := format.Text(p, format.Usual(p.Kind()))
			if err != nil {
				t.Fatal(err)
			}
			puzzles.WriteString(text)
			add(fmt.Sprint("all.txt#", len(some)), p, solutions[0], "")
		}
	}
	write(t, dir+"/all.txt", puzzles.String())

	slip, sample := puzzletest.Sample(t, "slip.txt"), puzzletest.Sample(t, "pips.txt")
	for _, name := range []string{"good", "bad"} {
		write(t, dir+"/"+name+".txt", text(slip))
		if _, err := certify.Write(t.Context(), slip, dir+"/"+name, certify.Limits{}); err != nil {
			t.Fatal(err)
		}
		add(name+".txt", slip, nil, name)
	}
	write(t, dir+"/bad/proof.pbp", "pseudo-Boolean proof version 3.0\n")
	solution := puzzletest.BruteForce(some[0])[0]
	write(t, dir+"/wrong.txt", text(sample))
	add("wrong.txt", sample, solution, "")
	add("gone.txt", some[0], solution, "")
	write(t, dir+"/edited.txt", text(sample))
	add("edited.txt", some[0], solution, "")
	write(t, dir+"/results.jsonl", results.String())
	return filepath.Join(dir, "results.jsonl")
}

func TestALargeStudyGivesUpEachFault(t *testing.T) {
	const n = 2000
	got, err := Audit{Path: study(t, n), Jobs: 2, Log: io.Discard}.Run(t.Context())
	want := map[Verdict]int{Verified: n, Failed: 2, Missing: 1, Changed: 1}
	if err != nil || !maps.Equal(got.Counts, want) {
		t.Fatalf("got %v, %v; want %v\n%.999s", got, err, want, strings.Join(got.Faults, "\n"))
	}
	for i, want := range []string{
		"bad.txt (record 2001, by search): failed: the certificate",
		"wrong.txt (record 2002, by search): failed: the solution",
		"gone.txt (record 2003, by search): missing",
		"edited.txt (record 2004, by search): changed",
	} {
		if !strings.HasPrefix(got.Faults[i], want) {
			t.Errorf("got %q, want %q", got.Faults[i], want)
		}
	}
}
