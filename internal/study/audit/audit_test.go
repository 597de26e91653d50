package audit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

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

// liveHeap returns the bytes that are in use. It takes the least of several collections, since each also counts
// the garbage that was made while it ran.
func liveHeap() int {
	least := math.MaxInt
	for range 5 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		least = min(least, int(stats.HeapAlloc))
	}
	return least
}

func TestALargeStudyGivesUpEachFaultInBoundedMemory(t *testing.T) {
	const n = 10_000
	path := study(t, n)
	before := liveHeap()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that little runs beside a collection
	done, peak := make(chan bool), make(chan int)
	go func() {
		for most := 0; ; most = max(most, liveHeap()) {
			select {
			case <-done:
				peak <- most
				return
			case <-time.After(50 * time.Millisecond):
			}
		}
	}()
	var faults []string
	got, err := Audit{Path: path, Jobs: 2, Log: io.Discard, Fault: func(text string) error {
		faults = append(faults, text)
		return nil
	}}.Run(t.Context())
	close(done)
	if want := (Summary{Verified: n, Failed: 2, Missing: 1, Changed: 1}); err != nil || got != want {
		t.Fatalf("got %v, %v; want %v\n%.999s", got, err, want, strings.Join(faults, "\n"))
	}
	for i, want := range []string{
		"bad.txt (record 10001, by search): failed: the certificate",
		"wrong.txt (record 10002, by search): failed: the solution",
		"gone.txt (record 10003, by search): missing",
		"edited.txt (record 10004, by search): changed",
	} {
		if !strings.HasPrefix(faults[i], want) {
			t.Errorf("got %q, want %q", faults[i], want)
		}
	}
	// Holding the records, and not sorting them on disk, takes twice as much.
	grown := <-peak - before
	t.Logf("the heap grew by %d kB", grown>>10)
	if grown > 6<<20 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
}

func TestSorterMergesItsRuns(t *testing.T) {
	var s sorter
	defer s.close()
	var want []string
	for rng := rand.New(rand.NewPCG(3, 4)); len(s.runs) < 3; {
		want = append(want, fmt.Sprintf("%200d\n", rng.IntN(9000)))
		s.add(want[len(want)-1])
	}
	slices.Sort(want)
	if got := slices.Collect(s.sorted); s.err != nil || !slices.Equal(got, slices.Compact(want)) {
		t.Errorf("got %d lines, and %v", len(got), s.err)
	}
}
