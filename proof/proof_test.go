package proof_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pipscp/internal/puzzletest"
	"pipscp/internal/task/certify"
	"pipscp/proof"
	"pipscp/proof/check"
	"pipscp/proof/prove"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

var impossible = []string{
	"made/near-miss-unsat/*", "made/magnets-near-miss-unsat.txt", "made/traps/*", "made/tight-unsat/*",
	"made/wide-unsat/*", "made/magnets-tight-unsat.txt", "made/frontier-unsat/*", "made/magnets-frontier-unsat.txt",
}

func certificate(tb testing.TB, p puzzle.Puzzle) (model, steps string, solution puzzle.Solution) {
	tb.Helper()
	var log strings.Builder
	opb, modelErr := proof.Model(p)
	solution, err := prove.Prove(tb.Context(), p, &log)
	if err := errors.Join(modelErr, err); err != nil {
		tb.Fatal(err)
	}
	return string(opb), log.String(), solution
}

func replay(tb testing.TB, p puzzle.Puzzle, model, steps string) error {
	return check.Check(tb.Context(), p, strings.NewReader(model), strings.NewReader(steps))
}

// mixed has small puzzles with every oddity, and larger ones that need a search.
func mixed(tb testing.TB) []puzzle.Puzzle {
	puzzles := slices.Collect(puzzletest.Puzzles(8, 400))
	rng := rand.New(rand.NewPCG(8, 0))
	for range 300 {
		puzzles = append(puzzles, puzzletest.Pips(rng, 10), puzzletest.Magnets(rng, 9), puzzletest.CoarsePips(rng, 10))
	}
	for _, text := range []string{
		"1 1\n0\n0\n0", "1 3\n0 -1 0\n0\n1\n1 1", "A.\n\nA 1000000000000000\n\n12", "AA\n\nA <0\n\n00", "..\n\n12 34",
		strings.Repeat(".", 60) + "\n\n" + strings.Repeat("12 ", 31),
		"60x1:" + strings.Repeat(".", 60) + ",v," + strings.Repeat(".", 60) + ",.," + strings.Repeat("LR", 30),
	} {
		puzzles = append(puzzles, puzzletest.Parse(tb, text))
	}
	return puzzles
}

func TestTheProverAgreesWithTheSearch(t *testing.T) {
	t.Parallel()
	proved := 0
	for _, p := range mixed(t) {
		model, steps, solution := certificate(t, p)
		result, err := solver.Solve(t.Context(), p, solver.Options{Engine: solver.Search})
		if err != nil || (result.Solution == nil) != (solution == nil) {
			t.Fatalf("the search says %s (%v), the prover %v, for\n%s", result.Status, err, solution, puzzletest.Text(p))
		}
		if err := replay(t, p, model, steps); (err == nil) != (solution == nil) {
			t.Fatalf("the checker says %v, the prover %v, for\n%s", err, solution, puzzletest.Text(p))
		} else if err == nil {
			proved++
		}
	}
	if proved < 300 {
		t.Errorf("only %d proofs", proved)
	}
}

func TestTheCorpusIsProved(t *testing.T) {
	puzzletest.Long(t)
	t.Parallel()
	for _, entry := range puzzletest.Corpus(t, impossible...) {
		solution, err := certify.Write(t.Context(), entry.Puzzle, t.TempDir(), certify.Limits{})
		if solution != nil || err != nil {
			t.Errorf("%s: %v, %v", entry.Name, solution, err)
		}
	}
}

func TestVeriPBAgrees(t *testing.T) {
	puzzletest.NeedTool(t, "veripb")
	verify := func(t *testing.T, p puzzle.Puzzle) {
		dir := t.TempDir()
		if solution, err := certify.Write(t.Context(), p, dir, certify.Limits{}); err != nil {
			t.Fatal(err)
		} else if solution != nil {
			return
		}
		// VeriPB exits 0 also without a conclusion, or with a warning of unchecked assumptions.
		veripb := exec.Command("veripb", filepath.Join(dir, proof.ModelFile), filepath.Join(dir, proof.ProofFile))
		out, err := veripb.CombinedOutput()
		if _, rest, _ := bytes.Cut(out, []byte("\n")); err != nil || string(rest) != "s VERIFIED UNSATISFIABLE\n" {
			t.Errorf("%v\n%s\nfor\n%s", err, out, puzzletest.Text(p))
		}
	}
	for _, p := range mixed(t) {
		verify(t, p)
	}
	t.Run("corpus", func(t *testing.T) {
		for _, entry := range puzzletest.Corpus(t, impossible...) {
			verify(t, entry.Puzzle)
		}
	})
}

func TestACertificateHoldsInEveryFormat(t *testing.T) {
	p := puzzletest.Parse(t, " BA.\n BA.\n\nA 1\nB 2\n\n21 34 55")
	model, steps, _ := certificate(t, p)
	for _, text := range []string{"BA.\nBA.\n\nB 2\nA 1\n\n55 43 12", format.AnyText(p, "nyt")} {
		crlf := strings.NewReplacer("\n", "\r\n").Replace
		if err := replay(t, puzzletest.Parse(t, text), crlf(model), crlf(steps)); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func BenchmarkProveAndCheck(b *testing.B) {
	timed := func(p puzzle.Puzzle) float64 {
		start := time.Now()
		if _, err := certify.Write(b.Context(), p, b.TempDir(), certify.Limits{}); err != nil {
			b.Fatal(err)
		}
		return time.Since(start).Seconds()
	}
	puzzletest.ORTools(b)
	var ratios, traps []float64
	for b.Loop() {
		for _, entry := range puzzletest.Corpus(b, "made/near-miss-unsat/*") {
			result, err := solver.Solve(b.Context(), entry.Puzzle, solver.Options{})
			if err != nil {
				b.Fatal(err)
			}
			ratios = append(ratios, timed(entry.Puzzle)/result.Elapsed.Seconds())
		}
		for _, entry := range puzzletest.Corpus(b, "made/traps/*") {
			traps = append(traps, timed(entry.Puzzle))
		}
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "median-times-cpsat")
	b.ReportMetric(slices.Max(traps), "worst-trap-s")
}

func BenchmarkProveAndCheckTight(b *testing.B) {
	for _, set := range []string{
		"tight-unsat/*", "wide-unsat/*", "frontier-unsat/*", "magnets-tight-unsat.txt", "magnets-frontier-unsat.txt",
	} {
		b.Run(strings.TrimSuffix(set, "/*"), func(b *testing.B) { proveAndCheck(b, "made/"+set) })
	}
}

func proveAndCheck(b *testing.B, pattern string) {
	var seconds, sizes []float64
	var proving, searching time.Duration
	for b.Loop() {
		for _, entry := range puzzletest.Corpus(b, pattern) {
			result, err := solver.Solve(b.Context(), entry.Puzzle, solver.Options{Engine: solver.Search})
			if err != nil {
				b.Fatal(entry.Name, err)
			}
			searching += result.Elapsed
			start := time.Now()
			model, steps, _ := certificate(b, entry.Puzzle)
			if err := replay(b, entry.Puzzle, model, steps); err != nil {
				b.Fatal(entry.Name, err)
			}
			proving += time.Since(start)
			seconds = append(seconds, time.Since(start).Seconds())
			sizes = append(sizes, float64(len(steps))/1000)
		}
	}
	b.ReportMetric(proving.Seconds(), "total-s")
	b.ReportMetric(searching.Seconds(), "search-s")
	for name, values := range map[string][]float64{"s": seconds, "KB": sizes} {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], "median-"+name)
		b.ReportMetric(slices.Max(values), "worst-"+name)
	}
}
