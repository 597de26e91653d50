package solver_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pipscp/internal/puzzletest"
	"pipscp/solver"
)

func corpusText(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(puzzletest.CorpusPaths(t, name)[0])
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestStatusesOfTheCorpus(t *testing.T) {
	puzzletest.Long(t)
	sets := map[solver.Status][]string{
		solver.Solved: {
			"nyt/*", "nyt-null/*", "magnets-samples/*.sav", "magnets-samples/sparse-16x16.txt",
			"made/near-miss-sat/*", "made/game-size/*", "made/wide-sat/*", "made/magnets-tight-sat.txt",
			"made/magnets-near-miss-sat.txt", "made/magnets-large.txt", "made/large/*",
		},
		solver.Infeasible: {
			"made/near-miss-unsat/*", "made/traps/*", "made/magnets-near-miss-unsat.txt",
			"made/wide-unsat/*", "made/magnets-tight-unsat.txt",
		},
	}
	for name, options := range solvers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options.TimeLimit = 2 * time.Minute
			for want, patterns := range sets {
				for _, entry := range puzzletest.Corpus(t, patterns...) {
					if name == "boolean" && entry.Puzzle.Size() >= 20 {
						continue // the default parameters are made for the element model
					}
					if got := solve(t, entry.Puzzle, options); got.Status != want {
						t.Errorf("%s: %+v", entry.Name, got)
					}
				}
			}
		})
	}
}

func TestCountsOfTheNYTPuzzles(t *testing.T) {
	t.Parallel()
	rows := strings.Split(strings.TrimSpace(corpusText(t, "nyt-counts.tsv")), "\n")[1:]
	for _, row := range rows {
		fields := strings.Fields(row)
		p := puzzletest.Read(t, puzzletest.CorpusPaths(t, "nyt/"+fields[0]+".json")[0]+"#"+fields[1])[0].Puzzle
		for byGrids, want := range map[bool]string{false: fields[2], true: fields[3]} {
			if got := count(t, p, solver.CountOptions{ByGrids: byGrids}); got.Count.String() != want || !got.Complete {
				t.Errorf("%s, by grids %v: got %v", row, byGrids, got.Count)
			}
		}
	}
	if len(rows) != 321 {
		t.Errorf("%d rows", len(rows))
	}
}

// poles keeps only what a grid of Magnets shows, whichever way it was written.
func poles(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '+', '-':
			return r
		case '.', 'x', '@', '#':
			return 'x'
		}
		return -1
	}, text)
}

func TestEachPublishedMagnetsPuzzleHasItsOneAnswer(t *testing.T) {
	puzzletest.Long(t)
	t.Parallel()
	want := map[string]string{}
	var janko struct {
		Data map[string]struct{ Solution string }
	}
	if err := json.Unmarshal([]byte(corpusText(t, "magnets-janko.json")), &janko); err != nil {
		t.Fatal(err)
	}
	entries := puzzletest.Corpus(t, "magnets-janko.json")
	for _, entry := range entries {
		want[entry.Name] = janko.Data[entry.Name[strings.LastIndex(entry.Name, "#")+1:]].Solution
	}
	for _, path := range puzzletest.CorpusPaths(t, "magnets-tatham/*.txt") {
		answers := strings.Fields(corpusText(t, "magnets-tatham/"+strings.TrimSuffix(filepath.Base(path), "txt")+"sol"))
		for i, entry := range puzzletest.Read(t, path) {
			entries = append(entries, entry)
			want[entry.Name] = answers[i]
		}
	}
	for _, entry := range entries {
		if got := count(t, entry.Puzzle, solver.CountOptions{}); got.Count.Int64() != 1 || !got.Complete {
			t.Errorf("%s: %+v", entry.Name, got)
		}
		for name, options := range solvers {
			if got := solve(t, entry.Puzzle, options); poles(got.Solution.String()) != poles(want[entry.Name]) {
				t.Errorf("%s, %s: %+v", entry.Name, name, got)
			}
		}
	}
}

func TestTheCoreSolvesAnOpenBoard(t *testing.T) {
	p := puzzletest.Corpus(t, "made/magnets-open.txt")[0].Puzzle
	got := solve(t, p, solver.Options{Engine: solver.Search, TimeLimit: 2 * time.Minute})
	if got.Status != solver.Solved || got.Stats["learnt"] == 0 {
		t.Errorf("%+v", got)
	}
}
